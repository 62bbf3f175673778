"""The event as its file lists it, for the page that edits it."""

from collections.abc import Iterator
from decimal import Decimal

from display.feed import View
from hall.folder.event_file import EventFile
from hall.folder.fields import PuzzleEntry, Section
from hall.folder.playoff_section import PlayoffSection
from hall.folder.puzzles import puzzle_name
from judge.championship.playoff.advancing import drawn_lineups
from judge.championship.playoff.planning import begun
from judge.championship.state import SetPuzzle, State
from judge.playoff.heat import Heat
from judge.rounds.round import Round

_ROUND = ("name", "minutes", "teams")
_HEAT = ("name", "finishers", "minute_s", "countdown_s", "time_limit_s", "confirm_correct")
_STAGE = ("name", "best_seed", "finishers", "time_limit_s")
_PLAYOFF = (
    *("format", "qualifiers", "spread_s", "reference_place", "best_rounds", "replacement"),
    *("minute_s", "countdown_s", "confirm_correct"),
)


def outline(event: EventFile, state: State) -> View:
    people = sorted(state.competitors.items())
    return {
        "name": event.name,
        "roster": event.roster,
        "people": [
            {"number": number, "name": it.name}
            for number, it in people
            if not event.roster or number in state.listed
        ],
        "competitors": len(state.competitors),
        "teams": len(state.teams),
        "lists": list(_lists(event, state)),
        "playoff": _playoff(event.playoff, state) if event.playoff else None,
        "drawn": [
            _heading("heats", key, heat, {"name": heat.name})
            for key, heat in state.heats.items()
            if key not in state.listed_heats
        ],
    }


def _playoff(section: PlayoffSection, state: State) -> View:
    return {
        "settings": _plain(section, _PLAYOFF) | {"rungs": len(section.heats)},
        "drawn": state.playoff.draw is not None,
        "started": begun(state),
    }


def _lists(event: EventFile, state: State) -> Iterator[View]:
    logged = {puzzle.file: puzzle for puzzle in state.puzzles.values()}

    def listed(kind: str, key: str, entries: list[PuzzleEntry], settings: View) -> View:
        played = (state.rounds if kind == "rounds" else state.heats).get(key)
        puzzles = [_puzzle(it, logged.get(puzzle_name(it))) for it in entries]
        return _heading(kind, key, played, settings) | {"puzzles": puzzles}

    for key, round_ in event.rounds.items():
        rules = event.team_rounds if round_.teams else event.individual_rounds
        own = "bonus_per_minute" in round_.model_fields_set
        settings = _plain(round_, _ROUND) | {
            "starts": round_.starts and round_.starts.strftime("%Y-%m-%dT%H:%M"),
            "bonus_per_minute": (round_ if own else rules).bonus_per_minute,
        }
        yield listed("rounds", key, list(round_.puzzles), settings)
    for key, heat in event.heats.items():
        stagger = heat.stagger and _plain(heat.stagger, ("reference_place", "spread_s"))
        settings = _plain(heat, _HEAT) | {"competitors": heat.competitors, "stagger": stagger}
        yield listed("heats", key, heat.puzzles, settings)
    racing = {key for key, heat in state.heats.items() if heat.started_at is not None}
    started = {it.match.stage.id for it in drawn_lineups(state) if it.match.id in racing}
    for key, stage in event.playoff.heats.items() if event.playoff else ():
        shown = listed("playoff.heats", key, stage.puzzles, _plain(stage, _STAGE))
        yield shown | {"started": key in started}  # In a bracket it is several heats.


def _heading(kind: str, key: str, played: Round | Heat | None, settings: View) -> View:
    return {
        "at": f"{kind}.{key}",
        "kind": kind,
        "id": key,
        "set_up": played is not None,
        "started": played is not None and played.started_at is not None,
        "settings": settings,
        "puzzles": [],
    }


def _plain(section: Section, keys: tuple[str, ...]) -> View:
    values = {key: getattr(section, key) for key in keys}
    return {key: float(it) if isinstance(it, Decimal) else it for key, it in values.items()}


def _puzzle(entry: PuzzleEntry, puzzle: SetPuzzle | None) -> View:
    """One that is not in the log was typed into the file, which has not been read since."""
    return {
        "name": puzzle_name(entry),
        "is_link": entry.is_link,
        "number": puzzle and puzzle.number,
        "revision": puzzle and puzzle.revision,
        "title": puzzle.title if puzzle else entry.title or puzzle_name(entry),
        "given_title": entry.title,
        "author": entry.author,
        "genre": puzzle and puzzle.genre,
        "points": list(puzzle.points) if puzzle else entry.points or [],
        "waived": bool(puzzle and puzzle.waived),
    }
