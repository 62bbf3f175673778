"""Marking a round: some booklets are scanned, the rest typed, and then all go back."""

from collections.abc import Iterator

from hall.demo.booklets import Booklet, booklet, scanned
from hall.demo.floor import Floor
from hall.demo.paper import PHOTO_LIMIT_S, scan_of
from hall.demo.staff import Staff
from hall.paper.printing.rounds import RoundBooklet
from judge.marking.finalising import FinaliseRound, expected, unknown
from judge.marking.marks import DecideMark, EnterMarks, SettleMinor
from judge.marking.pages import SetPageAside
from judge.marking.settling import Gap
from judge.results.round_score import round_score
from judge.rounds.booklet import Outcome
from judge.rounds.round import Round


async def mark_round(floor: Floor, staff: Staff, round_: Round) -> None:
    state, key = floor.state, round_.plan.id
    if not round_.finalised:
        booklets = {n: booklet(floor.script, state, round_, n) for n in state.entrants(round_)}
        await _scan(floor, staff, round_, booklets)
        await _enter_by_eye(floor, staff, round_, booklets)
        await _review(floor, staff, round_, booklets)
        await staff.director.require(FinaliseRound(round=key))
        best = max(booklets, key=lambda entrant: round_score(round_, entrant).total)
        points = float(round_score(round_, best).total)
        floor.say(f"Finalised. Best: {state.name_of(best)}, with {points:g} points.")


async def _scan(floor: Floor, staff: Staff, round_: Round, booklets: dict[int, Booklet]) -> None:
    state, entrants = floor.state, scanned(floor.state, round_)
    if not entrants:
        return
    floor.say(f"Scanning {len(entrants)} booklets; the rest are marked by eye.")
    printed = RoundBooklet(state, round_)
    for entrant in entrants:
        for sheet, turn in zip(printed.sheets(entrant), booklets[entrant].turns, strict=True):
            handed = round_.booklets.get(entrant)
            if not (handed and any(it.puzzle == turn.puzzle for it in handed.scans.values())):
                text = state.puzzles[turn.puzzle].text
                page = await staff.pencils.run(PHOTO_LIMIT_S, scan_of, sheet, text, turn)
                await staff.judge.feed_scanner(f"{entrant}-{turn.puzzle}.jpg", page)
    await staff.judge.stacks_read()
    for stray in unknown(state, round_):  # Its puzzle is then missing, and is marked by eye.
        await staff.judge.send(SetPageAside(scan=stray.number))


async def _enter_by_eye(
    floor: Floor, staff: Staff, round_: Round, booklets: dict[int, Booklet]
) -> None:
    typed: dict[int, dict[int, Outcome]] = {}
    for entrant, item in _standing_at(floor, round_, Gap.MISSING):
        typed.setdefault(entrant, {})[item] = _truth(booklets[entrant], item)
    for entrant, marks in typed.items():
        await staff.judge.send(EnterMarks(round=round_.plan.id, entrant=entrant, marks=marks))


async def _review(floor: Floor, staff: Staff, round_: Round, booklets: dict[int, Booklet]) -> None:
    """The judge never corrects a mark that the scanner was sure of, so its errors are counted."""
    key = round_.plan.id

    def doubts() -> list[tuple[int, int]]:
        return list(_standing_at(floor, round_, Gap.DOUBTFUL, Gap.DOUBLED))

    if floor.person_judging and doubts():
        floor.say(f"{len(doubts())} answers wait for you at {floor.server.url}/marking")
    await floor.until(lambda: not (floor.person_judging and doubts()))
    minors = [
        (entrant, item)
        for entrant, item in _standing_at(floor, round_, Outcome.WRONG)
        if item == booklets[entrant].minor
    ]
    for entrant, item in doubts() + minors:
        mark = _truth(booklets[entrant], item)
        await staff.judge.send(DecideMark(round=key, entrant=entrant, item=item, mark=mark))
    for entrant, item in list(_standing_at(floor, round_, Outcome.MINOR_PROPOSED)):
        await staff.director.send(SettleMinor(round=key, entrant=entrant, item=item, confirm=True))
        kept = float(round_score(round_, entrant).bonus)
        name = floor.state.name_of(entrant)
        floor.say(f"{name} has a minor mistake on puzzle {item}, and keeps {kept:g} of the bonus.")


def _standing_at(floor: Floor, round_: Round, *hows: Outcome | Gap) -> Iterator[tuple[int, int]]:
    return ((who, item) for who, item, how in expected(floor.state, round_) if how in hows)


def _truth(handed: Booklet, item: int) -> Outcome:
    if item == handed.minor:
        return Outcome.MINOR_PROPOSED
    return Outcome.RIGHT if handed.turns[item - 1].right else Outcome.WRONG
