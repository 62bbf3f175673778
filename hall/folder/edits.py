"""The commands that the edits to a folder's files amount to.

The log keeps what the files last said, and only what differs from that is proposed. So a change
made on a page lasts until that very setting is edited in a file.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from hall.folder.event_file import (
    HeatPuzzles,
    Keys,
    PlayoffSection,
    RoundSection,
    read_event_file,
)
from hall.folder.merging import aspects, merged_order, merged_parts, merged_puzzle, merged_slots
from hall.folder.proofs import Proofs
from hall.folder.puzzles import beside, puzzle_name, read_example, read_puzzles, told_as
from hall.folder.roster import Filed, read_roster
from hall.folder.tables.problems import refuse_any
from hall.folder.tables.qualifying import name_key, read_qualifying
from judge.engine.messages import Command
from judge.people.entrants import Competitor
from judge.playoff.plan import Contender
from judge.playoff.qualifying import ranked
from judge.refusal import Refusal
from judge.rounds.plan import RoundPlan
from judge.setup.lists import (
    MoveList,
    NameEvent,
    OrderLists,
    RemovePlayoff,
    SetHeat,
    SetPlayoff,
    SetRound,
)
from judge.setup.programme import SetPuzzle
from judge.setup.puzzles import ListPuzzles, PutPuzzle, Slot, slots_of
from judge.setup.settings import (
    ListedHeatSettings,
    PlayoffRules,
    PlayoffSettings,
    RoundSettings,
    Settings,
    StageSettings,
)
from judge.setup.totals import SetTotals, TotalSettings
from judge.state import State

Said = dict[str, Any]
_Settings = TypeVar("_Settings", bound=Settings)


class Proposal(NamedTuple):
    command: Command
    said: Mapping[str, Said | None]
    """What the files now say of its subjects."""
    keys: Keys = ()
    notes: Sequence[str] = ()
    """How its file was understood."""


class Edits:
    """Making one reads and checks the files, and refuses broken ones."""

    def __init__(self, folder: Path, state: State, proofs: Proofs) -> None:
        self._folder, self._state = folder, state
        self._event, self._file = event, file = read_event_file(folder)
        problems: list[Refusal] = []
        self._roster = Filed()
        try:
            self._roster = read_roster(folder, event, file, state)
        except Refusal as refusal:
            problems.append(refusal)
        self._puzzles = read_puzzles(folder, event, file, state, proofs, problems)
        refuse_any(problems)
        self.proposals = [
            Proposal(self._roster.command, {}, (), self._roster.notes),
            *self._set_up(),
        ]

    def placed(self, refusal: Refusal, proposal: Proposal) -> Refusal:
        """At the line of the setting that the cause names, or else of its table."""
        if not proposal.keys:
            return refusal
        table: Any = self._file.data
        for key in proposal.keys:
            table = table.get(key, {}) if isinstance(table, dict) else {}
        named = (keys for keys in _leaves(table) if keys[-1].rstrip("s") in refusal.cause)
        keys = *proposal.keys, *max(named, key=lambda it: len(it[-1]), default=())
        return type(refusal)(refusal.cause, *self._file.refusal("", *keys).args[1:])

    def _changed(self, subject: str, said: Said) -> bool:
        return self._state.files.get(subject) != said

    def _set_up(self) -> Iterator[Proposal]:
        event = self._event
        if self._changed("name", said := {"name": event.name}):
            yield Proposal(NameEvent(name=event.name), {"name": said})
        for puzzle in self._puzzles.values():
            yield from self._puzzle(puzzle)
        self._check_ids()
        yield from self._removals()
        for key, section in event.rounds.items():
            rules = event.team_rounds if section.teams else event.individual_rounds
            said = _given(rules, RoundSettings) | _given(section, RoundSettings)
            if self._changed(at := f"rounds.{key}", said):
                command = SetRound(round=key, settings=self._edited(RoundSettings, at, said))
                yield Proposal(command, {at: said}, ("rounds", key))
        for key, heat in event.heats.items():
            if self._changed(at := f"heats.{key}", said := _given(heat, ListedHeatSettings)):
                settings = self._edited(ListedHeatSettings, at, said)
                yield Proposal(SetHeat(heat=key, settings=settings), {at: said}, ("heats", key))
        if event.playoff:
            yield from self._playoff(event.playoff)
        for keys, listed in event.sections():
            yield from self._list(keys, listed)
        programme = self._state.programme
        rounds = self._order("rounds", [*event.rounds], [*programme.rounds])
        heats = self._order("heats", [*event.heats], [*programme.heats])
        orders = {"rounds": {"order": [*event.rounds]}, "heats": {"order": [*event.heats]}}
        kept = {"roster": {"kept": [*self._roster.kept]} if self._roster.kept else None}
        yield Proposal(OrderLists(rounds=rounds, heats=heats), orders | kept)
        if self._state.files.get("totals", {}) != (said := _given(event.totals, TotalSettings)):
            totals = SetTotals(settings=self._edited(TotalSettings, "totals", said))
            yield Proposal(totals, {"totals": said}, ("totals",))

    def _order(self, subject: str, filed: list[str], logged: list[str]) -> tuple[str, ...]:
        """One that is filed and not logged keeps a place, in case it is about to be added."""
        said: Any = self._state.files.get(subject)
        before = said["order"] if said else [key for key in logged if key in filed]
        return tuple(merged_order([key for key in before if key in logged], filed, logged))

    def _puzzle(self, puzzle: SetPuzzle) -> Iterator[Proposal]:
        subject, source = f"puzzles.{puzzle.number}", {"source": [puzzle.file, puzzle.digest]}
        before = self._state.files.get(subject, {})
        if puzzle.digest and before.get("source") == source["source"]:
            return
        if before != (said := aspects(puzzle) | source):
            if before:
                puzzle = merged_puzzle(before, puzzle, self._state.puzzles[puzzle.number])
            yield Proposal(PutPuzzle(puzzle=puzzle), {subject: said})

    def _check_ids(self) -> None:
        """A new table must not take over, by chance, what was added on the Setup page."""
        listings = dict(self._state.programme.listings())
        for keys, section in self._event.sections():
            listing, name = listings.get(at := ".".join(keys)), getattr(section, "name", None)
            new = "playoff" not in keys and at not in self._state.files
            if new and listing and name not in (None, listing.name):
                cause = f"{at} is {listing.name}, from the Setup page; give {name} another id"
                raise self._file.refusal(cause, *keys)

    def _removals(self) -> Iterator[Proposal]:
        there = {".".join(keys) for keys, _ in self._event.sections()}
        for at, _ in self._state.programme.listings():
            if at in self._state.files and at not in there and not at.startswith("playoff"):
                yield Proposal(MoveList(at=at, renumber=False), {at: None, f"{at}.puzzles": None})
        if "playoff" in self._state.files and not self._event.playoff:
            gone = (subject for subject in self._state.files if subject.startswith("playoff"))
            yield Proposal(RemovePlayoff(), dict.fromkeys(gone))

    def _edited(self, model: type[_Settings], subject: str, said: Said) -> _Settings:
        """A key that was taken out goes back to its default."""
        before = self._state.files.get(subject, {})
        if subject not in {"playoff", "totals", *dict(self._state.programme.listings())}:
            before = {}
        changed = {key: value for key, value in said.items() if before.get(key) != value}
        removed = {key: model.model_fields[key].default for key in before if key not in said}
        return model.model_validate(changed | removed)

    def _playoff(self, section: PlayoffSection) -> Iterator[Proposal]:
        own = _given(section, PlayoffRules)
        notes: list[str] = []
        if section.table:
            path = beside(self._folder, self._file, section.table, "playoff", "table")
            people = self._roster.command.competitors or self._state.competitors.values()
            table = _qualifying_table(path, section.best_rounds, [*people], notes)
            own["table"] = [it.model_dump(mode="json") for it in table]
        stages = {key: _given(it, StageSettings) for key, it in section.heats.items()}
        said = {f"playoff.heats.{key}": it for key, it in stages.items()}
        said |= {"playoff": own, "playoff.heats": {"order": [*stages]}}
        if not any(self._changed(*it) for it in said.items()):
            return
        plan = self._state.programme.playoff
        if not (plan or stages):
            raise self._file.refusal("playoff.heats is missing", "playoff")
        logged = [it.id for it in plan.stages] if plan else []
        earlier: Any = self._state.files.get("playoff.heats", {"order": logged})
        before = earlier["order"] if plan and "playoff" in self._state.files else []
        order = merged_order(before, [*stages], logged) if stages else []
        command = SetPlayoff(
            settings=self._edited(PlayoffSettings, "playoff", own)
            if plan
            else PlayoffSettings(**own),
            stages={
                key: self._edited(StageSettings, f"playoff.heats.{key}", stages[key])
                for key in stages.keys() & order
            },
            order=tuple(order) or None,
        )
        yield Proposal(command, said, ("playoff",), notes)

    def _list(self, keys: Keys, section: RoundSection | HeatPuzzles) -> Iterator[Proposal]:
        at = ".".join(keys)
        listing = dict(self._state.programme.listings()).get(at)
        picks = isinstance(section, StageSettings) and section.picked_by  # From an earlier pool.
        if "puzzles" not in section.model_fields_set and listing is None and not picks:
            raise self._file.refusal(f"{at}.puzzles is missing", *keys)
        slots, final = self._slots(keys, section), None
        if isinstance(section, RoundSection) and section.floor_final:
            final = section.floor_final.planned(self._number(section.floor_final.puzzle))
        said = {
            "slots": [it.model_dump(mode="json", exclude_defaults=True) for it in slots],
            "floor_final": final and final.model_dump(mode="json"),
        }
        before: Any = self._state.files.get(f"{at}.puzzles")
        if before == said and listing:
            return
        if listing:
            logged = slots_of(listing)
            had = [it.puzzle for it in logged if not self._state.puzzles[it.puzzle].uploaded]
            had = [it["puzzle"] for it in before["slots"]] if before else had
            slots = merged_parts(before, merged_slots(had, slots, logged), logged)
        command = ListPuzzles(at=at, slots=tuple(slots), floor_final=final)
        yield Proposal(command, {f"{at}.puzzles": said}, (*keys, "puzzles"))

    def _number(self, entry: Any) -> int:
        return self._puzzles[puzzle_name(entry)].number

    def _slots(self, keys: Keys, section: RoundSection | HeatPuzzles) -> list[Slot]:
        if isinstance(section, HeatPuzzles):
            reserves = (Slot(puzzle=self._number(it), reserve=True) for it in section.reserves)
            return [*(Slot(puzzle=self._number(it)) for it in section.puzzles), *reserves]
        self._check_points(keys, section)
        plans: Iterable[RoundPlan] = self._state.programme.rounds.values()
        logged = {text for plan in plans for _, text in plan.examples}
        return [
            Slot(
                puzzle=self._number(it),
                phase=it.phase,
                parts=it.parts,
                example=read_example(self._folder, self._file, keys, it.example, logged),
            )
            for it in section.puzzles
        ]

    def _check_points(self, keys: Keys, section: RoundSection) -> None:
        puzzles = [self._puzzles[puzzle_name(entry)] for entry in section.puzzles]
        for entry, puzzle in zip(section.puzzles, puzzles, strict=True):
            if None in puzzle.points:
                cause = f'{told_as(puzzle)} has no points; write {{ source = "...", points = 20 }}'
                raise self._file.refusal(cause, *keys, "puzzles", value=entry.source)
        # The total guards against slips in typing, so it goes by the file's own points.
        parts = (it.points or own.points for it, own in zip(section.puzzles, puzzles, strict=True))
        total = sum(points or 0 for part in parts for points in part)
        rules = self._event.team_rounds if section.teams else self._event.individual_rounds
        said = _given(rules, RoundSettings) | _given(section, RoundSettings)
        try:
            RoundSettings(**said).check_enough(sum(len(it.points) for it in puzzles))
        except Refusal as refusal:
            raise self._file.refusal(refusal.cause, *keys) from None
        if section.total not in (None, total):
            cause = f"total is {section.total}, but the puzzles' points add up to {total}"
            raise self._file.refusal(cause, *keys, "total")


def _given(section: Settings, model: type[Settings]) -> Said:
    keys = section.model_fields_set & model.model_fields.keys()
    return section.model_dump(mode="json", include=keys)


def _leaves(table: object) -> Iterator[Keys]:
    for key, value in table.items() if isinstance(table, dict) else ():
        yield (key,)
        yield from ((key, *keys) for keys in _leaves(value))


def _qualifying_table(
    path: Path, best_rounds: int | None, competitors: Sequence[Competitor], notes: list[str]
) -> tuple[Contender, ...]:
    """Its rows are matched to the roster by name. The others are absent."""
    results = read_qualifying(
        path,
        best_rounds,
        lambda note: notes.append(f"{path.name}: {note}"),
        known=[it.name for it in competitors],
    )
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
