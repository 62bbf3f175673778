"""Parts, costs, typed scores and bonuses. Every total is worked out by hand.

Round 1 has 30 minutes and puzzles of 20, 30 and 50 points, with 15 points a minute.
"""

from fractions import Fraction

import pytest

from display.views.examples import examples_view
from display.views.trace import trace_view
from hall.folder.event import open_event
from hall.paper.printing.slips import score_slips
from hall.paper.printing.wording import notice_of
from judge.catalogue import parse_command
from judge.engine.actors import SERVER, Actor, Role
from judge.marking.pages import FilePage, Found
from judge.marking.replies import could_earn_bonus
from judge.marking.tiles import all_waiting, zeros
from judge.refusal import Refusal
from judge.results.round_score import round_score
from judge.results.standings import results
from judge.setup.puzzles import ListPuzzles, Slot
from tests.hall.folder.championship import write_championship
from tests.hall.folder.test_event import edit
from tests.judge.contest import Contest, plan
from tests.judge.race import DIRECTOR, MINUTE, digest

JUDGE = Actor(Role.JUDGE, "Judge")
OUTCOMES = {"+": "right", "-": "wrong", "m": "minor_proposed"}


class Hall(Contest):
    def __init__(self, points=(20, 30, 50), **settings):
        whole = plan()
        worth = dict(enumerate(points, 1))
        puzzles = [
            it.model_copy(update={"points": (worth.get(it.number, 10),)}) for it in whole.puzzles
        ]
        super().__init__(whole.model_copy(update={"puzzles": puzzles}))
        self.do(ListPuzzles(at="rounds.1", slots=[Slot(puzzle=it) for it in worth]), SERVER)
        self.rules(**settings)
        self.send("start", round="1")
        self.wait(30 * MINUTE)

    @property
    def round(self):
        return self.state.rounds["1"]

    def on(self, kind, entrant, actor=JUDGE, **fields):
        self.send(kind, actor, round="1", entrant=entrant, **fields)

    def rules(self, **settings):
        self.send("set_round", round="1", settings=settings)

    def parts(self, puzzle, **parts):
        self.send("set_parts", at="rounds.1", puzzle=puzzle, parts=parts)

    def enter(self, entrant, marks, left=None, details=()):
        outcomes = {n: OUTCOMES[it] for n, it in enumerate(marks, 1)}
        self.on("enter_marks", entrant, marks=outcomes, details=dict(details))
        if left:
            self.on("enter_finish_time", entrant, time=left, left=True)

    def scan(self, entrant, puzzle, verdict, look="", asks=()):
        found = Found("", puzzle, entrant, [verdict], 0, 0, False, "", 0, [(look, "", asks)])
        self.do(FilePage(picture=digest(self.state.seq), found=[found]), SERVER)

    def totals(self, *entrants):
        rows = {it.entrant: it.total for it in results(self.state).competitors}
        assert all(rows[it] == round_score(self.round, it).total for it in entrants)
        return [rows[it] for it in entrants]

    def told(self, entrant):
        return trace_view(self.state, DIRECTOR, self.round, entrant)["notes"]

    def finalise(self):
        for entrant in self.state.competitors:
            if not self.round.booklet(entrant).used:
                self.on("note_conduct", entrant, conduct="absent")
        self.send("finalise_round", round="1")


def test_regions_score_on_a_rising_scale():
    hall = Hall((20, 30, 60))
    hall.parts(3, of="regions", scale=[10, 10, 10, 10, 20])
    for entrant, solved in enumerate((0, 1, 4), 1):
        hall.enter(entrant, "+--", details={3: {"solved": solved}})
    hall.enter(4, "+-+")
    assert hall.totals(1, 2, 3, 4) == [20, 30, 60, 80]
    assert "Puzzle 3: 4 of 5 regions right, for 40" in hall.told(3)
    with pytest.raises(Refusal, match="count those that are right"):
        hall.enter(5, "+--")
    with pytest.raises(Refusal, match="short of all"):
        hall.enter(5, "+--", details={3: {"solved": 5}})


def test_words_score_each_with_a_bonus_for_the_whole_grid():
    hall = Hall((930,), bonus_per_minute=25, enough_right=0)
    hall.parts(1, of="words", count=78, each=10)
    hall.enter(1, "+", "6:30")
    hall.enter(2, "-", "6:30", {1: {"solved": 76}})
    assert hall.totals(1, 2) == [780 + 150 + 6 * 25, 760]
    assert "earns 10, and all of them 150 more" in notice_of(hall.round.plan, in_full=True)


def test_parts_with_their_own_points_are_named():
    hall = Hall()
    hall.parts(3, of="clues", points=[5, 15, 30])
    hall.enter(1, "---", details={3: {"solved": [3, 1]}})
    assert hall.totals(1) == [35]
    with pytest.raises(Refusal, match="which of them"):
        hall.enter(2, "---", details={3: {"solved": 2}})


