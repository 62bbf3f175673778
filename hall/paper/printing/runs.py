"""Digests of all that is on each kind of paper, and what is therefore still to be printed."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from hall.folder.templates import kept_at
from hall.log.ledger import Ledger
from hall.log.store import InUse
from hall.log.upcasting import upcast_print_runs
from hall.paper.booklets.contents import found_in_booklets, in_own_booklets
from hall.paper.printing.pools import pooled
from hall.paper.printing.wording import Race, facts_of, notice_of, races, seated, team_of, title_of
from judge.engine.actors import SERVER
from judge.engine.clock import Phase
from judge.files.writing import write_whole
from judge.playoff.heat import Heat
from judge.playoff.wording import playoff_rules, stage_rules
from judge.puzzles.genres import KEYED
from judge.results.working import stated
from judge.rounds.round import Round
from judge.setup.pieces import OwnBooklet
from judge.setup.printing import RecordPrinting, lacking
from judge.setup.programme import puzzles_of
from judge.setup.trial import Layout, RecordTrial, withheld
from judge.state import State

RUNS = "print-runs"
"""The log has one writer. While that is a server, commands leave runs and trials here for it."""
COVER = "cover"
TRIAL = "trial"
POOL = "pool"
PAPERS = {
    "instructions": "the instruction booklet",
    "solutions": "the solutions",
    "labels": "the desk labels",
    "seating": "the seating lists",
    "cards": "the proctors' cards",
}

Played = Round | Heat
Run = RecordPrinting | RecordTrial
_WAITING: dict[str, type[Run]] = {".run": RecordPrinting, ".trial": RecordTrial}


class Unprinted(NamedTuple):
    parts: list[str]
    """Puzzles by their numbers, and a booklet's cover."""
    holders: list[str]
    """Entrants by their numbers, or a heat's desks."""
    ever: bool
    own_booklet: bool
    """Whether all of it is placed in booklets that only `hall booklet print` prints."""


def _digest(*content: object) -> str:
    return hashlib.sha256(repr(content).encode()).hexdigest()[:12]


def _paper(what: str, played: Played | None) -> str:
    return " ".join([what, *(f"{k}s.{v}" for k, v in (played.address if played else {}).items())])


def page_part(page: int) -> str:
    return f"booklet's page {page + 1}"


def booklet_of(state: State, played: Played) -> OwnBooklet | None:
    """The organiser's own, if its puzzles were found in one."""
    found = found_in_booklets(state)
    numbers = played.plan.places if isinstance(played, Round) else played.planned
    return next((found[it] for it in numbers if it in found), None)


def _parts(state: State, played: Played) -> dict[str, str]:
    parts, found = _our_parts(state, played), found_in_booklets(state)
    if not (own := booklet_of(state, played)):
        return parts
    ours = {part: it for part, it in parts.items() if part != COVER and int(part) not in found}
    return ours | {page_part(page): it for page, it in enumerate(own.printings(state.puzzles))}


def _placed_part(state: State, number: int) -> str:
    return _digest(number, state.puzzles[number].fingerprint)


def _our_parts(state: State, played: Played) -> dict[str, str]:
    def sheet(number: int, *more: object) -> str:
        puzzle = state.puzzles[number]
        shown: object = puzzle.text
        if puzzle.genre == KEYED:  # Its key is not on the sheet.
            shown = puzzle.fingerprint, puzzle.title, *map(puzzle.stated.get, ("author", "points"))
        return _digest(state.name, puzzle.revision, shown, *more)

    if isinstance(played, Heat):
        order = [*played.planned, *played.reserves]
        heading = played.name, len(played.planned)
        return {str(number): sheet(number, heading, place) for place, number in enumerate(order)}
    plan, examples = played.plan, dict(played.plan.examples)
    parts = {
        str(number): sheet(
            number, title_of(plan), places, plan.items[places[0] - 1].phase, examples.get(number)
        )
        for number, places in plan.places.items()
    }
    table = [(state.puzzles[it.puzzle].title, it.points) for it in plan.items]
    return parts | {
        COVER: _digest(state.name, title_of(plan), facts_of(plan), notice_of(plan), table)
    }


def _holders(state: State, played: Played) -> dict[str, list[str]]:
    """Each one's digest, and any other that will do: a winner's sheets are printed by desk."""
    if isinstance(played, Round):
        return {
            str(it.number): [_digest(it.number, it.name, it.country, it.desk, team_of(state, it))]
            for it in seated(state, played)
        }
    known = {
        str(it.competitor): [
            _digest(it.competitor, state.name_of(it.competitor), it.desk),
            _digest(it.desk),
        ]
        for it in played.lanes.values()
    }
    return known | {f"desk {it.desk}": [_digest(it.desk)] for it in played.awaited}


