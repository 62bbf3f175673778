"""The director's view of the play-off: qualifying, the draw and how it would change, the heats."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from typing_extensions import TypedDict

from judge.engine.clock import Phase, exact_face
from judge.playoff.draw import Seeding
from judge.playoff.lineups import Lineup, lineups, ranking
from judge.playoff.picking import picks_due
from judge.playoff.plan import Format, Match, matches, short_of_puzzles
from judge.playoff.qualifying import begun, seeding, warnings, workings
from judge.playoff.wording import decides
from judge.playoff.written import name_of_turn
from judge.state import State

_NEXT_IN_LINE = 5


class Finalist(TypedDict):
    competitor: int
    name: str


class Ranked(Finalist):
    place: int


class Qualifier(TypedDict):
    rank: int
    name: str
    competitor: int | None
    points: str
    working: str
    """How they came about, where that is more than a sum of rounds."""
    seed: int | None
    withdrawn: bool
    undo: str | None


class DrawnLane(TypedDict):
    desk: int
    name: str
    start: str
    place: int | None


class LineupJson(TypedDict):
    id: str
    name: str
    phase: Phase | None
    opened: bool
    complete: bool
    upset: bool
    lanes: list[DrawnLane]
    turn: str
    """The name of its round, if that is played side by side."""
    puzzles: list[str]
    decides: str


class Offered(TypedDict):
    puzzle: int
    title: str


class DuePick(TypedDict):
    turn: str
    name: str
    picker: str
    left: list[Offered]


class MadePick(TypedDict):
    name: str
    title: str
    undo: str | None


class Playoff(TypedDict):
    format: Format
    drawn: bool
    begun: bool
    outdated: bool
    drawable: bool
    warnings: list[str]
    changes: list[str]
    ties: list[list[Finalist]]
    table: list[Qualifier]
    heats: list[LineupJson]
    ranking: list[Ranked]
    picks: list[DuePick]
    picked: list[MadePick]


class NoPlayoff(TypedDict):
    format: None
    listed: list[str]
    """The heats that have a field of their own, and so need no draw."""
    empty: list[str]
    """The play-off's heats that have too few puzzles."""


def playoff_view(state: State, now: int) -> Playoff | NoPlayoff:
    plan, draw = state.playoff.plan, state.playoff.draw
    if plan is None:
        unready = state.programme.playoff
        short = short_of_puzzles(unready) if unready else {}
        listed = {key: it.name for key, it in state.heats.items()}
        listed |= {key: it.name for key, it in state.programme.heats.items()}
        empty = [
            it.name + f" (needs {short[it.id]})" * (short[it.id] > 1)
            for it in (unready.stages if unready else ())
            if it.id in short
        ]
        return {"format": None, "listed": [*listed.values()], "empty": empty}
    seeded, drawn, started = seeding(state), state.playoff.lineups(state.heats), begun(state)
    proposed = lineups(plan, seeded.draw, {}) if seeded.draw else []
    outdated = bool(draw and (seeded.ties or seeded.draw != draw))
    before = lineups(plan, draw, {}) if draw and outdated else []
    return {
        "format": plan.format,
        "drawn": draw is not None,
        "begun": started,
        "outdated": outdated,
        "drawable": bool(seeded.draw and not seeded.ties and not started),
        "warnings": [] if started else warnings(state, seeded, now),
        "changes": list(_changes(state, before, proposed)) if outdated else [],
        "ties": [[_person(state, it) for it in tie] for tie in seeded.ties if not started],
        "table": list(_table(state, seeded, plan.qualifiers)),
        "heats": [_heat(state, it, matches(plan)) for it in drawn or proposed if not it.bye],
        "ranking": [{**_person(state, n), "place": place} for n, place in ranking(drawn).items()],
        "picks": [
            {
                "turn": it.turn,
                "name": it.name,
                "picker": state.name_of(it.picker),
                "left": [{"puzzle": n, "title": state.puzzles[n].title} for n in it.left],
            }
            for it in picks_due(state)
        ],
        "picked": _picked(state, drawn),
    }