def test_the_scanner_alone_marks_grids_that_score_by_how_many_are_right():
    hall = Hall((20, 20, 20))
    hall.parts(1, of="puzzles", scale=[10, 15, 30])
    for entrant, marks in enumerate(("--+", "+-+", "+++"), 1):
        for puzzle, mark in enumerate(marks, 1):
            hall.scan(entrant, puzzle, "correct" if mark == "+" else "incorrect")
    assert hall.totals(1, 2, 3) == [10, 25, 60]
    hall.send("correct_puzzle", round="1", item=2, remedy="credit", reason="Misprinted")
    assert hall.totals(1, 2, 3) == [25, 60, 60]


def test_neither_the_scanner_nor_a_crop_gives_a_zero_where_parts_could_score():
    hall = Hall()
    hall.scan(1, 3, "incorrect", "far")
    hall.scan(2, 3, "incorrect", "blank")
    hall.scan(3, 3, "correct")
    hall.scan(4, 3, "review", asks=[("shade", 1, "", True, True)])
    looked = {"scan": 4, "part": 0, "crop": 1, "reply": "wrong"}
    hall.send("judge_screenful", JUDGE, round="1", replies=[looked])

    def marked():
        return [it for it in (1, 2, 3, 4) if 3 in hall.round.booklet(it).marks]

    assert marked() == [1, 2, 3, 4]
    hall.parts(3, of="cells", count=10, each=4)
    assert marked() == [2, 3]
    assert not [*all_waiting(hall.state, hall.round), *zeros(hall.round)]
    hall.undo("revised")
    assert marked() == [1, 2, 3, 4]
    hall.parts(3, of="cells", count=10, each=4)
    hall.on("decide_mark", 1, item=3, mark="wrong", solved=7)
    assert hall.totals(1, 2, 3) == [28, 0, 50]
    hall.parts(3, of="cells", count=5, each=4)
    assert marked() == [2, 3]


def test_two_counts_that_differ_go_to_a_judge_and_a_query_can_change_one():
    hall = Hall()
    hall.parts(3, count=5, each=10)
    hall.enter(1, "++-", details={3: {"solved": 2}})
    hall.on("enter_marks", 1, marks={3: "wrong"}, details={3: {"solved": 3}}, second=True)
    assert 3 not in hall.round.booklet(1).marks
    hall.on("decide_mark", 1, item=3, mark="wrong", solved=3)
    hall.finalise()
    rejudged = {"remedy": "rejudge", "reason": "Miscounted", "marks": {1: "wrong"}}
    hall.send("correct_puzzle", round="1", item=3, detail={"solved": 4}, **rejudged)
    assert hall.totals(1) == [90]
    with pytest.raises(Refusal, match="reopen it first"):
        hall.parts(2, count=3, each=10)


def test_a_wrong_answer_costs_points_and_a_blank_one_does_not():
    hall = Hall(wrong_points=2, wrong_share="0.25")
    hall.enter(1, "-+-")
    hall.enter(2, "-+-", details={3: {"blank": True}})
    hall.enter(3, "---")
    hall.scan(4, 1, "incorrect", "blank")
    hall.scan(4, 2, "incorrect", "far")
    assert hall.totals(1, 2, 3) == [30 - 7 - Fraction("14.5"), 23, 0]
    assert [str(it) for it in hall.round.booklet(4).marks.values()] == ["blank"]
    assert "Wrong answers (puzzles 1, 3) cost 21.5" in hall.told(1)
    hall.rules(below_zero=True)
    assert hall.totals(3) == [-31]


def test_a_penalty_that_comes_after_the_marks_is_never_put_on_a_blank():
    hall = Hall()
    hall.enter(1, "++-")
    hall.rules(wrong_points=5)
    assert (hall.totals(1), round_score(hall.round, 1).complete) == ([50], False)
    hall.enter(1, "++-")
    assert hall.totals(1) == [45]


def test_a_hint_costs_a_share_of_its_puzzle_and_no_more_than_it_earned():
    hall = Hall(hint_share="0.25")
    for item in (2, 3, 3, 1):
        hall.on("record_hint", 1, Actor(Role.PROCTOR, "Proctor"), item=item)
    hall.enter(1, "-++")
    assert hall.totals(1) == [80 - Fraction("7.5") - 25]
    hall.finalise()
    (slip,) = score_slips(hall.state, hall.round, 1)[0]
    assert "2 hints on puzzle 3 cost 25" in slip.heading.note
    with pytest.raises(Refusal, match="hints cost nothing"):
        Hall().on("record_hint", 1, item=1)


def test_a_typed_score_is_questioned_above_the_points_and_stands_in_for_marks():
    hall = Hall()
    with pytest.raises(Refusal, match="worth 20 points; is 25 really meant"):
        hall.enter(1, "-++", details={1: {"points": 25}})
    hall.enter(1, "-++", details={1: {"points": 25, "sure": True}})
    with pytest.raises(Refusal, match="worth 100 points"):
        hall.on("type_score", 2, points=110)
    hall.on("type_score", 2, points="62.5")
    hall.on("type_score", 3, points=100, all_right=True)
    with pytest.raises(Refusal, match="is a change really meant"):
        hall.on("type_score", 2, points=26)
    for entrant in (2, 3):
        hall.on("enter_finish_time", entrant, time="2:00", left=True)
    hall.finalise()
    assert hall.totals(1, 2, 3) == [105, Fraction("62.5"), 130]
    with pytest.raises(Refusal, match="finalised without"):
        hall.undo("type_score")


