"""What each event changed. Undo and previews both work by putting the old values back.

The state's classes are frozen and its tables are read-only mappings, so only an `Edit` can write.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar, TypeVarTuple, cast

from judge.engine.actors import Actor
from judge.engine.messages import Event, Record

_Key = TypeVar("_Key", bound=Hashable)
_Value = TypeVar("_Value")
_Args = TypeVarTuple("_Args")
_ABSENT = object()


class Change(NamedTuple):
    """To a field of an object, or to a key of a table."""

    target: Any
    key: Any
    before: Any
    after: Any
    place: int = -1
    """Where a dropped key stood."""

    @property
    def added(self) -> bool:
        return self.before is _ABSENT


def _read(target: Any, key: Any) -> Any:
    return target.get(key, _ABSENT) if isinstance(target, dict) else getattr(target, key)


def _write(target: Any, key: Any, value: Any, place: int) -> Change:
    before, stood = _read(target, key), -1
    if not isinstance(target, dict):
        object.__setattr__(target, key, value)
    elif value is _ABSENT:
        if before is not _ABSENT:
            stood = len(target) - 1 if key == next(reversed(target)) else list(target).index(key)
            del target[key]
    else:
        later = list(target)[place:] if place >= 0 and before is _ABSENT else ()
        target[key] = value
        for each in later:
            target[each] = target.pop(each)
    return Change(target, key, before, value, stood)


@dataclass(frozen=True, slots=True, eq=False)
class Step:
    """A line of History, with what is needed to undo it."""

    id: str
    """Counted within its kind, since a gap in shared numbers would betray a secret event."""
    seq: int
    at: int
    actor: Actor
    told: str
    event: Event
    changes: list[Change] = field(default_factory=list)
    derived: list[tuple[Callable[..., None], tuple[Any, ...]]] = field(default_factory=list)
    times: int = 1
    """A run of like events that cannot be undone shares one line."""
    undone: "Step | None" = None
    """The step that took it back."""

    def overwritten(self) -> bool:
        """Whether anything that it changed has been changed again."""
        last = {(id(it.target), it.key): it for it in self.changes}
        return any(_read(it.target, it.key) is not it.after for it in last.values())

    def before(self, target: object, key: Hashable) -> Any:
        """The value that it replaced, or None if it did not touch this."""
        return next(
            (it.before for it in self.changes if it.target is target and it.key == key), None
        )


@dataclass(slots=True, eq=False)
class Journal:
    steps: Mapping[int, Step] = field(default_factory=dict)
    """By their events' numbers."""
    named: Mapping[str, Step] = field(default_factory=dict)
    """Those that can be undone, by their ids."""
    counts: Mapping[str, int] = field(default_factory=dict)
    writers: Mapping[tuple[int, Hashable], Step] = field(default_factory=dict)
    pending: list[Change] | None = None
    """All that has changed in the transaction that is open."""

    def latest(self) -> Iterator[Step]:
        return reversed(cast("dict[int, Step]", self.steps).values())

    def of_kind(self, kind: str) -> Iterator[Step]:
        """Of a kind that can be undone, oldest first."""
        return (self.named[f"{kind}-{n}"] for n in range(1, self.counts.get(kind, 0) + 1))

    def writer(self, target: object, key: Hashable) -> Step | None:
        """The last undoable step that set this field or key, and still stands."""
        return self.writers.get((id(target), key))

    def undoing(self, target: object, key: Hashable) -> str | None:
        """What a page names to take that step back."""
        step = self.writer(target, key)
        return step.id if step else None

    @contextmanager
    def transaction(self, *, keep: bool = True) -> Iterator[list[Change]]:
        """The block's changes are all taken back if it raises, or if they are not to be kept."""
        outer, kept = self.pending, False
        changes = self.pending = list[Change]()
        try:
            yield changes
            kept = keep
        finally:
            self.pending = outer
            if not kept:
                for it in reversed(changes):
                    _write(it.target, it.key, it.before, it.place)
            elif outer is not None:
                outer += changes


class Edit:
    """Changes the state for one event."""

    __slots__ = ("_journal", "_noting", "_record", "_step", "actor", "at", "seq")

    def __init__(self, journal: Journal, record: Record, step: Step | None = None) -> None:
        self._journal, self._record, self._step = journal, record, step
        self.seq, self.at, self.actor, _ = record
        # Most of a long log can never be taken back, and folds faster for noting nothing.
        self._noting = step is not None or journal.pending is not None

    @property
    def lasting(self) -> "Edit":
        """For changes that outlive an undo, such as a number that has been given out."""
        return Edit(self._journal, self._record) if self._step else self

    def within(self, step: Step | None) -> "Edit":
        """For changes that go with an earlier event of the same command, and its undo."""
        return Edit(self._journal, self._record, step)

    def set(self, target: object, /, **fields: object) -> None:
        write = self._change if self._noting else object.__setattr__
        for name, value in fields.items():
            write(target, name, value)

    def put(self, table: Mapping[_Key, _Value], key: _Key, value: _Value) -> None:
        if self._noting:
            self._change(table, key, value)
        else:
            cast("dict[_Key, _Value]", table)[key] = value

    def drop(self, table: Mapping[_Key, Any], key: _Key) -> None:
        if self._noting or key in table:
            self._change(table, key, _ABSENT)

    def derive(self, update: Callable[["Edit", *_Args], None], *args: *_Args) -> None:
        """Work out what follows from the changes: now, and again after an undo."""
        update(self.lasting, *args)
        if self._step:
            self._step.derived.append((update, args))

    def revert(self, step: Step) -> None:
        for it in reversed(step.changes):
            self._change(it.target, it.key, it.before, it.place)
        for update, args in step.derived:
            update(self, *args)

    def _change(self, target: object, key: Hashable, value: object, place: int = -1) -> None:
        changes = [_write(target, key, value, place)]
        if self._step:
            changes.append(_write(self._journal.writers, (id(target), key), self._step, -1))
            self._step.changes.extend(changes)
        if self._journal.pending is not None:
            self._journal.pending += changes
