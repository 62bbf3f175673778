"""The score slips that go back to the captains with a round's booklets."""

from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from itertools import groupby

from hall.paper.printing.wording import clock, seated, team_of, title_of
from judge.championship.state import State
from judge.people.competitor import Competitor
from judge.people.team import Team
from judge.refusal import Refusal
from judge.rounds.evidence import Mark
from judge.rounds.round import Round, Ruling
from judge.rounds.script import Script
from judge.scoring.round_score import round_score
from scanner.sheets import Heading
from scanner.sheets.lists import Slip

_MOST_NAMED = 5


def score_slips(state: State, round_: Round, only: int | None = None) -> list[list[Slip]]:
    """A pile for each team. Every booklet must be marked, or a slip would show a false zero."""
    entrants = [it for it in seated(state, round_) if only in (None, it.number)]
    unmarked = [it.name for it in entrants if not round_score(round_, it.number).complete]
    if unmarked and not round_.finalised:
        names = ", ".join(unmarked[:_MOST_NAMED])
        if len(unmarked) > _MOST_NAMED:
            names += f" and {len(unmarked) - _MOST_NAMED} more"
        raise Refusal(f"{title_of(round_.plan)} is not yet marked for {names}")
    entrants.sort(key=lambda it: (not team_of(state, it), team_of(state, it).casefold(), it.number))
    piles = groupby(entrants, lambda it: round_.plan.teams or team_of(state, it))
    return [[_slip(state, round_, it) for it in pile] for _, pile in piles]


def _slip(state: State, round_: Round, entrant: Competitor | Team) -> Slip:
    score = round_score(round_, entrant.number)
    script = round_.scripts.get(entrant.number) or Script(entrant.number)
    team = "" if round_.plan.teams else team_of(state, entrant)
    about = " · ".join(filter(None, (team, f"number {entrant.number}", title_of(round_.plan))))
    said = [f"Puzzles {_exact(score.points)} + time bonus {_exact(score.bonus)}"]
    if score.floor_bonus:
        said[0] += f" + final {_exact(score.floor_bonus)}"
    if script.zeroed:
        said = ["The director has given a zero for this round"]
    elif not script.marks:
        said.append("No booklet was marked")
    if script.finished_ms is not None:
        left = round_.length_ms - script.finished_ms
        said.append(f"Finished with {clock(left - left % 1000)} left")
    said.append("Queries go through the captain" if round_.finalised else "PROVISIONAL")
    heading = Heading(
        entrant.name, about, f"{_exact(score.total)} points", note=". ".join(said) + "."
    )
    return Slip(heading, list(_cells(round_, script)) if script.marks else [])


def _cells(round_: Round, script: Script) -> Iterator[tuple[str, str]]:
    for place, item in enumerate(round_.plan.items, 1):
        ruling, mark = round_.rulings.get(place), script.marks.get(place)
        earned = ruling is Ruling.CREDITED if ruling else mark is Mark.RIGHT
        why = ruling.value if ruling else {Mark.MINOR: "minor", None: "no mark"}.get(mark, "")
        yield f"{place} {why}", str(item.points * (earned and not script.zeroed))


def _exact(points: Fraction) -> str:
    return f"{Decimal(points.numerator) / points.denominator:f}"
