"""Settings as organisers state them, on the Setup page or in `event.toml`, and the plans they give.

A command carries only those that it changes.
"""

from datetime import datetime
from decimal import Decimal
from typing import Annotated, Any, Self, TypeVar

from pydantic import Field, StringConstraints

from judge.engine.messages import Model
from judge.playoff.pairings import MOST_QUALIFIERS as MOST_QUALIFIERS
from judge.playoff.pairings import Pairing
from judge.playoff.plan import (
    Contender,
    Format,
    HeatSettings,
    Picker,
    PlayoffPlan,
    Replacement,
    Stage,
)
from judge.refusal import Refusal
from judge.rounds.plan import FloorFinal, RoundPlan
from judge.rounds.scoring import BonusRules, Condition, Costs, OrderBonus, Rounding, SecondBonus
from judge.rounds.scoring import Worth as Worth

Name = Annotated[str, StringConstraints(min_length=1, max_length=200, strip_whitespace=True)]
Id = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_-]{1,40}$")]
StageId = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_-]{1,36}$")]
Count = Annotated[int, Field(ge=1, le=65_535, strict=True)]
Seconds = Annotated[Decimal, Field(ge=0, le=86_400, decimal_places=3)]
Spread = Annotated[int, Field(ge=0, le=86_400, strict=True)]
Points = Annotated[Decimal, Field(max_digits=20)]
Rate = Annotated[Decimal, Field(ge=0, le=999_999, decimal_places=6)]
Minutes = Annotated[Decimal, Field(ge=0, le=10_080, decimal_places=3)]
Share = Annotated[Decimal, Field(ge=0, le=1, decimal_places=6)]

_MINUTE_MS = 60_000
_BONUSES = "", "second_", "order_"  # What the settings of their conditions start with.
_Value = TypeVar("_Value")


class Settings(Model):
    def onto(self, old: Self) -> Self:
        return old.model_copy(update={key: getattr(self, key) for key in self.model_fields_set})


def _given(value: _Value | None, name: str) -> _Value:
    if value is None:
        raise Refusal(f"{name} is missing")
    return value


def _in(unit_ms: int, ms: int) -> Decimal:
    return Decimal(ms) / unit_ms


class RoundRules(Settings):
    """What a file may set once for all individual rounds, or for all team rounds."""

    bonus_per_minute: Worth = 0
    minor_share: Share = Decimal(0)
    minor_puzzles: Worth = 0
    enough_right: Worth = 0
    rounding: Rounding = "none"
    bonus_per_second: Rate = Decimal(0)
    second_minor_share: Share = Decimal(0)
    second_minor_puzzles: Worth = 0
    second_enough_right: Worth = 0
    second_rounding: Rounding = "none"
    bonus_by_order: tuple[Worth, ...] = Field(default=(), max_length=100)
    order_minor_share: Share = Decimal(0)
    order_minor_puzzles: Worth = 0
    order_enough_right: Worth = 0
    order_rounding: Rounding = "none"
    wrong_points: Rate = Decimal(0)
    wrong_share: Share = Decimal(0)
    hint_share: Share = Decimal(0)
    below_zero: bool = False
    leave_minutes: Minutes = Decimal(0)
    query_minutes: Minutes = Decimal(0)
    second_entry: bool = False
    doubt_share: Share = Decimal("0.4")
    late_tap_s: Seconds = Decimal(60)
    outage_s: Seconds = Decimal(60)

    def check_enough(self, puzzles: int) -> None:
        for key in (f"{prefix}enough_right" for prefix in _BONUSES):
            if 0 < puzzles < getattr(self, key):
                raise Refusal(f"{key} is {getattr(self, key)}, but the round has only {puzzles}")


