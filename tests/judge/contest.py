"""A small championship in memory, with the time in the test's hands.

Competitors 1 to 12 sit at desks 1 to 12, four to a team: TEAMS[0] and TEAMS[1] are A-teams, and
TEAMS[2] is a B-team, whose members are unofficial. 1 is under 18, 2 over 50 and 3 a newcomer.

Round "1": 30 minutes; 20, 30 and 50 points; a minor mistake on one puzzle.
Round "2": 60 minutes; 10, 20, 30 and 40 points; minor mistakes on two.
Round "3": teams; 30 minutes; 100 and 200 points, then 300 in phase 2; a floor final.
"""

from decimal import Decimal

from judge.catalogue import parse_command
from judge.engine import fold
from judge.engine.actors import SERVER
from judge.engine.undo import Undo
from judge.people.entrants import FIRST_TEAM, Competitor, Team
from judge.rounds.plan import BonusRules, FloorFinal, Item, RoundPlan
from judge.setup.programme import SetPuzzle
from judge.state import State
from tests.judge.race import CODE, DIRECTOR, MINUTE, ZERO, latest
from tests.judge.setting_up import SetUp

TEAMS = (FIRST_TEAM, FIRST_TEAM + 1, FIRST_TEAM + 2)
FLOOR_BONUSES = (2800, 2000, 1400, 1000, 700, 500, 350, 250)
_CATEGORIES = {1: ("under 18",), 2: ("over 50",), 3: ("newcomer",)}


def _round(key, minutes, first, points, phases=(1, 1, 1, 1), **fields):
    items = [Item(puzzle=first + n, points=p, phase=phases[n]) for n, p in enumerate(points)]
    return RoundPlan(
        id=key,
        name=f"Round {key}",
        length_ms=minutes * MINUTE,
        items=items,
        leave_ms=5 * MINUTE,
        query_ms=60 * MINUTE,
        **fields,
    )


def plan(kinds=("A", "A", "B"), **changes):
    """`kinds` has one entry for each team of four. `changes` go to every round's plan."""
    teams = [
        Team(number=FIRST_TEAM + n, name=f"Team {n + 1}", kind=kind, desk=n + 1, captain="Captain")
        for n, kind in enumerate(kinds)
    ]
    competitors = [
        Competitor(
            number=n,
            name=f"Competitor {n}",
            country=f"Country {(n + 3) // 4}",
            team=teams[(n - 1) // 4].number,
            desk=n,
            official=kinds[(n - 1) // 4] == "A",
            categories=_CATEGORIES.get(n, ()),
        )
        for n in range(1, 4 * len(teams) + 1)
    ]
    minor = {"per_minute": 15, "minor_share": Decimal("0.75")}
    final = FloorFinal(puzzle=11, bonuses=FLOOR_BONUSES, first_session=4, length_ms=30 * MINUTE)
    team = {"teams": True, "bonus": BonusRules(per_minute=60), "floor_final": final}
    rounds = (
        _round("1", 30, 1, (20, 30, 50), bonus=BonusRules(minor_puzzles=1, **minor)),
        _round("2", 60, 4, (10, 20, 30, 40), bonus=BonusRules(minor_puzzles=2, **minor)),
        _round("3", 30, 8, (100, 200, 300), (1, 1, 2), **team),
    )
    return SetUp(
        name="Test",
        code=CODE,
        competitors=competitors,
        teams=teams,
        puzzles=[
            SetPuzzle(
                number=n, file=f"{n}.toml", genre="tapa", title="Tapa", fingerprint="a", text=""
            )
            for n in range(1, 12)
        ],
        rounds=[it.model_copy(update=changes) for it in rounds],
    )


class Contest:
    def __init__(self, set_up=None, **options):
        self.state, self.now, self.log = State(), ZERO, []
        self.do(set_up or plan(**options), SERVER)

    def do(self, command, actor=DIRECTOR):
        records = fold.play(self.state, command, actor, self.now)
        self.log += records
        return records

    def send(self, kind, actor=DIRECTOR, /, **fields):
        """Give a command as a page would: `send("start", round="1")`."""
        return self.do(parse_command({"kind": kind, **fields}), actor)

    def undo(self, kind, actor=DIRECTOR):
        """Take back the latest event of this kind that still stands."""
        return self.do(Undo(step=latest(self.state, kind).id), actor)

    def wait(self, ms):
        until = self.now + ms
        while (due := self.state.next_due()) is not None and due <= until:
            self.now = max(self.now, due)
            records = fold.advance(self.state, self.now)
            assert records
            self.log += records
        self.now = until