def test_each_bonus_has_its_own_condition_and_rounding():
    by_second = {"bonus_per_second": "0.25", "second_enough_right": 2, "second_rounding": "down"}
    hall = Hall(**by_second)
    for entrant, marks in enumerate(("+++", "-++", "--+", "m++"), 1):
        hall.enter(entrant, marks, "6:30")
    hall.on("settle_minor", 4, DIRECTOR, item=1, confirm=True)
    assert hall.totals(1, 2, 3, 4) == [100 + 90 + 97, 80 + 97, 50, 80 + Fraction("67.5") + 97]
    assert "Bonus 97 for 390 seconds left, with 2 right" in hall.told(2)


def test_the_order_of_finishing_counts_only_those_who_meet_its_condition():
    hall = Hall(bonus_per_minute=0, minor_puzzles=0, bonus_by_order=[50, 30, 20])
    lefts = ("9:00", "8:00", "7:00", "7:00", "6:00")
    for entrant, left in enumerate(lefts, 1):
        hall.enter(entrant, "+++" if entrant > 1 else "-++", left)
    assert hall.totals(1, 2, 3, 4, 5) == [80, 150, 130, 130, 100]
    assert "Bonus 50 for place 1 in the order of finishing (provisional)" in hall.told(2)
    hall.send("disqualify", entrant=2)
    assert hall.totals(3, 4, 5) == [150, 150, 120]
    assert not could_earn_bonus(hall.round, hall.round.booklet(1), 1)
    hall.rules(order_minor_puzzles=1, order_minor_share="0.5")
    assert could_earn_bonus(hall.round, hall.round.booklet(1), 1)
    hall.finalise()
    assert "Bonus 50 for place 1 in the order of finishing" in hall.told(3)


def test_a_silent_phone_holds_up_a_round_in_which_it_could_win_a_place():
    hall = Hall(bonus_per_minute=0, bonus_by_order=[50])
    hall.send("grant_access", role="proctor", label="Phone", token_hash=digest("p"))
    hall.send("note_phone", SERVER, round="1", grant=1, since=hall.now - 5 * MINUTE)
    hall.enter(1, "+++")
    hall.enter(2, "+++", "4:00")
    assert hall.state.phones_awaited(hall.round) == ["Phone"]
    hall.enter(3, "+++", "6:00")
    assert hall.state.phones_awaited(hall.round) == []


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ({"parts": {"count": 3, "each": 10}}, "add up to 30, but all right earns 20"),
        ({"parts": {"count": 3}}, "count with each"),
        ({"parts": {"of": "puzzles", "scale": [1, 2, 3, 4]}}, "needs 3 puzzles after it"),
        ({"settings": {"order_enough_right": 4}}, "has only 3"),
        ({"settings": {"bonus_by_order": [10, 20]}}, "must not rise"),
    ],
)
def test_a_rule_that_cannot_work_is_refused(command, cause):
    hall = Hall()
    with pytest.raises(Refusal, match=cause):
        hall.parts(1, **command["parts"]) if "parts" in command else hall.rules(
            **command["settings"]
        )


def test_examples_are_worked_out_for_settings_that_are_not_saved():
    hall = Hall()
    settings = {"bonus_per_second": 1, "hint_share": "0.5", "wrong_points": 5}
    command = parse_command({"kind": "set_round", "round": "1", "settings": settings})
    examples = examples_view(hall.state, command)["examples"]
    assert examples["round"] == "All right with 6:30 left scores 580."
    assert examples["minute"].endswith("earns 90 of this bonus; one minor mistake, 67.5.")
    assert examples["wrong"].endswith("scores 75; with it blank, 80.")
    assert examples["hint"].endswith("scores 90.")
    assert not hall.round.plan.costs.hint_share


def test_a_file_sets_the_rules_but_cannot_change_them_unseen(tmp_path):
    file = write_championship(tmp_path) / "event.toml"
    edit(file, "points = 30", 'points = 30, parts = { of = "grids", scale = [10, 20] }')
    edit(file, "bonus_per_minute = 15", "bonus_by_order = [9, 4]\nhint_share = 0.5")
    with open_event(tmp_path) as ledger:
        plan_ = ledger.state.rounds["2"].plan
        assert (plan_.items[0].parts.steps, plan_.order_bonus.by_order) == ((10, 20), (9, 4))
        ledger.execute(parse_command({"kind": "start", "round": "2"}), DIRECTOR)
    with open_event(tmp_path) as ledger:
        assert not ledger.notices
    edit(file, "[10, 20]", "[5, 25]")
    with open_event(tmp_path) as ledger:
        assert ledger.state.rounds["2"].plan == plan_
        assert "use the Setup page" in " ".join(ledger.notices)
