"""A round's plan, from its table in `event.toml`."""

from collections.abc import Mapping
from pathlib import Path

from hall.folder.event_file import EventFile, RoundSection
from hall.folder.puzzles import beside, puzzle_name, told_as
from hall.folder.settings_file import SettingsFile
from judge.championship.state import SetPuzzle, State
from judge.files.text import read_text
from judge.puzzles import formats
from judge.puzzles.formats import toml_file
from judge.rounds.plan import BonusRules, FloorFinal, Item, RoundPlan

_MINUTE_MS = 60_000


def round_plan(
    folder: Path,
    event: EventFile,
    file: SettingsFile,
    key: str,
    puzzles: Mapping[str, SetPuzzle],
    state: State,
) -> RoundPlan:
    section = event.rounds[key]
    defaults = event.team_rounds if section.teams else event.individual_rounds
    rules = defaults.model_copy(
        update={k: v for k, v in section if k in section.model_fields_set and hasattr(defaults, k)}
    )
    logged = {text for it in state.rounds.values() for _, text in it.plan.examples}
    examples = [
        (puzzles[puzzle_name(entry)].number, _example(folder, file, key, entry.example, logged))
        for entry in section.puzzles
        if entry.example
    ]
    final = section.floor_final
    return RoundPlan(
        id=key,
        name=section.name,
        starts=section.starts.strftime("%Y-%m-%d %H:%M") if section.starts else "",
        length_ms=int(section.minutes * _MINUTE_MS),
        teams=section.teams,
        items=_items(file, key, section, puzzles),
        bonus=BonusRules(
            per_minute=rules.bonus_per_minute,
            minor_share=rules.minor_share,
            minor_puzzles=rules.minor_puzzles,
            rounding=rules.rounding,
        ),
        leave_ms=int(rules.leave_minutes * _MINUTE_MS),
        query_ms=int(rules.query_minutes * _MINUTE_MS),
        doubt_share=rules.doubt_share,
        late_tap_ms=int(rules.late_tap_s * 1000),
        outage_ms=int(rules.outage_s * 1000),
        second_entry=rules.second_entry,
        examples=tuple(examples),
        floor_final=FloorFinal(
            puzzle=puzzles[puzzle_name(final.puzzle)].number,
            bonuses=tuple(final.bonuses),
            first_session=final.first_session,
            length_ms=int(final.minutes * _MINUTE_MS),
        )
        if final
        else None,
    )


def _items(
    file: SettingsFile, key: str, section: RoundSection, puzzles: Mapping[str, SetPuzzle]
) -> tuple[Item, ...]:
    items: list[Item] = []
    for entry in section.puzzles:
        puzzle = puzzles[puzzle_name(entry)]
        phase = entry.phase or (items[-1].phase if items else 1)
        last = items[-1].phase if items else 0
        if phase not in (last, last + 1):
            cause = "phases are numbered from 1, in the order of the puzzles"
            raise file.refusal(cause, "rounds", key, "puzzles", value=entry.source)
        for part, points in enumerate(puzzle.points):
            if points is None:
                cause = f'{told_as(puzzle)} has no points; write {{ source = "...", points = 20 }}'
                raise file.refusal(cause, "rounds", key, "puzzles", value=entry.source)
            items.append(Item(puzzle=puzzle.number, part=part, points=points, phase=phase))
    total = sum(item.points for item in items)
    if section.total not in (None, total):
        cause = f"total is {section.total}, but the puzzles' points add up to {total}"
        raise file.refusal(cause, "rounds", key, "total")
    return tuple(items)


def _example(folder: Path, file: SettingsFile, key: str, name: str, logged: set[str]) -> str:
    keys = ("rounds", key, "puzzles")
    path = beside(folder, file, name, *keys)
    text = read_text(path, formats.LARGEST_FILE)
    if text in logged:  # It was checked when it went in.
        return text
    board = formats.load(path)
    if not board.answer:
        raise file.refusal(f"the example {name} does not hold its answer", *keys, value=name)
    if faults := board.puzzle.check(board.answer):
        raise file.refusal(f"the example {name} is wrongly solved: {faults[0]}", *keys, value=name)
    return toml_file.dumps(board) if "picture" in text else text
