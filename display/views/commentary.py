"""What those out of the solvers' sight may know of a heat's puzzles, and of the finalists' form."""

from collections.abc import Container, Iterator
from functools import cache
from typing import Literal, NotRequired, Required

from typing_extensions import TypedDict

from display.svg import svg
from display.views.overlay import as_read
from judge.playoff.heat import Heat, Lane
from judge.puzzles.boards.drawing import WHITE
from judge.puzzles.genres import KEYED, find_genre
from judge.puzzles.puzzle import Puzzle
from judge.results.ranks import Results, shared_ranks
from judge.rounds.booklet import Booklet, Outcome
from judge.rounds.round import Round
from judge.setup.programme import SetPuzzle
from judge.state import State

_Outcome = Literal["solved", "minor", "wrong", "unmarked", "unfinished", "frozen"]
_OUTCOMES: dict[Outcome | None, _Outcome] = {
    Outcome.RIGHT: "solved",
    Outcome.MINOR: "minor",
    None: "unmarked",
}


class Unsealed(TypedDict):
    rules: str
    aspect: float
    clues: str
    solution: NotRequired[str]
    """For the commentator only."""


class RoundResult(TypedDict):
    points: float
    rank: int


class Result(TypedDict, total=False):
    """In a round it has points, and in a heat a time and returns."""

    outcome: Required[_Outcome]
    points: float
    finished_ms: int | None
    round: RoundResult
    solving_ms: int
    returns: int


class Earlier(TypedDict):
    where: str
    title: str
    points: int | None
    provisional: bool
    field: int
    solvers: int | None
    results: dict[int, Result]


def reached(heat: Heat, now: int) -> set[int]:
    """The puzzles, by number, that a finalist has had on the desk."""
    if heat.started_at is None:
        return set()
    race_ms = heat.played_ms(now if heat.ended_at is None else heat.ended_at)
    lanes = heat.lanes.values()
    in_hand = (heat.puzzle_of(it) for it in lanes if it.start_ms <= race_ms and not it.withdrawn)
    handed_in = {attempt.puzzle for lane in lanes for attempt in lane.attempts}
    return handed_in | {number for number in in_hand if number is not None}


def clues(puzzle: Puzzle) -> str:
    if puzzle.printed_picture():
        return as_read(puzzle, {})
    drawing = puzzle.drawing()
    return svg(drawing.shapes, drawing.bounds, WHITE)


def unsealed(number: int, puzzle: Puzzle) -> Unsealed:
    bounds = puzzle.drawing().bounds
    return {
        "rules": puzzle.instructions(),
        "aspect": round(bounds.width / bounds.height, 4),
        "clues": f"/api/reached/{number}/clues.svg",
    }


def form(state: State, published: Results, heat: Heat, number: int) -> list[Earlier]:
    """Each earlier puzzle of this one's genre or its variants, and how the finalists did on it."""
    family = _family(state.puzzles[number])
    kin = {n for n, puzzle in state.puzzles.items() if _family(puzzle) == family}
    return [*_in_rounds(state, published, heat, kin), *_in_heats(state, heat, kin)]


def _family(puzzle: SetPuzzle) -> str:
    return puzzle.title.casefold() if puzzle.genre == KEYED else _forebear(puzzle.genre)


@cache
def _forebear(genre: str) -> str:
    return str([vars(it)["id"] for it in find_genre(genre).__mro__ if "id" in vars(it)][-1])


def _in_rounds(
    state: State, published: Results, heat: Heat, kin: Container[int]
) -> Iterator[Earlier]:
    """A freeze keeps only each round's totals, and marks may have changed since."""
    for column in published.rounds:
        round_ = state.rounds.get(column.id)
        if round_ is None or column.teams:
            continue
        items = [(n, it) for n, it in enumerate(round_.plan.items, 1) if it.puzzle in kin]
        if not items:
            continue
        rows = [it for it in published.competitors if it.rank and column.id in it.rounds]
        totals = {it.entrant: it.rounds[column.id] for it in rows}
        ranks = shared_ranks(totals)
        for place, item in items:
            sat = {} if state.frozen else {n: round_.booklet(n) for n in totals}
            outcomes = {n: _outcome(booklet, place) for n, booklet in sat.items()}
            yield {
                "where": column.name,
                "title": state.puzzles[item.puzzle].title,
                "points": item.points,
                "provisional": column.provisional,
                "field": len(totals),
                "solvers": None if state.frozen else list(outcomes.values()).count("solved"),
                "results": {
                    n: _marked(round_, sat.get(n), place)
                    | {"round": {"points": float(totals[n]), "rank": ranks[n]}}
                    for n in heat.lanes
                    if n in totals
                },
            }


def _outcome(booklet: Booklet, place: int) -> _Outcome:
    return _OUTCOMES.get(booklet.outcome(place), "wrong")


def _marked(round_: Round, booklet: Booklet | None, place: int) -> Result:
    if booklet is None:
        return {"outcome": "frozen"}
    return {
        "outcome": _outcome(booklet, place),
        "points": float(round_.earned(booklet, place)),
        "finished_ms": None if booklet.doubted else booklet.finished_ms,
    }


def _in_heats(state: State, current: Heat, kin: Container[int]) -> Iterator[Earlier]:
    for heat in state.heats.values():
        if heat is current or heat.ended_at is None:
            continue
        for number in (it for it in heat.puzzles if it in kin):
            runs = {n: run for n, lane in heat.lanes.items() if (run := _run(heat, lane, number))}
            if runs:
                yield {
                    "where": heat.name,
                    "title": state.puzzles[number].title,
                    "points": None,
                    "provisional": False,
                    "field": len(runs),
                    "solvers": sum(run["outcome"] == "solved" for run in runs.values()),
                    "results": {n: runs[n] for n in current.lanes if n in runs},
                }


def _run(heat: Heat, lane: Lane, number: int) -> Result | None:
    """From getting the puzzle to the hand that solved it. Only released verdicts are read."""
    began_ms, returns = lane.start_ms, 0
    for attempt in lane.attempts:
        if attempt.puzzle != number:
            began_ms = heat.due_ms(attempt)
        elif attempt.correct:
            solving_ms = heat.played_ms(attempt.hand_at) - began_ms
            return {"outcome": "solved", "solving_ms": solving_ms, "returns": returns}
        else:
            returns += attempt.correct is False
    started = heat.played_ms(heat.ended_at or 0) >= lane.start_ms
    had_it = returns or (started and heat.puzzle_of(lane) == number)
    return {"outcome": "unfinished", "returns": returns} if had_it else None
