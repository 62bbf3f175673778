"""A round as it stands, and what commands about it have in common."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

from judge.engine.actors import Actor, Role
from judge.engine.clock import Ended, Ending, Phase, Timed, Timing
from judge.engine.journal import Edit
from judge.engine.messages import Event, Message, Model, Number, Text
from judge.refusal import Refusal
from judge.rounds.booklet import WRONG, Booklet, Mark
from judge.rounds.floor import Floor
from judge.rounds.plan import RoundPlan
from judge.verdicts.findings import Written

if TYPE_CHECKING:
    from judge.state import State


class Ruling(StrEnum):
    """What the director has decided about a faulty puzzle, for everyone at once."""

    VOID = "void"  # Nobody gets its points, and the bonus does without it.
    CREDITED = "credited"  # Everybody who sat the round gets them.


class Attention(NamedTuple):
    """How many crops with known answers a judge was shown, and confirmed though they were wrong."""

    checks: int = 0
    missed: int = 0


class Agreement(Model):
    """A complete answer that many sheets share, and that does not pass."""

    id: str
    """A digest of the answer."""
    answer: Written
    scans: tuple[int, ...]


class Survey(NamedTuple):
    """What came of comparing a puzzle's sheets with each other."""

    basis: str = ""
    found: tuple[Agreement, ...] = ()
    stops: bool = False
    """Whether they are against an answer key, which may be wrong."""


@dataclass(frozen=True)
class Round(Timed):
    plan: RoundPlan
    booklets: Mapping[int, Booklet] = field(default_factory=dict)
    rulings: Mapping[int, Ruling] = field(default_factory=dict)
    finalised: bool = False
    returned_at: int | None = None
    """When the booklets went back, which starts the time for queries."""
    floor: Floor = field(default_factory=Floor)
    silent: Mapping[int, int | None] = field(default_factory=dict)
    """Since when proctors' phones are out of touch, by grant. None for one that is given up on."""
    distrusted: Mapping[int, bool] = field(default_factory=dict)
    """The puzzles on which the scanner's verdicts do not count."""
    attention: Mapping[Actor, Attention] = field(default_factory=dict)
    surveys: Mapping[int, Survey] = field(default_factory=dict)
    """By puzzle."""
    upheld: Mapping[tuple[int, str], bool] = field(default_factory=dict)
    """By puzzle and agreement, where the director has said that the many are wrong."""
    held: Mapping[int, frozenset[int]] = field(default_factory=dict)
    """By puzzle, the scans that agree against its key, and so get no zero."""
    accepted: Mapping[int, int] = field(default_factory=dict)
    """By item, the last event that accepted an answer which breaks the puzzle's rules."""
    disqualified: Mapping[int, str] = field(default_factory=dict, compare=False, repr=False)
    """The event's own table, since they hold no place in the order of finishing."""

    @property
    def address(self) -> dict[str, str]:
        return {"round": self.plan.id}

    @property
    def timing(self) -> Timing:
        return Timing(self.plan.name, self.plan.length_ms, 0, self.plan.outage_ms)

    @property
    def length_ms(self) -> int:
        return self.plan.length_ms + self.extra_ms

    @property
    def phases(self) -> int:
        return len({item.phase for item in self.plan.items})

    @property
    def sat(self) -> bool:
        """With the hall clock or without."""
        handed_in = (it.handed_in for it in self.booklets.values())
        return self.started_at is not None or self.finalised or any(handed_in)

    @property
    def over(self) -> bool:
        """A round that was timed by another clock never ends here, but is finalised."""
        return self.ended_at is not None or self.finalised

    @property
    def marked_items(self) -> list[int]:
        """Those that were neither voided nor credited."""
        return [it for it in range(1, len(self.plan.items) + 1) if it not in self.rulings]

    @property
    def deadline(self) -> int | None:
        """When it will end by itself, as things stand."""
        running = self.phase is Phase.RUNNING and not self.outage
        return self.shown_at(self.length_ms) if running else None

    def round_ms(self, at: int) -> int:
        """The time played by a moment. It stands still at the end."""
        return min(self.played_ms(min(at, self.ended_at or at)), self.length_ms)

    def booklet(self, entrant: int) -> Booklet:
        """A blank one, if nothing is known of it yet."""
        return self.booklets.get(entrant) or Booklet(entrant)

    def open_booklet(self, edit: Edit, entrant: int) -> Booklet:
        """For an event that is about to change it."""
        if entrant not in self.booklets:
            edit.lasting.put(self.booklets, entrant, Booklet(entrant))
        return self.booklets[entrant]

    def earned(self, booklet: Booklet, item: int) -> Decimal:
        return Decimal(0 if booklet.scores_nothing else self.gross(booklet, item))

    def gross(self, booklet: Booklet, item: int) -> Decimal | int:
        """What its mark or ruling earns, before any cost."""
        plan, ruling, mark = self.plan, self.rulings.get(item), booklet.marks.get(item, WRONG)
        if not ruling and mark.points is not None:
            return mark.points
        if (group := plan.groups.get(item)) and (parts := plan.items[group[0] - 1].parts):
            if item not in (right := self.right_of(booklet, group)):
                return 0
            before = right.index(item)
            last = before + 1 == len(group)
            return plan.worth_of(group) - parts.earn(before) if last else parts.steps[before]
        if ruling:
            return plan.items[item - 1].points * (ruling is Ruling.CREDITED)
        if mark.right:
            return plan.items[item - 1].points * self.has_the_rest(booklet, item)
        return plan.counted[item].earn(mark.solved) if mark.solved and item in plan.counted else 0

    def right_of(self, booklet: Booklet, items: Iterable[int]) -> list[int]:
        """With those that were credited, and without those that were voided."""
        return [
            it
            for it in items
            if self.rulings.get(it) is Ruling.CREDITED
            or (it not in self.rulings and booklet.marks.get(it, WRONG).right)
        ]

    def says_enough(self, item: int, mark: Mark) -> bool:
        """Whether the item can be scored by it, with no guess at its parts or at a penalty."""
        if mark.right or mark.blank or mark.points is not None:
            return True
        parts = self.plan.counted.get(item)
        if parts and (mark.solved is None or not parts.fits(mark.solved)):
            return False
        if parts and mark.of not in ("", parts.of):
            return False
        return not self.plan.costs.for_wrong or mark.blank is not None or bool(mark.solved)

    def has_the_rest(self, booklet: Booklet, item: int) -> bool:
        """Whether the grids that are joined to this one are right, or were ruled on."""
        others = self.plan.joined.get(item, ())
        return all(it in self.rulings or booklet.marks.get(it, WRONG).right for it in others)

    def check_item(self, item: int) -> None:
        if not 1 <= item <= len(self.plan.items):
            raise Refusal(f"{self.plan.name} has no puzzle {item}")

    def check_start(self, state: State) -> None:
        if self.finalised:
            raise Refusal(f"{self.plan.name} is finalised")
        for other in state.rounds.values():
            other.require(Phase.READY, Phase.ENDED)
        state.check_cuts_made(self)

    def check_unstart(self, state: State) -> None:
        for it in self.booklets.values():
            if it.handed_in:
                raise Refusal(f"{state.name_of(it.entrant)} has handed in work for this round")

    def check_reopen(self, state: State) -> None:
        if self.finalised or any(it.marks or it.typed for it in self.booklets.values()):
            raise Refusal(f"the marking of {self.plan.name} has begun")
        self.check_start(state)


