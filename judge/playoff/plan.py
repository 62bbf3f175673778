"""Heats and play-offs as their hosts set them, and the matches that each format gives."""

import re
from decimal import Decimal
from functools import lru_cache
from typing import Literal, NamedTuple

from pydantic import Field

from judge.engine.messages import Model
from judge.playoff import pairings
from judge.playoff.pairings import Pairing
from judge.refusal import Refusal


class HeatSettings(Model):
    finishers: int = Field(ge=1)
    """The heat ends when this many have solved every puzzle."""
    minute_ms: int = Field(ge=1)
    """From a raised hand to its verdict."""
    countdown_ms: int = Field(ge=0)
    """From the director's command to the first start."""
    late_tap_ms: int = Field(ge=0)
    """How late a tap may reach the server and still count from when it was made."""
    outage_ms: int = Field(ge=0)
    """After longer than this with no server, the director is asked whether the hall played on."""
    time_limit_ms: int | None = Field(default=None, ge=1)
    confirm_correct: bool = False
    """Whether the scanner's `correct` needs a judge too, as its `incorrect` always does."""


class Entrant(Model):
    competitor: int
    seed: int
    """1 for the best qualifier in this heat."""
    desk: int
    start_ms: int = Field(ge=0)


class Awaited(Model):
    """A desk that is kept for whoever takes a place in an earlier heat."""

    heat: str
    """Its name."""
    desk: int
    start_ms: int | None
    """None where it depends on who wins."""
    place: int = 1
    """0 for the same player as in the game before."""

    @property
    def holder(self) -> str:
        named = {0: "Player", 1: "Winner"}.get(self.place, f"Place {self.place}")
        return f"{named} of {self.heat}"


Format = Literal["ladder", "heat", "bracket", "double-elimination", "list"]
Picker = Literal["best-seed", "worst-seed"]
Replacement = Literal["move-up", "none"]


class Stage(Model):
    """One heat, or one round of matches that have the same puzzles."""

    id: str
    name: str
    settings: HeatSettings
    puzzles: tuple[int, ...]
    reserves: tuple[int, ...] = ()
    best_seed: int = 1
    """In a ladder, the best of the seeds who join here."""
    matches: tuple[Pairing, ...] = ()
    """In a list of the hosts' own."""
    side_by_side: bool = False
    """Its matches start together, each on its own desks."""
    best_of: int = 1
    """The most games that a match takes. They share out the puzzles in order."""
    picked_by: Picker | None = None
    """Which of its players picks one puzzle for all. Its puzzles are then the pool; with none,
    it picks from the last pool before it."""


class Contender(Model):
    """One row of the qualifying table."""

    name: str
    points: Decimal
    rank: int
    """Shared by those whom no tie-break parts."""
    competitor: int | None = None
    """None for someone in a table from elsewhere who is not on the roster."""


class PlayoffPlan(Model):
    format: Format
    qualifiers: int
    teams: bool = False
    spread_s: int = 0
    reference_place: int | None = None
    """The place that starts `spread_s` after first place, whether or not either plays. With
    none, the spread runs from the best seed to the last."""
    replacement: Replacement = "move-up"
    best_rounds: int | None = None
    table: tuple[Contender, ...] | None = None
    """Official results from elsewhere, best first, in place of the event's own standings."""
    stages: tuple[Stage, ...]
    """In the order of play."""


class Entry(NamedTuple):
    """A seed, or else a place in an earlier match."""

    seed: int = 0
    heat: str = ""
    place: int = 0


class Outcome(NamedTuple):
    """A later match, or else the final places from `best` to `worst`."""

    heat: str = ""
    best: int = 0
    worst: int = 0


class Match(NamedTuple):
    """One heat. In a best of N each game is one, and the first has the id of them all."""

    id: str
    name: str
    stage: Stage
    pairing: Pairing
    entries: tuple[Entry, ...]
    outcomes: tuple[Outcome, ...]
    """For each place, from the winner down."""
    desks: tuple[int, ...]
    """For each entry."""
    series: str
    game: int

    @property
    def turn(self) -> str:
        """Shared by the heats that have the same puzzles."""
        return game_id(self.stage.id, self.game)

    @property
    def seeds(self) -> tuple[int, ...]:
        return tuple(it.seed for it in self.entries if it.seed and self.game == 1)

    @property
    def feeders(self) -> tuple[str, ...]:
        if self.game > 1:
            return (game_id(self.series, self.game - 1),)
        return tuple(dict.fromkeys(it.heat for it in self.entries if it.heat))


