"""Deals crops and thumbnails to judges by the screenful, so that no two have the same."""

import random
import time
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from enum import StrEnum
from typing import NamedTuple

from judge.engine.actors import Actor
from judge.marking.screenfuls import MOST_TILES
from judge.marking.tiles import Tile, all_waiting, thumbnails, zeros
from judge.rounds.round import Round
from judge.state import State
from judge.verdicts.triage import WHOLE, Ask, Look
from judge.verdicts.verdict import Verdict

HOLD_S = 90
"""A screenful that has not been touched for so long is dealt to others."""
_MOST_THUMBNAILS = 24
_CROPS_TO_A_CHECK = 25
_LIKE_BITS = 12
_MOST_SEATS = 200


class Work(StrEnum):
    CROPS = "crops"
    WALL = "wall"
    GLANCE = "glance"  # Optional.


class Group(NamedTuple):
    topic: Ask | None
    """None for thumbnails, which are grouped by likeness."""
    tiles: list[Tile]
    alike: bool = False


class _Held(NamedTuple):
    tiles: frozenset[tuple[int, int, int]]
    until: float


def to_do(state: State, round_: Round, work: Work) -> Iterable[Tile]:
    if work is Work.GLANCE:
        return zeros(round_)
    return (it for it in all_waiting(state, round_) if (it.crop == WHOLE) == (work is Work.WALL))


class Dealer:
    """What is held is not logged: after a restart, judges who differ send the sheet to a third."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock, self._chance = clock, random.Random()
        self._held: dict[Hashable, _Held] = {}

    def deal(
        self, state: State, round_: Round, actor: Actor, seat: Hashable, work: Work
    ) -> list[Group]:
        """It takes the place of what that seat held. Two judges may share a link, but no seat."""
        self.put_away(seat)
        taken = frozenset().union(*(it.tiles for it in self._held.values()))

        def allowed(tiles: Iterable[Tile]) -> list[Tile]:
            return [it for it in tiles if actor.covers(state.desk_of(it.scan.entrant))]

        free = [it for it in allowed(to_do(state, round_, work)) if _name(it) not in taken]
        groups = _by_topic(free) if work is Work.CROPS else _by_likeness(free)
        if groups:
            names = frozenset(_name(tile) for group in groups for tile in group.tiles)
            self._held[seat] = _Held(names, self._clock() + HOLD_S)
        if groups and work is Work.CROPS:
            self._add_checks(groups, allowed(_known(round_)))
        return groups

    def keep(self, seat: Hashable) -> bool:
        """Whether the seat still has its screenful. If so, it has it for longer."""
        held = self._held.get(seat)
        if held and held.until > self._clock():
            self._held[seat] = held._replace(until=self._clock() + HOLD_S)
            return True
        return False

    def put_away(self, seat: Hashable) -> None:
        now = self._clock()
        live = [(key, it) for key, it in self._held.items() if key != seat and it.until > now]
        self._held = dict(live[-_MOST_SEATS:])

    def _add_checks(self, groups: list[Group], known: list[Tile]) -> None:
        """One or two, so that a judge who has found one cannot stop looking."""
        count = sum(len(it.tiles) for it in groups)
        pairs = [
            (group, tile)
            for group in groups
            for tile in known
            if group.topic and not group.topic.notation
            if tile.ask.kind is group.topic.kind and tile.ask.value != group.topic.value
        ]
        wanted = max(1, int(count / _CROPS_TO_A_CHECK + self._chance.random()))
        weights = [len(group.tiles) for group, _ in pairs]
        chosen = self._chance.choices(pairs, weights, k=min(wanted, 2)) if pairs else ()
        for group, tile in {_name(tile): (group, tile) for group, tile in chosen}.values():
            group.tiles.insert(self._chance.randint(0, len(group.tiles)), tile)


def _name(tile: Tile) -> tuple[int, int, int]:
    return tile.scan.number, tile.part, tile.crop


def _known(round_: Round) -> Iterable[Tile]:
    for whole in thumbnails(round_, lambda verdict, it: verdict is Verdict.CORRECT and it.asks):
        if whole.scan.puzzle not in round_.distrusted:
            asks = whole.scan.triage[whole.part].asks
            yield from (whole._replace(crop=number) for number, _ in enumerate(asks, 1))


def _by_topic(tiles: list[Tile]) -> list[Group]:
    """The commonest topics first. Room is left for checks."""
    topics: dict[Ask, list[Tile]] = defaultdict(list)
    for tile in sorted(tiles, key=lambda it: (it.item, it.scan.number)):
        topics[tile.ask.topic].append(tile)
    groups, room = [], MOST_TILES - 2
    for topic, members in sorted(topics.items(), key=lambda it: -len(it[1])):
        if room > 0:
            groups.append(Group(topic, members[:room]))
            room -= len(members)
    return groups


def _by_likeness(tiles: list[Tile]) -> list[Group]:
    """Of one item, since its solution is shown beside them. The largest groups come first."""
    first = min(tiles, key=lambda it: (it.item, it.look is Look.FAR), default=None)
    alike: dict[int, list[Tile]] = {}
    for tile in (it for it in tiles if first and (it.item, it.look) == (first.item, first.look)):
        shape = int(tile.scan.triage[tile.part].shape or "0", 16)
        near = (it for it in alike if (it ^ shape).bit_count() <= _LIKE_BITS)
        alike.setdefault(next(near, shape), []).append(tile)
    ordered = sorted(alike.values(), key=len, reverse=True)
    groups = [it for it in ordered if len(it) > 1] + [[it[0] for it in ordered if len(it) == 1]]
    dealt, room = [], _MOST_THUMBNAILS
    for members in filter(None, groups):
        if room > 0:
            dealt.append(Group(None, members[:room], members is not groups[-1]))
            room -= len(members)
    return dealt
