"""What one competitor or team handed in for one round, and the record behind its marks."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum
from typing import NamedTuple

from judge.rounds.scoring import Solved
from judge.verdicts.scan import Scan


class Outcome(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    MINOR_PROPOSED = "minor_proposed"  # Counts as wrong until the director answers.
    MINOR = "minor"  # Part of the bonus may be kept.


_WORDS = {Outcome.MINOR_PROPOSED: "a possible minor mistake", Outcome.MINOR: "a minor mistake"}


class Mark(NamedTuple):
    """What an answer is given. The outcome decides the bonus."""

    outcome: Outcome
    points: Decimal | None = None
    """A typed score. With none, it follows from the puzzle's worth and its parts."""
    solved: Solved | None = None
    """Its right parts, where it has parts and is not wholly right."""
    blank: bool | None = None
    """Whether no answer was given. None where nobody was asked."""
    of: str = ""
    """What `solved` counts, where the parts are the grid's own."""

    @property
    def right(self) -> bool:
        return self.outcome is Outcome.RIGHT

    @property
    def scores(self) -> bool:
        return bool(self.right or self.solved if self.points is None else self.points)

    @property
    def gist(self) -> object:
        """What two people who mark one answer must agree on."""
        return self.right, self.points, self.solved or 0, bool(self.blank)

    def __str__(self) -> str:
        words = "blank" if self.blank else _WORDS.get(self.outcome, self.outcome.value)
        if isinstance(self.solved, tuple) and self.solved:
            words += f", but right in part {' and '.join(map(str, self.solved))}"
        elif self.solved:
            words += f", but right in {self.solved} of its parts"
        return words if self.points is None else f"{words}, with {self.points:f} points"


RIGHT, WRONG, BLANK = Mark(Outcome.RIGHT), Mark(Outcome.WRONG), Mark(Outcome.WRONG, blank=True)


class TypedScore(NamedTuple):
    """For all of a booklet's puzzles, after any costs and before any bonus."""

    points: Decimal
    all_right: bool
    by: str


class Hint(NamedTuple):
    item: int
    by: str


class EyeMarks(NamedTuple):
    """A booklet's marks, or some of them, as one person typed them."""

    marks: Mapping[int, Mark]
    by: str
    at: int
    second: bool = False
    grant: int = 0
    """The link that it was typed on. Without one, the name must tell typists apart."""

    @property
    def typist(self) -> tuple[int | str, bool]:
        """A later entry by the same typist corrects this one. Any other checks it."""
        return self.grant or self.by, self.second


@dataclass(frozen=True, slots=True)
class Decision:
    item: int
    mark: Mark
    by: str
    at: int
    seq: int
    final: bool = False
    """A rejudge, which the marking desk can neither undo nor put in doubt."""
    undone: bool = False


class Conduct(StrEnum):
    LATE = "late"  # Let in after the start, with no more time than anyone else.
    ABSENT = "absent"  # Never came, or came late and was not let in.
    LEFT = "left"  # Takes no further part. What was solved still scores.
    WARNING = "warning"
    ZERO = "zero"


class Note(NamedTuple):
    conduct: Conduct
    reason: str
    by: str
    round_ms: int


class DoubtedTime(NamedTuple):
    ms: int
    why: str


@dataclass(frozen=True, slots=True)
class Booklet:
    entrant: int
    """A competitor's number, or a team's."""
    marks: Mapping[int, Mark] = field(default_factory=dict)
    """The marks that stand, by item. An item that is missing or in doubt has none."""
    finished_ms: int | None = None
    """When "finished" was declared, in round time."""
    doubted: DoubtedTime | None = None
    """A finish time that does not count until a judge confirms it."""
    handed_ms: tuple[int, ...] = ()
    """When each phase before the last was handed in."""
    notes: Mapping[int, Note] = field(default_factory=dict)
    scans: Mapping[int, Scan] = field(default_factory=dict)
    entries: Mapping[int, EyeMarks] = field(default_factory=dict)
    decisions: tuple[Decision, ...] = ()
    """`judge.marking.settling` works the marks out from these three."""
    typed: TypedScore | None = None
    """It stands in for the marks."""
    hints: Mapping[int, Hint] = field(default_factory=dict)

    def noted(self, conduct: Conduct) -> int | None:
        """The number of a note of this kind."""
        return next((number for number, it in self.notes.items() if it.conduct is conduct), None)

    @property
    def scores_nothing(self) -> bool:
        """A right answer shows that someone who was noted absent came after all."""
        return self.zeroed or (self.absent and not any(it.scores for it in self.marks.values()))

    @property
    def absent(self) -> bool:
        return bool(self.notes and self.noted(Conduct.ABSENT))

    @property
    def zeroed(self) -> bool:
        return bool(self.notes and self.noted(Conduct.ZERO))

    @property
    def needs_marks(self) -> bool:
        """False where a note or a typed score stands in for them."""
        return not (self.absent or self.zeroed or self.typed)

    @property
    def any_right(self) -> bool:
        return bool(self.typed) or any(it.right or it.scores for it in self.marks.values())

    @property
    def handed_in(self) -> bool:
        """A note is no sign of that: an absence may be known early."""
        work = self.marks or self.scans or self.entries or self.handed_ms or self.doubted
        return bool(work or self.typed or self.hints) or self.finished_ms is not None

    @property
    def used(self) -> bool:
        """False again once all that was said of it has been undone."""
        return self.handed_in or bool(self.notes)

    def outcome(self, item: int) -> Outcome | None:
        return self.marks[item].outcome if item in self.marks else None