def rounds_due(state: State, now: int) -> list[Event]:
    return [
        Ended(round=key, ending=Ending.TIME_LIMIT, ended_at=at)
        for key, round_ in state.rounds.items()
        if (at := round_.deadline) is not None and at <= now
    ]


class OnRound(Message):
    round: Text

    def round_name(self, state: State) -> str:
        return state.round(self.round).plan.name


class OnBooklet(OnRound):
    entrant: Number
    """A competitor's number, or in a team round a team's."""

    def authorise(self, state: State, actor: Actor) -> None:
        round_ = state.round(self.round)
        entrant = state.entrants(round_).get(self.entrant)
        if entrant is None:
            kind = "team" if round_.plan.teams else "competitor"
            raise Refusal(f"{round_.plan.name} has no {kind} {self.entrant}")
        actor.check_covers(entrant.desk)

    def alters_the_final(self, state: State) -> bool:
        return state.round(self.round).finalised

    def subject(self, state: State, actor: Actor) -> tuple[Round, Booklet, str]:
        """The round, the booklet so far, and the entrant's name."""
        round_ = state.round(self.round)
        if round_.finalised and actor.role is not Role.DIRECTOR:
            raise Refusal(f"{round_.plan.name} is finalised, so only the director can change it")
        return round_, round_.booklet(self.entrant), state.name_of(self.entrant)

    def opened(self, state: State, edit: Edit) -> Booklet:
        return state.rounds[self.round].open_booklet(edit, self.entrant)

    def whose(self, state: State) -> str:
        return f"{state.name_of(self.entrant)}, {self.round_name(state)}"