def _picked(state: State, drawn: list[Lineup]) -> list[MadePick]:
    heats = [(it, state.heats.get(it.match.id)) for it in drawn]
    started = {it.match.turn for it, heat in heats if heat and heat.started_at is not None}
    turns = {it.match.turn: it for it in drawn if it.match.stage.picked_by and it.puzzles}
    return [
        {
            "name": name_of_turn(it.match),
            "title": state.puzzles[it.puzzles[0]].title,
            "undo": None if key in started else state.journal.undoing(state.playoff.picks, key),
        }
        for key, it in turns.items()
    ]


def _person(state: State, number: int) -> Finalist:
    return {"competitor": number, "name": state.name_of(number)}


def _table(state: State, seeded: Seeding, places: int) -> Iterator[Qualifier]:
    seats = seeded.draw.seats if seeded.draw else ()
    seeds = {it.competitor: n for n, it in enumerate(seats, 1) if it.competitor}
    left = places + _NEXT_IN_LINE
    shown = seeded.table[: left + len(state.playoff.withdrawn)]
    said = workings(state, {it.competitor for it in shown})
    for row in seeded.table:
        withdrawn = row.competitor in state.playoff.withdrawn
        if left > 0 or withdrawn:
            yield {
                "rank": row.rank,
                "name": row.name,
                "competitor": row.competitor,
                "points": _points(row.points),
                "working": said.get(row.competitor or 0, ""),
                "seed": seeds.get(row.competitor or 0),
                "withdrawn": withdrawn,
                "undo": state.journal.undoing(state.playoff.withdrawn, row.competitor),
            }
        left -= row.competitor is not None and not withdrawn


def _points(points: Decimal) -> str:
    return f"{points.normalize():f}"


def _heat(state: State, lineup: Lineup, every: Sequence[Match]) -> LineupJson:
    heat = state.heats.get(lineup.match.id)
    places = lineup.places or {}
    # A heat that has started keeps its lanes, whatever has been corrected since.
    entrants = heat.entrants if heat else lineup.entrants
    awaited = heat.awaited if heat else lineup.awaited
    desks = [(it.desk, state.name_of(it.competitor), it.start_ms, it.competitor) for it in entrants]
    waiting = [(it.desk, it.holder, it.start_ms, 0) for it in awaited]
    return {
        "id": lineup.match.id,
        "name": lineup.match.name,
        "phase": heat.phase if heat else None,
        "opened": bool(heat and heat.opened),
        "complete": not awaited and not lineup.decided,
        "turn": name_of_turn(lineup.match) if lineup.match.stage.side_by_side else "",
        "puzzles": [state.puzzles[it].title for it in (heat or lineup).puzzles],
        "decides": decides(lineup.match, every),
        "upset": entrants != lineup.entrants,
        "lanes": [
            {
                "desk": desk,
                "name": name,
                "start": "" if ms is None else exact_face(ms),
                "place": places.get(number),
            }
            for desk, name, ms, number in sorted([*desks, *waiting], key=lambda it: it[0])
        ],
    }


def _changes(state: State, before: list[Lineup], after: list[Lineup]) -> Iterator[str]:
    old, new = _lots(state, before), _lots(state, after)
    for key, (name, was) in old.items():
        if key not in new:
            yield f"{name} no longer plays."
        elif new[key][1] != was:
            yield f"{name}: {new[key][1]}, in place of {was}."
    yield from (f"{name} now plays: {lot}." for key, (name, lot) in new.items() if key not in old)


def _lots(state: State, played: list[Lineup]) -> dict[int | str, tuple[str, str]]:
    lots: dict[int | str, tuple[str, str]] = {}
    for lineup in played:
        heat = lineup.match.name
        for it in lineup.entrants:
            lot = f"{heat}, desk {it.desk}, at {exact_face(it.start_ms)}"
            lots[it.competitor] = state.name_of(it.competitor), lot
        for place in lineup.awaited:
            if place.start_ms is not None:
                lot = f"{heat} at {exact_face(place.start_ms)}"
                lots[place.holder] = f"The {place.holder[0].lower()}{place.holder[1:]}", lot
    return lots