def sheets_printed(
    state: State,
    played: Played,
    parts: Collection[str],
    holders: Collection[str] | None,
    layout: Layout = "one-side",
) -> RecordPrinting:
    every = _holders(state, played).items()
    return RecordPrinting(
        paper=_paper("sheets", played),
        title=f"sheets for {played.timing.name}",
        parts={part: it for part, it in _parts(state, played).items() if part in parts},
        holders={who: it[0] for who, it in every if holders is None or who in holders},
        layout=layout,
    )


def booklets_printed(
    state: State, puzzles: Collection[int], pages: Iterable[int], holders: Collection[str]
) -> Iterator[RecordPrinting]:
    """For these pages of the own booklet that holds these puzzles."""
    found, parts = found_in_booklets(state), [*map(page_part, pages)]
    everything: list[Played] = [*state.rounds.values(), *state.heats.values()]
    for played in everything:
        held = [int(it) for it in _our_parts(state, played).keys() & set(map(str, puzzles))]
        placed = {str(it): _placed_part(state, it) for it in held if it not in found}
        if held:
            run = sheets_printed(state, played, () if placed else parts, holders)
            yield run.model_copy(update={"parts": run.parts | placed})


def pool_printed(state: State, puzzles: Iterable[int]) -> RecordPrinting:
    every = pooled(state)
    return RecordPrinting(
        paper=POOL,
        title="the pool's sheets",
        parts={
            str(n): _digest(n, state.name, state.puzzles[n].revision, state.puzzles[n].text)
            for n in puzzles
        },
        holders={f"desk {desk}": _digest(desk) for own in every.values() for desk in own},
    )


def _from_pool(state: State, played: Played) -> set[str]:
    """Its puzzles that every desk has a sheet of already, since the pool was printed."""
    if isinstance(played, Round) or POOL not in state.printed:
        return set()
    parts = pool_printed(state, pooled(state).keys() & {*played.planned, *played.reserves}).parts
    return parts.keys() - {*lacking(state, POOL, parts, _holders(state, played)).parts}


def last_layout(state: State, round_: Round) -> Layout:
    """That of its last booklets, unless a trial has since ruled it out."""
    booklets = [it for it in state.printed.get(_paper("sheets", round_), ()) if COVER in it.parts]
    return (
        booklets[-1].layout if booklets and not withheld(state, booklets[-1].layout) else "one-side"
    )


def unprinted(folder: Path, state: State, played: Played) -> Unprinted:
    theirs, parts = in_own_booklets(folder, state), _parts(state, played)
    numbers = [int(part) for part in parts if part.isdigit()]
    stamped = {n for n in numbers if kept_at(folder, state.puzzles[n].fingerprint).exists()}
    runs = state.printed.get(_paper("sheets", played), ())
    for number in theirs.keys() & numbers:  # Our sheets and our cover are of no use for it.
        digest = parts[str(number)] = _placed_part(state, number)
        parts.pop(COVER, None)
        # Earlier releases kept its picture, but no record of whom it was printed for.
        if number in stamped and not any(digest in it.parts.values() for it in runs):
            del parts[str(number)]
    ready = _from_pool(state, played)
    parts = {part: it for part, it in parts.items() if part not in ready}
    short = lacking(state, _paper("sheets", played), parts, _holders(state, played))
    ever = was_printed(state, played) or bool(stamped or ready)
    return Unprinted(*short, ever, theirs.keys() >= set(numbers) and not booklet_of(state, played))


def pages_lacking(state: State, played: Played, pages: int) -> dict[tuple[int, ...], list[str]]:
    """Who lacks which pages of an own booklet."""
    parts, groups = _parts(state, played), defaultdict(list)
    for who, digests in _holders(state, played).items():
        short = lacking(state, _paper("sheets", played), parts, {who: digests}).parts
        if wanted := tuple(page for page in range(pages) if page_part(page) in short):
            groups[wanted].append(who)
    return groups


def was_printed(state: State, played: Played) -> bool:
    return _paper("sheets", played) in state.printed


