"""The score slips that go back to the captains with a round's booklets."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import groupby

from hall.log import readings
from hall.log.pictures import Pictures
from hall.paper.printing.wording import seated, team_of, title_of
from judge.engine.clock import exact_face
from judge.marking.agreement import uncompared
from judge.marking.queries import has_captain
from judge.marking.remarking import stale_scans
from judge.marking.rereading import after_return
from judge.marking.settling import scans_of
from judge.people.entrants import Competitor, Team
from judge.refusal import Refusal
from judge.results.account import account
from judge.results.freeze import totals_so_far
from judge.results.ranks import exact
from judge.results.round_score import round_score
from judge.rounds.booklet import Booklet, Outcome
from judge.rounds.round import Round
from judge.state import State
from judge.verdicts.scan import Scan
from judge.verdicts.verdict import Verdict
from scanner.sheets import Heading
from scanner.sheets.lists import Slip, for_a_slip

_MOST_NAMED = 5


def score_slips(
    state: State, round_: Round, only: int | None = None, pictures: Pictures | None = None
) -> list[list[Slip]]:
    """A pile for each team. Every booklet must be marked, or a slip would show a false zero."""
    if not round_.finalised and (stale_scans(state, round_) or uncompared(state, round_)):
        raise Refusal(f"{title_of(round_.plan)} is still being marked by its latest keys")
    entrants = [it for it in seated(state, round_) if only in (None, it.number)]
    unmarked = [it.name for it in entrants if not round_score(round_, it.number).complete]
    if unmarked and not round_.finalised:
        names = ", ".join(unmarked[:_MOST_NAMED])
        if len(unmarked) > _MOST_NAMED:
            names += f" and {len(unmarked) - _MOST_NAMED} more"
        raise Refusal(f"{title_of(round_.plan)} is not yet marked for {names}")
    entrants.sort(key=lambda it: (not team_of(state, it), team_of(state, it).casefold(), it.number))
    piles = groupby(entrants, lambda it: round_.plan.teams or team_of(state, it))
    totals = totals_so_far(state, {it.number for it in entrants})
    return [
        [_slip(state, round_, it, pictures, totals.get(it.number, "")) for it in pile]
        for _, pile in piles
    ]


def own_scans(round_: Round, booklet: Booklet, item: int) -> list[Scan]:
    """The best scan of each of its sheets. One that was set aside may be someone else's."""
    scans = [it for it in scans_of(round_.plan, booklet, item) if not it.aside]
    scans = [it for it in scans if not after_return(round_, it)] or scans
    scans = [it for it in scans if it.verdict() is not Verdict.UNREADABLE] or scans
    return [*{it.sheet: it for it in scans}.values()]


def own_answer(pictures: Pictures, scan: Scan) -> bytes:
    """A JPEG of the puzzle alone, if the scanner found it."""
    with suppress(Refusal):
        for finding in readings.load(pictures, scan).findings if scan.verdicts else ():
            return pictures.get(finding.straightened or "")
    return b""


def _slip(
    state: State, round_: Round, entrant: Competitor | Team, pictures: Pictures | None, total: str
) -> Slip:
    score = round_score(round_, entrant.number)
    booklet = round_.booklet(entrant.number)
    team = "" if round_.plan.teams else team_of(state, entrant)
    about = " · ".join(filter(None, (team, f"number {entrant.number}", title_of(round_.plan))))
    by_order = round_.plan.order_bonus.by_order
    bonus = "bonus" if by_order else "time bonus"
    said = [f"Puzzles {_exact(score.points)} + {bonus} {_exact(score.bonus)}"]
    if score.floor_bonus:
        said[0] += f" + final {_exact(score.floor_bonus)}"
    if booklet.zeroed:
        said = ["The director has given a zero for this round"]
    elif not (booklet.marks or booklet.typed):
        said.append("No booklet was marked")
    said += account(round_, entrant.number, not by_order or state.is_final(round_))
    if booklet.finished_ms is not None:
        left = round_.length_ms - booklet.finished_ms
        said.append(f"Finished with {exact_face(left - left % 1000)} left")
    whom = "through the captain" if has_captain(state, entrant.number) else "to the judges"
    said.append(f"Queries go {whom}" if round_.finalised else "PROVISIONAL")
    heading = Heading(
        entrant.name,
        about,
        f"{_exact(score.total)} points",
        note=f"{'. '.join(said)}. {total}".strip(),
    )
    cells = list(_cells(round_, booklet)) if booklet.marks and not booklet.typed else []
    scans = (own_scans(round_, booklet, item) for item, _ in enumerate(cells, 1))
    answers = [own_answer(pictures, it[-1]) if pictures and it else b"" for it in scans]
    return Slip(heading, cells, [it and for_a_slip(it) for it in answers], entrant.number)


def _cells(round_: Round, booklet: Booklet) -> Iterator[tuple[str, str]]:
    for place in range(1, len(round_.plan.items) + 1):
        ruling, outcome = round_.rulings.get(place), booklet.outcome(place)
        why = ruling.value if ruling else {Outcome.MINOR: "minor", None: "no mark"}.get(outcome, "")
        yield f"{place} {why}", f"{round_.earned(booklet, place):f}"


def _exact(points: Fraction) -> str:
    return f"{exact(points):f}"
