"""A finished race as a chart: a lane for each finalist, with time running to the right."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple
from xml.etree.ElementTree import Element, SubElement, tostring

from display.views.standings import Cell, Table
from judge.engine.clock import exact_face
from judge.playoff.heat import Heat, Lane
from judge.playoff.ranking import standings
from judge.state import State

_WIDTH, _NAMES, _RESULTS = 1200, 230, 90
_ROW, _BAR, _AXIS = 44, 28, 30
_LONGEST_NAME = 22
_STEPS_S = (10, 30, 60, 120, 300, 600, 1200, 1800, 3600)
_MOST_TICKS = 12


class Stretch(NamedTuple):
    kind: Literal["solving", "accepted", "returned"]
    puzzle: int
    """Its place in the order of play, from 0."""
    from_ms: int
    until_ms: int


@dataclass(frozen=True)
class Run:
    place: int
    name: str
    country: str
    result: str
    stretches: list[Stretch]

    def split(self, puzzle: int) -> str:
        own = [it for it in self.stretches if it.puzzle == puzzle]
        ms = sum(it.until_ms - it.from_ms for it in own if it.kind == "solving")
        return exact_face(round(ms, -3)) if any(it.kind == "accepted" for it in own) else ""


@dataclass(frozen=True)
class Race:
    name: str
    puzzles: list[str]
    runs: list[Run]
    """Best first."""

    @classmethod
    def of(cls, state: State, heat: Heat) -> "Race":
        """Only released verdicts are read, so anyone may see it."""
        runs = []
        for row in standings(heat, state.at):
            lane = heat.lanes[row.competitor]
            who = state.teams.get(row.competitor) or state.competitors[row.competitor]
            result = "withdrew" if lane.withdrawn else f"{row.solved} of {len(heat.puzzles)}"
            if row.finish_ms is not None:
                result = exact_face(row.finish_ms)
                result += "" if "." in result else ".00"
            runs.append(Run(row.place, who.name, who.country, result, [*_stretches(heat, lane)]))
        return cls(heat.name, [state.puzzles[it].title for it in heat.puzzles], runs)

    def table(self, key: str) -> Table:
        def rows() -> list[list[Cell]]:
            return [
                [it.place, it.result, it.name, it.country, *map(it.split, range(len(puzzles)))]
                for it in self.runs
            ]

        puzzles = [f"{number}. {title}" for number, title in enumerate(self.puzzles, 1)]
        return Table(key, self.name, ["Rank", "Result", "Name", "Country", *puzzles], rows, ())


def _stretches(heat: Heat, lane: Lane) -> Iterator[Stretch]:
    free_ms = lane.start_ms
    for attempt in lane.attempts:
        if not attempt.open:
            place, hand_ms = heat.place_of(attempt.puzzle), heat.played_ms(attempt.hand_at)
            yield Stretch("solving", place, min(free_ms, hand_ms), hand_ms)
            free_ms = heat.due_ms(attempt) + attempt.lost_ms
            yield Stretch("accepted" if attempt.correct else "returned", place, hand_ms, free_ms)
    end_ms = heat.played_ms(heat.ended_at) if heat.ended_at is not None else 0
    if heat.puzzle_of(lane) is not None and not lane.withdrawn and free_ms < end_ms:
        yield Stretch("solving", heat.place_reached(lane), free_ms, end_ms)


def race_chart(race: Race) -> str:
    """SVG for a page that has `race-chart.css`."""
    length_ms = max([1000, *(it.until_ms for run in race.runs for it in run.stretches)])
    height = _AXIS + _ROW * len(race.runs)

    def x(ms: int) -> float:
        return round(_NAMES + (_WIDTH - _NAMES - _RESULTS) * ms / length_ms, 1)

    root = Element("svg", {"class": "race-chart", "viewBox": f"0 0 {_WIDTH} {height}"}, role="img")
    SubElement(root, "title").text = f"{race.name}: each finalist's race. The table has the times."
    roomy = (1000 * it for it in _STEPS_S if length_ms <= 1000 * it * _MOST_TICKS)
    for ms in range(0, length_ms + 1, next(roomy, length_ms // _MOST_TICKS)):
        _add(root, "line", "tick", x1=x(ms), x2=x(ms), y1=_AXIS - 6, y2=height)
        _add(root, "text", "time", x=x(ms), y=_AXIS - 12).text = exact_face(ms)
    for row, run in enumerate(race.runs):
        middle = _AXIS + _ROW * row + _ROW / 2
        name = run.name[: _LONGEST_NAME - 1] + "…" if len(run.name) > _LONGEST_NAME else run.name
        _add(root, "text", "place", x=24, y=middle).text = str(run.place)
        _add(root, "text", "name", x=36, y=middle).text = name
        _add(root, "text", "result", x=_WIDTH - 4, y=middle).text = run.result
        for it in run.stretches:
            left, width = x(it.from_ms), round(x(it.until_ms) - x(it.from_ms), 1)
            mark = SubElement(root, "g", {"class": it.kind})
            SubElement(mark, "title").text = (
                f"{race.puzzles[it.puzzle]}: {it.kind}, "
                f"{exact_face(it.from_ms)} to {exact_face(it.until_ms)}"
            )
            _add(mark, "rect", "", x=left, y=middle - _BAR / 2, width=width, height=_BAR, rx=3)
            if width >= 9:
                sign = {"solving": str(it.puzzle + 1), "accepted": "✓", "returned": "✗"}[it.kind]
                _add(mark, "text", "", x=round(left + width / 2, 1), y=middle).text = sign
    return tostring(root, encoding="unicode")


def _add(parent: Element, tag: str, style: str, **numbers: float) -> Element:
    attributes = {name: f"{value:g}" for name, value in numbers.items()}
    return SubElement(parent, tag, attributes | ({"class": style} if style else {}))
