"""An entrant's own scans of a round, with the marks: nobody else's, and no solution."""

from collections.abc import Iterator
from contextlib import suppress

from hall.log import readings
from hall.log.pictures import Pictures
from hall.paper.printing.slips import own_answer, own_scans, score_slips
from hall.paper.printing.wording import title_of
from judge.marking.rereading import after_return
from judge.people.entrants import Competitor
from judge.refusal import Refusal
from judge.rounds.booklet import Booklet, Outcome
from judge.rounds.round import Round, Ruling
from judge.state import State
from judge.verdicts.scan import Scan
from scanner.sheets.layout import A4, Paper
from scanner.sheets.returned import Marked, ReturnedPage, print_returned

_WORDS = {
    Outcome.RIGHT: "right",
    Outcome.WRONG: "wrong",
    Outcome.MINOR_PROPOSED: "wrong",
    Outcome.MINOR: "a minor mistake",
    Ruling.VOID: "void",
    Ruling.CREDITED: "credited",
    None: "no mark",
}


def returned_pages(
    state: State, pictures: Pictures, round_: Round, entrant: int, paper: Paper = A4
) -> bytes:
    """A PDF with the score first. It is refused while the booklet is not all marked."""
    slips = [slip for pile in score_slips(state, round_, entrant) for slip in pile]
    if not slips:
        raise Refusal(f"number {entrant} has no place in {title_of(round_.plan)}")
    title = f"{state.name} · {title_of(round_.plan)} · {state.name_of(entrant)}"
    pages = _pages(state, pictures, round_, round_.booklet(entrant))
    return print_returned(title, [(slips[0], pages)], paper)


def whole_event(state: State, pictures: Pictures) -> Iterator[tuple[Competitor, bytes]]:
    """A PDF for each person, with every finalised round in which they handed a booklet in."""
    rounds = [
        (round_, {slip.entrant: slip for pile in score_slips(state, round_) for slip in pile})
        for round_ in state.rounds.values()
        if round_.finalised and not round_.plan.teams
    ]
    for number, person in state.competitors.items():
        if booklets := [
            (slips[number], _pages(state, pictures, round_, round_.booklet(number)))
            for round_, slips in rounds
            if number in slips and round_.booklet(number).handed_in
        ]:
            yield person, print_returned(f"{state.name} · {person.name}", booklets)


def _pages(
    state: State, pictures: Pictures, round_: Round, booklet: Booklet
) -> Iterator[ReturnedPage]:
    by_page: dict[str, list[Scan]] = {}
    for items in round_.plan.places.values():
        for scan in own_scans(round_, booklet, items[0]):
            by_page.setdefault(scan.picture, []).append(scan)
    for picture, scans in by_page.items():
        if all(it.entrant in (0, booklet.entrant) for it in state.filed(picture)):
            marks = [mark for it in scans for mark in _marks(pictures, round_, booklet, it, True)]
            yield ReturnedPage(pictures.get(picture), marks)
            continue
        for scan in scans:  # A part of the page is filed as someone else's.
            if jpeg := own_answer(pictures, scan):
                yield ReturnedPage(jpeg, [*_marks(pictures, round_, booklet, scan, False)])


def _marks(
    pictures: Pictures, round_: Round, booklet: Booklet, scan: Scan, on_page: bool
) -> Iterator[Marked]:
    where = None
    with suppress(Refusal):
        where = readings.load(pictures, scan).where if on_page and scan.verdicts else None
    for item in round_.plan.places[scan.puzzle]:
        said, worth = round_.rulings.get(item) or booklet.outcome(item), round_.plan.items[item - 1]
        how, earned = _WORDS[said], round_.earned(booklet, item)
        if said is Outcome.WRONG:
            how = "blank" if booklet.marks[item].blank else "partly right" if earned else how
        words = f"{item}: {how}, {earned:f} of {worth.points} points"
        words += " (scanned after it went back)" * after_return(round_, scan)
        right = None if said in (None, Ruling.VOID) else said in (Outcome.RIGHT, Ruling.CREDITED)
        yield Marked(words, right, where)
