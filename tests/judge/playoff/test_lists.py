"""Play-offs as lists of heats, set up by settings alone."""

from collections import Counter
from random import Random

import pytest

from judge.engine.actors import SERVER
from judge.engine.clock import IN_PLAY, Phase
from judge.playoff.picking import picks_due
from judge.playoff.plan import matches
from judge.playoff.wording import playoff_rules, stage_rules, starts_example
from judge.refusal import Refusal
from judge.results.ranks import TEAMS as TEAM_TABLE
from judge.results.ranks import placed
from judge.results.standings import results
from judge.setup.puzzles import ListPuzzles, Slot
from judge.state import fold
from tests.judge.contest import TEAMS, Contest, plan
from tests.judge.playoff.test_playoff import starts
from tests.judge.race import MINUTE

POOL = range(1, 11)
SEMIS = {
    "semi": {
        "side_by_side": True,
        "finishers": 2,
        "matches": [
            {"enters": [1, 4, 5, 8], "places": ["final", "final", "5-6", "7-8"]},
            {"enters": [2, 3, 6, 7], "places": ["final", "final", "5-6", "7-8"]},
        ],
    },
    "final": {
        "finishers": 4,
        "matches": [
            {"enters": ["semi-1:1", "semi-2:1", "semi-1:2", "semi-2:2"], "places": [1, 2, 3, 4]}
        ],
    },
}


class Playing(Contest):
    """Competitor n is seed n."""

    def __init__(self, stages, people=16, puzzles=None, draw=True, **settings):
        whole = plan("AAAA")
        field = [it.model_copy(update={"points": 100 - it.number}) for it in whole.competitors]
        rounds = whole.rounds if settings.get("teams") else ()
        super().__init__(whole.model_copy(update={"competitors": field[:people], "rounds": rounds}))
        named = {key: {"name": key.title(), **it} for key, it in stages.items()}
        settings = {"format": "list", "countdown_s": 0, **settings}
        self.send("set_playoff", settings=settings, stages=named, order=[*stages])
        for key, it in stages.items():
            own = range(1, 1 + it.get("best_of", 1)) if puzzles is None else puzzles.get(key, ())
            slots = [*(Slot(puzzle=n) for n in own), *[Slot(puzzle=11, reserve=True)] * bool(own)]
            self.do(ListPuzzles(at=f"playoff.heats.{key}", slots=slots), SERVER)
        if draw:
            self.send("draw_playoff", despite_warnings=True)

    def lineups(self):
        return self.state.playoff.lineups(self.state.heats)

    def ranking(self):
        return [*self.state.playoff.ranking(self.state.heats)]

    def finish(self, heat, *order):
        if self.state.heats[heat].phase is Phase.READY:
            self.send("start", heat=heat)
        self.wait(5 * MINUTE)
        for number in order:
            if self.state.heats[heat].phase in IN_PLAY:
                self.send("raise_hand", heat=heat, competitor=number)
                self.send("decide_sheet", attempt=len(self.state.attempts), correct=True)
                self.wait(MINUTE)

    def play_out(self, merit):
        """`merit` is given a heat and one of its players, and the least wins."""
        while waiting := [it for it in self.lineups() if it.places is None]:
            for pick in picks_due(self.state):
                self.send("pick_puzzle", turn=pick.turn, puzzle=pick.left[-1])
            heat = self.state.heats[waiting[0].match.id]
            self.finish(heat.id, *sorted(heat.lanes, key=lambda it: merit(heat, it)))


def swiss(qualifiers, **more):
    stages = {f"r{n}": {"side_by_side": True, "picked_by": "best-seed"} for n in range(1, 9)}
    settings = {"format": "double-elimination", "replacement": "none", **more}
    return Playing(stages, puzzles={"r1": POOL}, qualifiers=qualifiers, **settings)