def paper_printed(state: State, what: str, played: Played | None) -> RecordPrinting:
    """For any of `PAPERS`."""
    scope = [played] if played else [*state.rounds.values(), *state.heats.values()]
    plans = [it.plan for it in scope if isinstance(it, Round)]
    heats = [it for it in scope if isinstance(it, Heat)]
    content: list[object] = [state.name]
    if what in ("instructions", "solutions"):
        listed = [*map(Race.of, heats)] if played else races(state)
        lists = [*map(puzzles_of, plans), *([*it.puzzles, *it.reserves] for it in listed)]
        # Confirming a key changes an option, and nothing on paper.
        puzzles = [[state.puzzles[number] for number in it] for it in lists]
        shown = [
            [(it.fingerprint, {**it.stated, "options": ""}) for it in each] for each in puzzles
        ]
        content += [listed, shown]
        content += (
            stated(state.programme.totals, state.programme.rounds) if what == "instructions" else ()
        )
        if what == "instructions" and not played and (plan := state.programme.playoff):
            content += [playoff_rules(plan), [[*stage_rules(plan, it)] for it in plan.stages]]
    else:
        content += [state.competitors, state.teams, [*state.disqualified]]
        content += [
            sorted(state.entrants(it)) for it in scope if isinstance(it, Round) and state.cuts
        ]
        content += [
            (it.name, it.settings, it.entrants) for it in heats if what == "cards" or not plans
        ]
    if what not in ("labels", "seating"):
        content += [
            (title_of(it), facts_of(it), notice_of(it, what == "instructions"), it.leave_ms)
            for it in plans
        ]
    title = PAPERS[what] + (f" for {played.timing.name}" if played else "")
    parts = {"all": _digest(*content)}
    return RecordPrinting(paper=_paper(what, played), title=title, parts=parts, holders={"": ""})


def stale_papers(state: State, *scope: Played) -> list[tuple[str, Played | None]]:
    """Those of `PAPERS` that were printed for these, or for the event, and are out of date."""
    stale: list[tuple[str, Played | None]] = []
    for what in PAPERS:
        whole = _paper(what, None) in state.printed
        if whole and paper_printed(state, what, None).in_effect(state):
            continue
        own = [it for it in scope if _paper(what, it) in state.printed]
        stale += ((what, it) for it in own if not paper_printed(state, what, it).in_effect(state))
        if whole and len(own) < max(len(scope), 1):
            stale.append((what, None))
    return stale


def to_come(state: State) -> list[Played]:
    """The rounds and heats whose paper still matters."""
    rounds = (it for it in state.rounds.values() if not it.sat)
    return [*rounds, *(it for it in state.heats.values() if it.phase is not Phase.ENDED)]


def stale_sheets(folder: Path, state: State) -> Iterator[tuple[Played, Unprinted]]:
    """Of what was printed once, and is not in the organiser's own booklet."""
    for played in to_come(state):
        short = unprinted(folder, state, played)
        if short.ever and short.parts and not short.own_booklet:
            yield played, short


def record(folder: Path, runs: Iterable[Run]) -> None:
    """For a command that may be running beside the server."""
    if not (runs := list(runs)):
        return
    try:
        with Ledger(folder) as ledger:
            ledger.execute_all([*_from_format_1(folder, ledger.state), *runs], SERVER)
    except InUse:
        for run in runs:
            content = run.model_dump_json().encode()
            suffix = next(it for it, kind in _WAITING.items() if isinstance(run, kind))
            write_whole(folder / RUNS / f"{_digest(content)}{suffix}", content)


def take_up_runs(
    folder: Path, state: State, execute: Callable[[Run], object], *, first: bool
) -> None:
    for run in _from_format_1(folder, state) if first else ():
        execute(run)
    waiting = (path for suffix in _WAITING for path in (folder / RUNS).glob(f"[!.]*{suffix}"))
    for path in sorted(waiting, key=lambda it: it.stat().st_mtime_ns):
        with suppress(ValueError):  # A later release's is left for it.
            execute(_WAITING[path.suffix].model_validate_json(path.read_bytes()))
            path.unlink()


def _from_format_1(folder: Path, state: State) -> list[RecordPrinting]:
    runs = []
    everything: list[Played] = [*state.rounds.values(), *state.heats.values()]
    for played in everything:
        had = {} if was_printed(state, played) else upcast_print_runs(folder / RUNS, state, played)
        named = {
            who: f"{who} {state.name_of(int(who))}"
            for who in _holders(state, played)
            if who.isdigit()
        }
        for names in {tuple(it) for it in had.values()}:
            parts = [str(number) for number, it in had.items() if tuple(it) == names]
            desks = [it for it in names if it.startswith("desk ")]
            holders = [who for who, name in named.items() if name in names] + desks
            runs.append(sheets_printed(state, played, [*parts, COVER], holders))
    return runs