class RoundSettings(RoundRules):
    name: Name | None = None
    starts: datetime | None = None
    minutes: Minutes | None = Field(default=None, gt=0)
    teams: bool = False

    @classmethod
    def of(cls, plan: RoundPlan) -> Self:
        return cls(
            name=plan.name,
            starts=datetime.fromisoformat(plan.starts) if plan.starts else None,
            minutes=_in(_MINUTE_MS, plan.length_ms),
            teams=plan.teams,
            bonus_per_minute=plan.bonus.per_minute,
            bonus_per_second=plan.second_bonus.per_second,
            bonus_by_order=plan.order_bonus.by_order,
            **{
                prefix + key: getattr(rule, key)
                for prefix, rule in zip(_BONUSES, plan.conditions, strict=True)
                for key in Condition.model_fields
            },
            **dict(plan.costs),
            leave_minutes=_in(_MINUTE_MS, plan.leave_ms),
            query_minutes=_in(_MINUTE_MS, plan.query_ms),
            second_entry=plan.second_entry,
            doubt_share=plan.doubt_share,
            late_tap_s=_in(1000, plan.late_tap_ms),
            outage_s=_in(1000, plan.outage_ms),
        )

    def planned(self) -> dict[str, Any]:
        """The fields of a `RoundPlan`."""
        minute, second, order = (
            {key: getattr(self, prefix + key) for key in Condition.model_fields}
            for prefix in _BONUSES
        )
        if [*self.bonus_by_order] != sorted(self.bonus_by_order, reverse=True):
            raise Refusal("bonus_by_order must not rise, or finishing later would earn more")
        return {
            "name": _given(self.name, "name"),
            "starts": self.starts.strftime("%Y-%m-%d %H:%M") if self.starts else "",
            "length_ms": int(_given(self.minutes, "minutes") * _MINUTE_MS),
            "teams": self.teams,
            "bonus": BonusRules(per_minute=self.bonus_per_minute, **minute),
            "second_bonus": SecondBonus(per_second=self.bonus_per_second, **second),
            "order_bonus": OrderBonus(by_order=self.bonus_by_order, **order),
            "costs": Costs(**self.model_dump(include=set(Costs.model_fields))),
            "leave_ms": int(self.leave_minutes * _MINUTE_MS),
            "query_ms": int(self.query_minutes * _MINUTE_MS),
            "second_entry": self.second_entry,
            "doubt_share": self.doubt_share,
            "late_tap_ms": int(self.late_tap_s * 1000),
            "outage_ms": int(self.outage_s * 1000),
        }


class FinalSettings(Model):
    """Of the team final."""

    minutes: Minutes = Field(gt=0)
    bonuses: tuple[Worth, ...] = Field(min_length=1, max_length=100)
    first_session: Worth = 0

    def planned(self, puzzle: int) -> FloorFinal:
        if self.first_session > len(self.bonuses):
            raise Refusal("first_session is more than the number of bonuses")
        length_ms = int(self.minutes * _MINUTE_MS)
        return FloorFinal(
            puzzle=puzzle,
            bonuses=self.bonuses,
            first_session=self.first_session,
            length_ms=length_ms,
        )


class HeatRules(Settings):
    """What a listed heat sets for itself, and a play-off for all of its heats."""

    minute_s: Seconds = Field(default=Decimal(60), gt=0)
    countdown_s: Seconds = Decimal(10)
    late_tap_s: Seconds = Decimal(5)
    outage_s: Seconds = Decimal(60)
    confirm_correct: bool = False

    def ending(self, finishers: int, time_limit_s: Decimal | None) -> HeatSettings:
        return HeatSettings(
            finishers=finishers,
            minute_ms=int(self.minute_s * 1000),
            countdown_ms=int(self.countdown_s * 1000),
            late_tap_ms=int(self.late_tap_s * 1000),
            outage_ms=int(self.outage_s * 1000),
            time_limit_ms=int(time_limit_s * 1000) if time_limit_s else None,
            confirm_correct=self.confirm_correct,
        )


