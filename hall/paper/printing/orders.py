"""What `hall print` can be asked for, and the files that each order makes."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from pathlib import Path

from hall.log.ledger import PICTURES
from hall.log.pictures import Pictures
from hall.paper.booklets import recipients
from hall.paper.booklets.contents import found_in_booklets, in_own_booklets
from hall.paper.booklets.recipients import take_spares
from hall.paper.booklets.stamped import found_grids, stamped
from hall.paper.printing import desks, reference
from hall.paper.printing.links import with_links
from hall.paper.printing.pools import pooled
from hall.paper.printing.returned import returned_pages
from hall.paper.printing.rounds import RoundBooklet
from hall.paper.printing.runs import (
    Played,
    Unprinted,
    booklet_of,
    last_layout,
    page_part,
    pages_lacking,
)
from hall.paper.printing.sheets import heat_sheets, pool_sheets
from hall.paper.printing.slips import score_slips
from hall.paper.printing.wording import Race, puzzle_of, races, seated
from hall.paper.trial.leaf import print_trial
from judge.playoff.heat import Heat
from judge.refusal import Refusal
from judge.rounds.round import Round
from judge.setup.trial import Layout
from judge.state import State
from scanner.sheets import Paper, print_sheets
from scanner.sheets.lists import print_labels, print_slips, print_tables
from scanner.sheets.materials import print_materials
from scanner.sheets.printer import Page
from scanner.sheets.reference import print_reference


@dataclass(frozen=True)
class Printed:
    stem: str
    pdf: bytes
    count: int = 0
    of: str = ""
    advice: str = ""
    extra: str = ""
    """For a file that goes beside the main one, the end of its name."""
    covers: tuple[Round | Heat, ...] = ()
    """Those whose named sheets it holds."""
    layout: Layout = "one-side"
    own: tuple[list[str], list[str]] | None = None
    """Of the organiser's own booklet: its parts, and their holders."""