def game_id(series: str, game: int) -> str:
    return f"{series}-game-{game}" if game > 1 else series


def matches(plan: PlayoffPlan) -> tuple[Match, ...]:
    """In the order of play."""
    return _matches(plan.format, plan.qualifiers, plan.stages)


def pool_of(plan: PlayoffPlan, stage: Stage) -> Stage:
    """The stage that lists this one's puzzles."""
    if stage.puzzles or not stage.picked_by:
        return stage
    before = plan.stages[: [it.id for it in plan.stages].index(stage.id)]
    return next((it for it in reversed(before) if it.picked_by and it.puzzles), stage)


def short_of_puzzles(plan: PlayoffPlan) -> dict[str, int]:
    """How many puzzles each stage needs, of those that have too few."""
    needed = dict.fromkeys((it.id for it in plan.stages), 0)
    for stage in plan.stages:
        needed[pool_of(plan, stage).id] += stage.best_of
    fixed = {n for it in plan.stages if not it.picked_by for n in it.puzzles}
    short = {}
    for stage in plan.stages:
        own = set(stage.puzzles)
        if stage.picked_by:  # It cannot count on what is played elsewhere or picked sooner.
            sooner = (it for it in plan.stages[: plan.stages.index(stage)] if it.picked_by)
            needed[stage.id] += len(own & fixed)
            lost = sum(min(needed[it.id], len(own & {*it.puzzles})) for it in sooner)
            needed[stage.id] += min(lost, len(own))
        if len(own) < needed[stage.id]:
            short[stage.id] = needed[stage.id]
    return short


def _listed(format_: Format, qualifiers: int, stages: tuple[Stage, ...]) -> pairings.Rounds:
    keys = [it.id for it in stages]
    match format_:
        case "ladder" | "heat":
            best = [it.best_seed for it in stages]
            return pairings.ladder(qualifiers, keys, best, from_first=format_ == "heat")
        case "bracket":
            return pairings.bracket(keys)
        case "double-elimination":
            return pairings.double_elimination(qualifiers, keys)
        case "list":
            return [list(it.matches) for it in stages]


@lru_cache(maxsize=16)
def _matches(format_: Format, qualifiers: int, stages: tuple[Stage, ...]) -> tuple[Match, ...]:
    rounds = list(zip(stages, _listed(format_, qualifiers, stages), strict=True))
    keys = {pairings.heat_id(it.id, n, len(own)) for it, own in rounds for n in range(len(own))}
    found = []
    for stage, own in rounds:
        for game in range(1, stage.best_of + 1):
            desk = 1
            for index, pairing in enumerate(own):
                key = pairings.heat_id(stage.id, index, len(own))
                name = stage.name
                if len(own) > 1:
                    numbered = format_ != "bracket" and name[-1].isdigit()
                    name += f"{', match' * numbered} {index + 1}"
                name += f", game {game}" * (stage.best_of > 1)
                entries = tuple(map(_entry, pairing.enters))
                outcomes = tuple(_outcome(it, keys) for it in pairing.places)
                desks = tuple(range(desk, desk + len(entries)))
                desk += len(entries) * stage.side_by_side
                routes = pairing, entries, outcomes, desks
                found.append(Match(game_id(key, game), name, stage, *routes, key, game))
    return tuple(found)


def _entry(said: int | str) -> Entry:
    if isinstance(said, int):
        return Entry(seed=said)
    if not (found := re.fullmatch(r"([\w-]+) *: *([0-9]+)", said)):
        raise Refusal(f'{said!r} is neither a seed, as 3, nor a place in a heat, as "semi-1:2"')
    return Entry(heat=found[1], place=int(found[2]))


def _outcome(said: int | str, heats: set[str]) -> Outcome:
    if isinstance(said, int):
        return Outcome(best=said, worst=said)
    if said in heats:
        return Outcome(heat=said)
    if not (found := re.fullmatch(r"([1-9][0-9]*)(?: *- *([0-9]+))?", said)):
        raise Refusal(f'{said!r} is neither a heat nor a final place, as 3 or "5-8"')
    return Outcome(best=int(found[1]), worst=int(found[2] or found[1]))
