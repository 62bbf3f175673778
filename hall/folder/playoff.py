"""The play-off that an event's files ask for."""

from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path

from hall.folder.playoff_section import PlayoffSection
from hall.folder.puzzles import beside, puzzle_name
from hall.folder.settings_file import SettingsFile
from hall.folder.tables.qualifying import name_key, read_qualifying
from judge.championship.state import SetPuzzle
from judge.people.competitor import Competitor
from judge.playoff.plan import Contender, PlayoffPlan, Stage
from judge.playoff.qualifying import ranked
from judge.refusal import Refusal


def playoff_plan(
    folder: Path,
    file: SettingsFile,
    section: PlayoffSection,
    puzzles: Mapping[str, SetPuzzle],
    competitors: Iterable[Competitor],
) -> PlayoffPlan:
    table = None
    if section.table:
        path = beside(folder, file, section.table, "playoff", "table")
        table = _table(path, section.best_rounds, competitors)
    return PlayoffPlan(
        format=section.format,
        qualifiers=section.qualifiers,
        spread_s=section.spread_s,
        reference_place=section.reference_place,
        replacement=section.replacement,
        best_rounds=section.best_rounds,
        table=table,
        stages=tuple(
            Stage(
                id=key,
                name=stage.name,
                settings=section.ending(stage.finishers, stage.time_limit_s),
                puzzles=tuple(puzzles[puzzle_name(it)].number for it in stage.puzzles),
                reserves=tuple(puzzles[puzzle_name(it)].number for it in stage.reserves),
                best_seed=stage.best_seed,
            )
            for key, stage in section.heats.items()
        ),
    )


def _table(
    path: Path, best_rounds: int | None, competitors: Iterable[Competitor]
) -> tuple[Contender, ...]:
    """Its rows are matched to the roster by name. The others are absent."""
    results = read_qualifying(path, best_rounds)
    numbers: dict[str, list[int]] = {}
    for competitor in competitors:
        numbers.setdefault(name_key(competitor.name), []).append(competitor.number)
    times = Counter(name_key(it.name) for it in results)
    matched = []
    for result in results:
        found = numbers.get(name_key(result.name), [])
        if found and (len(found) > 1 or times[name_key(result.name)] > 1):
            cause = f"{result.name} is twice here or on the roster; make the names differ in both"
            raise Refusal(cause, str(path))
        matched.append(result._replace(competitor=found[0] if found else None))
    return ranked(matched)