@dataclass(frozen=True)
class Order:
    folder: Path
    state: State
    paper: Paper
    tell: Callable[[str], None]
    heat: Heat | None = None
    round: Round | None = None
    competitor: int | None = None
    puzzle: int | None = None
    copy: int = 1
    spare_count: int = 0
    lacking: Unprinted | None = None
    """Only these sheets are wanted."""
    layout: Layout | None = None
    """By default, each round is printed as it was last time."""
    url: str = ""
    turn: str = ""
    """With `heat`: all the matches that are played side by side with it are wanted too."""

    @property
    def heats(self) -> list[Heat]:
        if self.turn:
            return [it for it in self.state.heats.values() if it.turn == self.turn]
        return [self.heat] if self.heat else [] if self.round else [*self.state.heats.values()]

    @property
    def rounds(self) -> list[Round]:
        return [self.round] if self.round else [] if self.heat else [*self.state.rounds.values()]

    @property
    def _scope(self) -> str:
        if self.round:
            return f"-{stem_of(self.round)}"
        return f"-{_safe(self.turn or self.heat.id)}" if self.heat else ""

    @property
    def _choice(self) -> str:
        """A reprint must not take the place of the whole set."""
        copy = self.copy if self.copy > 1 else None
        chosen = {"competitor": self.competitor, "puzzle": self.puzzle, "copy": copy}
        named = (f"-{key}-{value}" for key, value in chosen.items() if value is not None)
        return "-again" if self.lacking else "".join(named)

    @property
    def holders(self) -> list[str] | None:
        """None for everyone."""
        if self.lacking:
            return self.lacking.holders
        return None if self.competitor is None else [str(self.competitor)]

    def _is_for(self, holder: object) -> bool:
        return self.holders is None or str(holder) in self.holders

    @cached_property
    def _theirs(self) -> dict[int, str]:
        return in_own_booklets(self.folder, self.state)

    @cached_property
    def _found(self) -> set[int]:
        return set(found_in_booklets(self.state))

    def prints(self, puzzle: int) -> bool:
        if self.lacking and self.heat and str(puzzle) not in self.lacking.parts:
            return False  # A booklet is printed whole, and a heat's sheets are loose.
        theirs = puzzle in self._theirs or puzzle in self._found
        return self.puzzle in (None, puzzle) and not theirs

    def left_to_booklets(self) -> Iterator[str]:
        """What `sheets` leaves out, and how to print that."""
        lists = [(it.plan.name, [*it.plan.places]) for it in self.rounds]
        lists += [(it.name, [*it.planned, *it.reserves]) for it in self.heats]
        for name, puzzles in lists:
            held = [it for it in puzzles if it in self._theirs and self.puzzle in (None, it)]
            for booklet in sorted({self._theirs[it] for it in held}):
                words = ["hall booklet print", str(self.folder), booklet]
                words[1:] = [f'"{it}"' if " " in it else it for it in words[1:] if it]
                what = name if held == puzzles else f"Part of {name}"
                yield f"{what} is in your own booklet. Print that with `{' '.join(words)}`."

    def sheets(self) -> Iterator[Printed]:
        for round_ in self.rounds:
            yield from self._own_booklets(round_, stem_of(round_))
            yield from self._booklets(round_)
        for heat_ in self.heats:
            yield from self._own_booklets(heat_, f"booklets-{_safe(heat_.id)}")
        sheets = [
            sheet
            for heat in self.heats
            for sheet in heat_sheets(self.state, heat, self.paper, self.copy, self.holders)
            if self.prints(sheet.code.puzzle)
        ]
        if sheets:
            heat = f"-heat-{list(self.state.heats).index(self.heat.id) + 1}" if self.heat else ""
            heat = self._scope if self.turn else heat
            pdf = print_sheets(sheets, self.state.name)
            stem, advice = f"sheets{heat}{self._choice}", "Print on one side."
            yield Printed(stem, pdf, len(sheets), "sheet", advice, covers=tuple(self.heats))

    def pool(self) -> Iterator[Printed]:
        if not (every := pooled(self.state)):
            raise Refusal("no round of the play-off picks from a pool, or the pool is short")
        sheets = [
            sheet
            for puzzle, own in every.items()
            if self.prints(puzzle)
            for sheet in pool_sheets(self.state, puzzle, own, self.paper)
        ]
        if sheets:
            advice = "Print on one side. Seal each puzzle's pile until it is picked."
            pdf = print_sheets(sheets, self.state.name)
            yield Printed(f"sheets-pool{self._choice}", pdf, len(sheets), "sheet", advice)

    def _own_booklets(self, played: Played, stem: str) -> Iterator[Printed]:
        """Whoever has some pages already gets only those that have changed."""
        state, own = self.state, booklet_of(self.state, played)
        if not own or self.puzzle not in (None, *own.played):
            return
        booklet, grids = found_grids(self.folder, state, own)
        every = tuple(range(len(booklet)))
        pages = tuple(it.spot.page for it in grids if it.puzzle == self.puzzle) or every
        if self.spare_count:
            people = recipients.new_spares(self.folder, state, self.spare_count)
            stem += f"-spares-{people[0].code.spare}-to-{people[-1].code.spare}"
            pdf = stamped(self.folder, state, booklet, grids, people)
            yield Printed(stem, pdf, len(people), "booklet", "Print on one side.")
            return
        everyone = recipients.competitors(state, own.played, self.copy, played)
        groups = {pages: [str(it.code.competitor) for it in everyone]}
        if self.lacking:
            groups = pages_lacking(state, played, len(booklet))
        for number, (pages, holders) in enumerate(groups.items()):
            holders = [it for it in holders if self._is_for(it)]
            if people := [it for it in everyone if str(it.code.competitor) in holders]:
                pdf = stamped(self.folder, state, booklet, grids, people, pages)
                whole, named = pages == every, ", ".join(str(it + 1) for it in pages)
                yield Printed(
                    stem + self._choice + f"-{number + 1}" * bool(number),
                    pdf,
                    len(people) * (1 if whole else len(pages)),
                    "booklet" if whole else "page",
                    f"Put them in place of page {named}. " * (not whole) + "Print on one side.",
                    covers=(played,),
                    own=([*map(page_part, pages)], [str(it.code.competitor) for it in people]),
                )

    def _layout(self, round_: Round) -> Layout:
        return self.layout or last_layout(self.state, round_)

    def _how(self, layout: Layout) -> str:
        large = "A3" if self.paper.name == "a4" else "tabloid"
        return {
            "one-side": "Print on one side.",
            "both-sides": "Print on both sides, flipped on the long edge.",
            "folded": f"Print on both sides of {large} at 100%, flipped on the short edge, "
            "with the printer's own booklet mode off.",
        }[layout]

    def trial(self) -> Iterator[Printed]:
        layout = self.layout or "one-side"
        stem = "trial" + f"-{layout}" * (layout != "one-side")
        advice = f"{self._how(layout)} Use the printer and the paper of the booklets."
        yield Printed(stem, print_trial(self.state.code, self.paper, layout), advice=advice)

    def _booklets(self, round_: Round) -> Iterator[Printed]:
        entrants = [it.number for it in seated(self.state, round_)]
        holders = [(it, self.copy) for it in entrants if self._is_for(it)]
        if not (holders or self.spare_count) or self.puzzle not in (None, *round_.plan.places):
            return
        ours = [it for it in round_.plan.places if self.prints(it)]
        if self.lacking and booklet_of(self.state, round_):
            ours = [it for it in ours if str(it) in self.lacking.parts]
        booklet = RoundBooklet(self.state, round_, self.paper, self._layout(round_))
        if ours:
            yield self._puzzles(booklet, holders, ours)
        if self.spare_count or self._choice:
            return
        stem = stem_of(round_)
        if materials := booklet.materials():
            pdf = print_materials(materials, self.paper, booklet.scale)
            advice = f"Print it in colour for each of the {len(holders)} tables."
            yield Printed(stem, pdf, advice=advice, extra="-materials")
        final = round_.plan.floor_final
        if final and (materials := list(puzzle_of(self.state, final.puzzle).materials())):
            pdf = print_materials(materials, self.paper, booklet.scale)
            yield Printed(stem, pdf, advice="Keep it from the teams.", extra="-final")

    def _puzzles(
        self, booklet: RoundBooklet, holders: list[tuple[int, int]], ours: list[int]
    ) -> Printed:
        """Whole booklets, or loose sheets if only some of the puzzles are wanted."""
        round_ = booklet.round
        loose = self.puzzle is not None or len(ours) < len(round_.plan.places)
        stem = stem_of(round_) + "-rest" * (loose and self.puzzle is None) + self._choice
        if places := ", ".join(booklet.given_away()):
            self.tell(f"In round {round_.plan.label}, a worked example gives away puzzle {places}.")
        if self.spare_count:
            holders = [(0, it) for it in take_spares(self.folder, self.state, self.spare_count)]
            stem += f"-spares-{holders[0][1]}-to-{holders[-1][1]}"
        covers = () if self.spare_count else (round_,)
        size = " They are in colour, and enlarged from A4 to A3." * round_.plan.teams
        if loose:
            sheets = [s for it in holders for s in booklet.sheets(*it) if s.code.puzzle in ours]
            pdf = print_sheets(sheets, self.state.name, booklet.scale)
            advice = f"Print on one side.{size}"
            return Printed(stem, pdf, len(sheets), "sheet", advice, covers=covers)
        pages: list[Page] = [page for holder in holders for page in booklet.pages(*holder)]
        each, how = len(pages) // len(holders), self._how(booklet.printed_as)
        if booklet.layout == "folded":
            how += f" Fold each {each // 4} leaves together." if each > 4 else " Fold each leaf."
        elif booklet.examples:
            how += " Each example then faces its puzzles."
        elif booklet.shared_out and self._layout(round_) != "one-side":
            how += " Its sheets are handed round singly."
        advice = f"Each has {each} pages. {how}{size}"
        pdf = print_sheets(pages, self.state.name, booklet.scale, booklet.printed_as)
        return Printed(
            stem, pdf, len(holders), "booklet", advice, covers=covers, layout=booklet.layout
        )

    def instructions(self) -> Iterator[Printed]:
        yield self._reference("instructions", reference.instructions)

    def solutions(self) -> Iterator[Printed]:
        yield self._reference("solutions", reference.solutions)

    def _reference(self, name: str, make: reference.Maker) -> Printed:
        heats = [*map(Race.of, self.heats[:1])] if self.round or self.heat else races(self.state)
        for empty in (it for it in heats if not it.puzzles):
            self.tell(f"{empty.name} has no puzzles yet. Print the {name} again when it has.")
        book = reference.chapters(self.state, self.rounds, heats)
        if self.rounds and name == "instructions":
            book += reference.totals_chapter(self.state)
        entries = make(book, self.tell)
        if name == "instructions" and not self.round and not self.heat:
            entries = chain(entries, reference.playoff(self.state))
        pdf = print_reference(f"{self.state.name}: {name}", entries, self.paper)
        return Printed(name + self._scope, pdf)

    def labels(self) -> Iterator[Printed]:
        if labels := list(desks.labels(self.state, self._entrants())):
            pdf = print_labels(self.state.name, labels, self.paper)
            yield Printed(f"labels{self._scope}{self._choice}", pdf, len(labels), "label")

    def seating(self) -> Iterator[Printed]:
        if entrants := self._entrants():
            pdf = print_tables(self.state.name, desks.seating(self.state, entrants), self.paper)
            yield Printed(f"seating{self._scope}", pdf)

    def _entrants(self) -> list[desks.Seated]:
        if self.heats and not self.rounds:
            found = [it for heat in self.heats for it in desks.in_the_heat(self.state, heat)]
        else:
            found = desks.in_the_hall(self.state, self.round)
        return [it for it in found if self.competitor in (None, it.number)]

    def cards(self) -> Iterator[Printed]:
        cards = [card for it in self.rounds for card in desks.round_cards(self.state, it)]
        cards += [card for it in self.heats for card in desks.heat_cards(self.state, it)]
        if cards:
            pdf = print_tables(self.state.name, cards, self.paper)
            yield Printed(f"cards{self._scope}", pdf, len(cards), "card")

    def slips(self) -> Iterator[Printed]:
        pictures = Pictures(self.folder / PICTURES)
        if self.round and (piles := score_slips(self.state, self.round, self.competitor, pictures)):
            if not self.round.plan.teams:
                piles = with_links(self.folder, self.state, piles, self.url, self.tell)
            pdf = print_slips(self.state.name, piles, self.paper)
            advice = "" if self.round.finalised else "They are provisional until it is finalised."
            count = sum(map(len, piles))
            yield Printed(f"slips{self._scope}{self._choice}", pdf, count, "slip", advice)

    def returned(self) -> Iterator[Printed]:
        """A file for each entrant, so that nobody is sent another's."""
        if not (round_ := self.round):
            return
        score_slips(self.state, round_, self.competitor)  # It refuses before any file is made.
        pictures = Pictures(self.folder / PICTURES)
        for it in seated(self.state, round_):
            if self.competitor == it.number or (
                self.competitor is None and round_.booklet(it.number).handed_in
            ):
                pdf = returned_pages(self.state, pictures, round_, it.number, self.paper)
                stem = f"returned{self._scope}-number-{it.number}"
                yield Printed(stem, pdf, advice=f"It is for {it.name}.")


def stem_of(round_: Round) -> str:
    return f"round-{_safe(round_.plan.label)}"


def _safe(key: str) -> str:
    """An id as part of a file's name. Two ids never give the same."""
    return re.sub(r"[^\w -]", lambda found: f"%{ord(found[0]):02x}", key)