def test_semi_finals_of_four_are_played_side_by_side_and_feed_a_final():
    game = Playing(SEMIS, qualifiers=8, spread_s=70)
    one, two = game.state.heats["semi-1"], game.state.heats["semi-2"]
    assert [it.desk for heat in (one, two) for it in heat.lanes.values()] == [*range(1, 9)]
    assert starts(game, "semi-2") == {2: 0, 3: 10_000, 6: 40_000, 7: 50_000}
    game.send("start", heat="semi-2")
    game.undo("started")
    assert one.phase is two.phase is Phase.READY
    for command, phase in (("start", "running"), ("pause", "paused"), ("resume", "running")):
        game.send(command, heat="semi-1")
        assert one.phase == two.phase == phase
        assert next(game.state.journal.latest()).told.startswith("Semi was ")
    game.send("use_reserve", heat="semi-1", puzzle=1)
    assert one.puzzles == two.puzzles == (11,)
    game.finish("semi-1", 8, 4)
    assert (two.phase, two.attempts) == (Phase.RUNNING, [])
    game.finish("semi-2", 3, 2)
    assert starts(game, "final") == {2: 0, 3: 10_000, 4: 20_000, 8: 60_000}
    game.finish("final", 4, 8, 2, 3)
    assert game.ranking() == [4, 8, 2, 3, 1, 6, 5, 7]
    assert fold(game.log) == game.state


@pytest.mark.parametrize("size", [10, 16])
def test_swiss_elimination_ranks_everyone_and_takes_two_losses_to_end_a_chance(size):
    game = swiss(size)
    # The best seed loses the first match, and wins every other.
    game.play_out(lambda heat, who: 99 if (heat.id, who) == ("r1-1", 1) else who)
    assert game.ranking()[:2] == [1, 2]
    assert sorted(game.ranking()) == [*range(1, size + 1)]
    losses = Counter(n for it in game.lineups() for n, place in it.places.items() if place == 2)
    assert losses.pop(1) == 1 and len(losses) == size - 1 and min(losses.values()) == 2
    puzzles = {(it.turn, it.puzzles) for it in game.state.heats.values()}
    assert len(puzzles) == len({its for _, its in puzzles}) == 8


def test_an_absentee_loses_every_match_and_an_unbeaten_winner_needs_no_rematch():
    game = swiss(10, draw=False)
    game.send("withdraw_qualifier", competitor=3)
    game.send("draw_playoff")
    ((turn, _, picker, left),) = picks_due(game.state)
    assert (turn, picker, left, game.state.heats) == ("r1", 1, (*POOL,), {})
    game.send("pick_puzzle", turn="r1", puzzle=4)
    assert "r1-3" not in game.state.heats
    game.send("withdraw", heat="r1-2", competitor=2)
    for heat, winner in (("r1-1", 1), ("r1-4", 4), ("r1-5", 5)):
        with pytest.raises(Refusal, match="no pick is due"):
            game.send("pick_puzzle", turn="r2", puzzle=5)
        game.finish(heat, winner)
    with pytest.raises(Refusal, match="has been used"):
        game.send("pick_puzzle", turn="r2", puzzle=4)
    with pytest.raises(Refusal, match="its puzzle stands"):
        game.undo("pick_puzzle")
    game.play_out(lambda heat, who: who)
    assert (game.ranking()[0], game.ranking()[-1], len(game.ranking())) == (1, 2, 9)
    assert [it.id for it in game.state.heats.values() if 2 in it.lanes] == ["r1-2"]
    assert "r8" not in game.state.heats


@pytest.mark.parametrize(("winners", "ranking"), [((2, 2), [2, 1]), ((2, 1, 1), [1, 2])])
def test_best_of_three_stops_at_two_wins(winners, ranking):
    game = Playing({"final": {"best_of": 3}}, format="bracket", qualifiers=2)
    with pytest.raises(Refusal, match="waits for the result of Final, game 1"):
        game.send("start", heat="final-game-2")
    for heat, winner in zip([*game.state.heats], winners, strict=False):
        assert game.ranking() == []
        game.finish(heat, winner)
    assert [it.puzzles for it in game.state.heats.values()] == [(1,), (2,), (3,)][: len(winners)]
    assert game.ranking() == ranking


