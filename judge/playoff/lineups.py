"""A drawn play-off as it goes on: each heat's line-up, its winner, and the final ranking."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from judge.playoff.draw import Draw
from judge.playoff.heat import Heat
from judge.playoff.plan import Awaited, Entrant, Match, PlayoffPlan, matches, pool_of
from judge.playoff.ranking import standings
from judge.playoff.starts import round_half_up


@dataclass(slots=True)
class Lineup:
    match: Match
    entrants: tuple[Entrant, ...]
    """Those who have earned a desk. A heat that has started keeps its lanes all the same."""
    awaited: tuple[Awaited, ...]
    puzzles: tuple[int, ...] = ()
    """There are none, and so no heat, until one is picked."""
    reserves: tuple[int, ...] = ()
    decided: bool = False
    winner: int | None = None
    """None in a decided heat from which everyone withdrew."""
    places: dict[int, int] | None = None
    """Once they are all final."""
    out: dict[int, tuple[int, int, int]] = field(default_factory=dict)
    """Those whose play-off ends here, each with what orders the final ranking."""

    @property
    def bye(self) -> bool:
        """Also a game or a rematch that is not needed, which has no entrants."""
        return not self.awaited and len(self.entrants) < 2


class _Holder(NamedTuple):
    """Of a seed, or of a place in a match."""

    competitor: int | None = None
    known: bool = True
    absent: bool = False
    """They take no desk, and lose every match."""
    beaten: bool = False


_NOBODY, _UNKNOWN = _Holder(), _Holder(known=False)


def lineups(
    plan: PlayoffPlan, draw: Draw, heats: Mapping[str, Heat], picks: Mapping[str, int] | None = None
) -> list[Lineup]:
    series: dict[str, list[Match]] = {}
    for match in matches(plan):
        series.setdefault(match.series, []).append(match)
    play = _Play(plan, draw, heats, series)
    found = {it.match.id: it for games in series.values() for it in play.line_up(games)}
    played = [found[match.id] for match in matches(plan)]
    _give_puzzles(plan, played, heats, picks or {})
    return played


def ranking(played: list[Lineup]) -> dict[int, int]:
    """Places by competitor, empty until all are final. They close up over empty seats."""
    if any(it.places is None for it in played):
        return {}
    out = {number: merit for it in played for number, merit in it.out.items()}
    return {number: place for place, number in enumerate(sorted(out, key=out.__getitem__), 1)}


class _Play:
    """Carries the players through the list, one match after another."""

    def __init__(
        self,
        plan: PlayoffPlan,
        draw: Draw,
        heats: Mapping[str, Heat],
        series: Mapping[str, list[Match]],
    ) -> None:
        self._plan, self._draw, self._heats, self._series = plan, draw, heats, series
        self._seeds = {it.competitor: seed for seed, it in enumerate(draw.seats, 1)}
        self._earned: dict[str, list[_Holder]] = {}
        self._going: dict[str, list[_Holder]] = {}
        """As earned, unless a ruling came after a later heat had started."""
        self._seated: dict[tuple[str, int], tuple[bool, set[int]]] = {}
        """For each place: whether the heat that it leads to has started, and who has been seen
        there, or else beyond it."""
        for key, (match, *_) in reversed([*series.items()]):
            heat = self._started(match)
            onward = (self._seated.get((key, n + 1)) for n in range(len(match.entries)))
            beyond = {number for it in onward if it for number in it[1]}
            for entry, desk in zip(match.entries, match.desks, strict=True):
                seen = {n for n, it in heat.lanes.items() if it.desk == desk} if heat else beyond
                self._seated[entry.heat, entry.place] = bool(heat), seen

    def _started(self, match: Match) -> Heat | None:
        heat = self._heats.get(match.id)
        return heat if heat and heat.started_at is not None else None

    def line_up(self, games: list[Match]) -> list[Lineup]:
        first = games[0]
        players = self._arriving(first, self._going)
        lined = [self._seat(first, self._arriving(first, self._earned), players)]
        settled = first.pairing.rematch and players[0].competitor and not players[0].beaten
        if settled and not self._started(first) and all(it.known for it in players):
            lined = [Lineup(it, (), (), decided=True, places={}) for it in games]
            order = sorted(players, key=lambda it: it.absent)
        else:
            order = self._result(lined[0], players)
            order = self._play_on(games, lined, players, order) if games[1:] else order
        self._send_on(lined[0], order)
        return lined

    def _arriving(self, match: Match, results: Mapping[str, list[_Holder]]) -> list[_Holder]:
        seats = self._draw.seats
        return [
            results[it.heat][it.place - 1]
            if it.heat
            else _Holder(seats[it.seed - 1].competitor if it.seed <= len(seats) else None)
            for it in match.entries
        ]

    def _seat(self, match: Match, earned: list[_Holder], going: list[_Holder]) -> Lineup:
        players = earned if self._started(match) else going
        behind: list[Fraction | None] = []
        for index, (entry, player) in enumerate(zip(match.entries, players, strict=True)):
            seed = entry.seed or (player.competitor and self._seeds.get(player.competitor)) or 0
            seed = match.pairing.starts_as[index] if match.pairing.starts_as else seed
            # The others' starts do not change because a seed's seat is empty.
            counts = entry.seed or not player.known or (player.competitor and not player.absent)
            seed = min(seed, len(self._draw.seats)) if counts else 0
            behind.append(self._draw.behind_s(seed, self._plan.spread_s) if seed else None)
        zero = min((it for it in behind if it is not None), default=Fraction(0))
        entrants, awaited = [], []
        desks = zip(match.entries, match.desks, players, behind, strict=True)
        for entry, desk, player, delay in desks:
            if delay is None:
                ms = None
            elif match.pairing.from_first:
                ms = round_half_up(delay) * 1000
            else:
                ms = round_half_up((delay - zero) * 1000)
            if not player.known:
                source, place = self._series[match.series][match.game - 2].name, 0
                if match.game == 1:
                    source = self._series[entry.heat][0].name.removesuffix(", game 1")
                    place = entry.place
                awaited.append(Awaited(heat=source, desk=desk, start_ms=ms, place=place))
            elif (who := player.competitor) and not player.absent:
                seed = self._seeds[who]
                entrants.append(Entrant(competitor=who, seed=seed, desk=desk, start_ms=ms or 0))
        return Lineup(match, tuple(sorted(entrants, key=lambda it: it.seed)), tuple(awaited))

    def _result(self, lineup: Lineup, players: list[_Holder]) -> list[_Holder]:
        """Who takes each place in one heat."""
        heat, size = self._heats.get(lineup.match.id), len(players)
        gone = {number for number, lane in heat.lanes.items() if lane.withdrawn} if heat else ()
        if heat and heat.started_at is not None:
            if heat.ended_at is None:
                return [_UNKNOWN] * size
            rows = standings(heat, heat.ended_at)
            placed = [(it.competitor, not it.provisional) for it in rows]
            if all(known for _, known in placed):
                lineup.places = {it.competitor: it.place for it in rows}
        else:
            there = [it.competitor for it in lineup.entrants]
            if lineup.awaited or sum(it not in gone for it in there) > 1:
                return [_UNKNOWN] * size
            placed = [(it, True) for it in sorted(there, key=gone.__contains__)]  # A walkover.
            lineup.places = {it: 1 + (it in gone) for it in there}
        beaten = {it.competitor for it in players if it.beaten}
        order = [
            _Holder(number, known, number in gone, bool(index) or number in beaten)
            for index, (number, known) in enumerate(placed)
        ]
        lineup.decided = not order or order[0].known
        if order and order[0].known and not order[0].absent:
            lineup.winner = order[0].competitor
        missing = [it for it in players if it.competitor and it.competitor not in dict(placed)]
        missing.sort(key=lambda it: self._seeds.get(it.competitor, 0))
        order += [it._replace(absent=True, beaten=True) for it in missing if it.known]
        return [*order, *[_NOBODY] * size][:size]

    def _play_on(
        self, games: list[Match], lined: list[Lineup], players: list[_Holder], order: list[_Holder]
    ) -> list[_Holder]:
        """The later games of a best of N, each lined up while neither player has won enough."""
        if heat := self._started(games[0]):
            at = {it.desk: number for number, it in heat.lanes.items()}
            known = {it.competitor: it for it in players}
            players = [known.get(at.get(it)) or _Holder(at.get(it)) for it in games[0].desks]
        winners = [order[0].competitor]
        for game in games[1:]:
            waiting = not all(it.known for it in order)
            over = not waiting and (
                winners.count(order[0].competitor) > len(games) // 2
                or any(it.absent or not it.competitor for it in order)
            )
            if over:
                lined.append(Lineup(game, (), (), decided=True, places={}))
                continue
            seated = [_UNKNOWN] * len(players) if waiting else players
            lined.append(self._seat(game, seated, seated))
            if not waiting:
                order = self._result(lined[-1], players)
                winners.append(order[0].competitor)
        return order if all(it.known for it in order) else [_UNKNOWN] * len(order)

    def _send_on(self, lineup: Lineup, earned: list[_Holder]) -> None:
        match, going = lineup.match, self._as_seated(lineup.match, earned)
        self._earned[match.series], self._going[match.series] = earned, going
        best = min((it.best for it in match.outcomes if it.best), default=0)
        places = {it.competitor: place for place, it in enumerate(earned, 1)}
        if match.stage.best_of == 1:
            places.update((lineup.places or {}).items())
        for index, (outcome, player) in enumerate(zip(match.outcomes, going, strict=True)):
            # Someone who has left goes no further than the first heat that gives a final place.
            stops = best and player.absent and not self._seen_later(match, index, player)
            if player.competitor and player.known and (outcome.best or stops):
                merit = places[player.competitor], self._seeds.get(player.competitor, 0)
                lineup.out[player.competitor] = (outcome.best or best, *merit)
                going[index] = _NOBODY

    def _seen_later(self, match: Match, index: int, player: _Holder) -> bool:
        return player.competitor in self._seated.get((match.series, index + 1), (False, ()))[1]

    def _as_seated(self, match: Match, earned: list[_Holder]) -> list[_Holder]:
        """Whoever has gone on to a heat that has started keeps the place that took them there."""
        left, kept = [*earned], {}
        onward = [n for n, it in enumerate(match.outcomes) if it.heat]
        for index in sorted(onward, key=lambda n: not self._seated[match.series, n + 1][0]):
            seen = [it for it in left if self._seen_later(match, index, it)]
            if seen:
                kept[index] = earned[index] if earned[index] in seen else seen[0]
                left.remove(kept[index])
        going = [kept[n] if n in kept else left.pop(0) for n in range(len(earned))]
        sure = going == earned or all(it.known for it in earned)
        return going if sure else [_UNKNOWN] * len(earned)


def _give_puzzles(
    plan: PlayoffPlan, played: Sequence[Lineup], heats: Mapping[str, Heat], picks: Mapping[str, int]
) -> None:
    spent: dict[int, str] = {}
    for lineup in played:
        match, heat = lineup.match, heats.get(lineup.match.id)
        stage, pool = match.stage, pool_of(plan, match.stage)
        if stage.picked_by:
            lineup.puzzles = tuple(it for it in pool.puzzles if it == picks.get(match.turn))
        else:
            ends = [len(stage.puzzles) * n // stage.best_of for n in (match.game - 1, match.game)]
            lineup.puzzles = stage.puzzles[slice(*ends)]
        lineup.reserves = stage.reserves or pool.reserves
        if stage.picked_by or stage.best_of > 1:  # They share reserves, and each serves once.
            own = heat.reserves[: len(heat.replaced)] if heat else ()
            free = (it for it in lineup.reserves if spent.get(it, match.turn) == match.turn)
            lineup.reserves = tuple(dict.fromkeys((*own, *free)))
            spent |= dict.fromkeys(own, match.turn)


@dataclass(frozen=True, slots=True)
class Playoff:
    plan: PlayoffPlan | None = None
    """None until each of its heats has a puzzle."""
    draw: Draw | None = None
    withdrawn: Mapping[int, str] = field(default_factory=dict)
    """Qualifiers who will not play, with the reason."""
    tie_orders: tuple[tuple[int, ...], ...] = ()
    picks: Mapping[str, int] = field(default_factory=dict)
    """The puzzle that was picked for each turn."""

    def lineups(self, heats: Mapping[str, Heat]) -> list[Lineup]:
        return lineups(self.plan, self.draw, heats, self.picks) if self.plan and self.draw else []

    def ranking(self, heats: Mapping[str, Heat]) -> dict[int, int]:
        """Each qualifier's place. Empty until the play-off is decided."""
        return ranking(self.lineups(heats))