def _rules_of(it: HeatSettings) -> dict[str, Any]:
    times = ("minute", "countdown", "late_tap", "outage")
    seconds = {f"{name}_s": _in(1000, getattr(it, f"{name}_ms")) for name in times}
    return {**seconds, "confirm_correct": it.confirm_correct}


def _limit_of(it: HeatSettings) -> Decimal | None:
    return _in(1000, it.time_limit_ms) if it.time_limit_ms else None


class Stagger(Model):
    reference_place: Count
    spread_s: Spread
    reference_points: Points | None = None
    first_points: Points | None = None


class ListedHeat(Model):
    """A heat with a field of its own. Its lanes follow from this and the people."""

    id: str
    name: str
    settings: HeatSettings
    puzzles: tuple[int, ...] = ()
    reserves: tuple[int, ...] = ()
    competitors: tuple[int, ...] | None = None
    """None for everyone."""
    stagger: Stagger | None = None


class ListedHeatSettings(HeatRules):
    name: Name | None = None
    competitors: tuple[Count, ...] | None = Field(default=None, min_length=1)
    finishers: Count | None = None
    time_limit_s: Seconds | None = Field(default=None, gt=0)
    stagger: Stagger | None = None

    @classmethod
    def of(cls, heat: ListedHeat) -> Self:
        return cls(
            name=heat.name,
            competitors=heat.competitors,
            finishers=heat.settings.finishers,
            time_limit_s=_limit_of(heat.settings),
            stagger=heat.stagger,
            **_rules_of(heat.settings),
        )

    def planned(self) -> dict[str, Any]:
        """The fields of a `ListedHeat`."""
        return {
            "name": _given(self.name, "name"),
            "settings": self.ending(_given(self.finishers, "finishers"), self.time_limit_s),
            "competitors": self.competitors,
            "stagger": self.stagger,
        }


class StageSettings(Settings):
    name: Name | None = None
    best_seed: Count = 1
    finishers: Count = 1
    time_limit_s: Seconds | None = Field(default=None, gt=0)
    matches: tuple[Pairing, ...] = Field(default=(), max_length=MOST_QUALIFIERS // 2)
    side_by_side: bool = False
    best_of: int = Field(default=1, ge=1, le=9, strict=True)
    picked_by: Picker | None = None

    @classmethod
    def of(cls, stage: Stage) -> Self:
        return cls(
            name=stage.name,
            best_seed=stage.best_seed,
            finishers=stage.settings.finishers,
            time_limit_s=_limit_of(stage.settings),
            matches=stage.matches,
            side_by_side=stage.side_by_side,
            best_of=stage.best_of,
            picked_by=stage.picked_by,
        )

    def planned(self, rules: HeatRules) -> dict[str, Any]:
        """The fields of a `Stage`."""
        settings = rules.ending(self.finishers, self.time_limit_s)
        return {
            "name": _given(self.name, "name"),
            "best_seed": self.best_seed,
            "settings": settings,
            "matches": self.matches,
            "side_by_side": self.side_by_side,
            "best_of": self.best_of,
            "picked_by": self.picked_by,
        }


class PlayoffRules(HeatRules):
    format: Format | None = None
    qualifiers: int | None = Field(default=None, ge=2, le=MOST_QUALIFIERS, strict=True)
    teams: bool = False
    spread_s: Spread = 0
    reference_place: Count | None = None
    replacement: Replacement = "move-up"
    best_rounds: Count | None = None


class PlayoffSettings(PlayoffRules):
    table: tuple[Contender, ...] | None = None

    @classmethod
    def of(cls, plan: PlayoffPlan) -> Self:
        own = {key: value for key, value in plan if key != "stages"}
        return cls(**own, **_rules_of(plan.stages[0].settings))

    def planned(self) -> dict[str, Any]:
        """The fields of a `PlayoffPlan`."""
        _given(self.format, "format")
        _given(self.qualifiers, "qualifiers")
        return {key: value for key, value in self if key not in HeatRules.model_fields}