def test_teams_start_by_their_standings_and_take_the_teams_places():
    settings = {"format": "heat", "teams": True, "qualifiers": 3, "spread_s": 120}
    game = Playing({"final": {"finishers": 3}}, draw=False, **settings)
    game.send("start", round="1")
    game.wait(31 * MINUTE)
    for who, right in ((1, (1, 2, 3)), (5, (2, 3)), (9, (1,))):  # 100, 80 and 20 points.
        marks = {n: "right" if n in right else "wrong" for n in (1, 2, 3)}
        game.send("enter_marks", round="1", entrant=who, marks=marks)
    game.send("draw_playoff", despite_warnings=True)
    assert starts(game, "final") == dict(zip(TEAMS, (0, 30_000, 120_000), strict=True))
    game.finish("final", *reversed(TEAMS))
    table = results(game.state)
    assert [it.entrant for _, it in placed(table, TEAM_TABLE)][:3] == [*reversed(TEAMS)]
    assert not any(it.final_rank for it in table.competitors)


def test_a_heat_that_a_ruling_reopens_waits_while_its_player_is_in_the_next():
    game = Playing(two_heats(), qualifiers=3)
    game.finish("a", 2)
    game.send("start", heat="b")
    game.send("overrule", attempt=1, correct=False)
    with pytest.raises(Refusal, match="Competitor 2 is playing in B"):
        game.send("resume", heat="a")
    game.finish("b", 2)
    game.send("resume", heat="a")
    game.finish("a", 3)
    assert game.ranking() == [2, 1, 3]


def two_heats(first=(2, 3), gives=("b", 3), second=(1, "a:1"), last=(1, 2), **more):
    return {
        "a": {"matches": [{"enters": first, "places": gives}], **more},
        "b": {"matches": [{"enters": second, "places": last}]},
    }


@pytest.mark.parametrize(
    ("stages", "why"),
    [
        (two_heats(first=(2, "b:2")), "A is fed by B, which does not come first"),
        (two_heats(second=(1, "c:1")), "the heats are a, b"),
        (two_heats(second=(1, "a:3")), "place 3 of A, which has none"),
        (two_heats(second=("a:1", "a:1")), "place 1 of A is used twice"),
        (two_heats(gives=(3, 3)), "place 1 of A is used twice"),
        (two_heats(gives=("b", "b")), "place 2 of A is never used"),
        (two_heats(gives=("b",)), "one place for each"),
        (two_heats(gives=("b", 2)), "final place 2 is given twice"),
        (two_heats(gives=("b", "2-3"), last=(1, 3)), "final place 3 is never given"),
        (two_heats(gives=("b", 4)), "no final place 4"),
        (two_heats(first=(2, 2)), "seed 2 enters twice"),
        (two_heats(first=(2, 4)), "no seed 4"),
        (two_heats(second=(1, "winner")), "neither a seed"),
        (two_heats(best_of=2), "could end level"),
        ({"a": {}}, "needs its matches"),
    ],
)
def test_a_list_that_cannot_work_is_refused_when_it_is_set(stages, why):
    with pytest.raises(Refusal, match=why):
        Playing(stages, qualifiers=3, draw=False)


def test_more_qualifiers_than_competitors_are_refused_and_a_small_pool_is_not_played():
    with pytest.raises(Refusal, match="8 qualifiers are more than the 7 competitors"):
        Playing(SEMIS, people=7, qualifiers=8)
    stages = {key: {**it, "picked_by": "worst-seed"} for key, it in SEMIS.items()}
    with pytest.raises(Refusal, match="no puzzles"):
        Playing(stages, puzzles={"semi": [1]}, qualifiers=8)


def any_list(rng, qualifiers):
    free, stages, goes, made = [*range(1, qualifiers + 1)], {}, {}, []
    while len(stages) < 2 or any(isinstance(it, int) for it in free):
        rng.shuffle(free)
        free.sort(key=lambda it: isinstance(it, int) and len(stages) > 1)
        key, groups = f"s{len(stages)}", []
        while len(free) > 1 and (not groups or rng.random() < 0.6):
            groups.append([free.pop() for _ in range(min(len(free), rng.choice([2, 2, 3, 4])))])
        pairs = all(len(it) == 2 for it in groups)
        stages[key] = {"matches": [], "side_by_side": rng.random() < 0.5, "finishers": 4}
        stages[key]["best_of"] = rng.choice([1, 3]) if pairs else 1
        for index, group in enumerate(groups, 1):
            heat = f"{key}-{index}" if len(groups) > 1 else key
            goes |= dict.fromkeys(group, heat)
            made.append({"enters": group, "places": [f"{heat}:{n + 1}" for n in range(len(group))]})
            stages[key]["matches"].append(made[-1])
        free += [place for it in stages[key]["matches"] for place in it["places"]]
    rng.shuffle(free)
    goes |= {it: f"{n // 2 * 2 + 1}-{min(n // 2 * 2 + 2, qualifiers)}" for n, it in enumerate(free)}
    for it in made:
        it["places"] = [goes[place] for place in it["places"]]
    return stages


def check_desks(game):
    live = [it for it in game.state.heats.values() if it.phase in IN_PLAY]
    lanes = [lane for it in live for lane in it.lanes.values()]
    assert len({it.competitor for it in lanes}) == len({it.desk for it in lanes}) == len(lanes)
    # Nor is anyone called to two heats that could both start now.
    due = [it for it in game.lineups() if it.places is None and not it.awaited]
    called = [n for it in due for n in game.state.heats[it.match.id].lanes]
    assert len(called) == len(set(called))


def reverse_the_top_two(game, heat):
    first, second = sorted(heat.lanes.values(), key=lambda it: heat.finish_ms(it) or 10**9)[:2]
    if heat.finish_ms(second) is None:
        return None
    game.send("credit_time", heat=heat.id, competitor=second.competitor, credit_ms=61_000)
    return second.competitor, first.competitor


@pytest.mark.parametrize("seed", range(30))
def test_any_list_gives_one_place_each_seats_nobody_twice_and_follows_rulings(seed):
    rng = Random(seed)
    size = rng.randint(2, 9)
    game = Playing(any_list(rng, size), qualifiers=size, replacement="none", draw=False)
    absent = rng.sample(range(1, size + 1), rng.choice([0, 0, min(2, size - 2)]))
    for number in absent:
        game.send("withdraw_qualifier", competitor=number)
    game.send("draw_playoff", despite_warnings=True)
    every, unruled = {it.id: it for it in matches(game.state.playoff.plan)}, []
    while waiting := [it for it in game.lineups() if it.places is None]:
        heat = game.state.heats[waiting[0].match.id]
        order = rng.sample([*heat.lanes], len(heat.lanes))
        if heat.phase is Phase.READY and rng.random() < 0.9:
            game.send("start", heat=heat.id)
            check_desks(game)
        if rng.random() < 0.1 and not any(it.withdrawn for it in heat.lanes.values()):
            game.send("withdraw", heat=heat.id, competitor=order.pop())
            if heat.phase is Phase.READY:
                continue
        game.finish(heat.id, *(it for it in order if not heat.lanes[it].withdrawn))
        unruled += [heat] * (every[heat.id].stage.best_of == 1)
        if unruled and rng.random() < 0.5:  # On this heat, or on one that others have built on.
            ruled = unruled.pop(rng.randrange(len(unruled)))
            started = {key for key, it in game.state.heats.items() if it.started_at is not None}
            top = reverse_the_top_two(game, ruled) or ()
            onward = [game.state.heats.get(it.heat) for it in every[ruled.id].outcomes if it.heat]
            if all(it and it.id not in started for it in onward):
                for who, outcome in zip(top, every[ruled.id].outcomes, strict=False):
                    assert not outcome.heat or who in game.state.heats[outcome.heat].lanes
        check_desks(game)
    ranking = game.state.playoff.ranking(game.state.heats)
    assert sorted(ranking) == sorted({*range(1, size + 1)} - {*absent})
    assert [*ranking.values()] == [*range(1, len(ranking) + 1)]
    assert sorted(number for it in game.lineups() for number in it.out) == sorted(ranking)


def test_the_rules_are_stated_from_the_settings_with_a_worked_start():
    listed = Playing(SEMIS, qualifiers=8, spread_s=140, draw=False).state.playoff.plan
    assert starts_example(listed).endswith("seed 8 starts 2:20 after seed 1 in Semi 1.")
    assert [*stage_rules(listed, listed.stages[0])][:2] == [
        "The matches are played side by side. A heat ends when 2 have finished.",
        "Semi 1: seed 1, seed 4, seed 5, seed 8. 1st to 2nd go to Final; "
        "3rd finishes 5th to 6th, by seed; 4th finishes 7th to 8th, by seed.",
    ]
    assert "Puzzle Hall's own" in playoff_rules(swiss(10, draw=False).state.playoff.plan)[0]
