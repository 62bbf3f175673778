import pytest
from click.testing import CliRunner

from hall.cli import main
from hall.paper.printing.desks import heat_cards
from judge.playoff.heat import Heat, Lane
from judge.playoff.plan import HeatSettings
from judge.refusal import Refusal
from judge.rounds.booklet import Booklet, Mark, Outcome
from judge.rounds.round import Ruling
from tests.hall.paper.printing.paper import contest, order, texts


def test_labels_seating_lists_and_cards_leave_nobody_out():
    state = contest(kinds=["A"] * 11).state
    for kind, times in (("labels", 1), ("seating", 2), ("cards", 1)):
        [printed] = getattr(order(state, "1"), kind)()
        said = " ".join(texts(printed.pdf)) + " "
        assert [said.count(f"Competitor {n} ") for n in range(1, 45)] == [times] * 44
    assert printed.count == 3
    assert "more than 5:00 left" in said


def test_a_heat_has_its_starts_and_a_stopwatch_card_for_each_desk():
    settings = HeatSettings(
        finishers=1, minute_ms=60_000, countdown_ms=0, late_tap_ms=0, outage_ms=0
    )
    lanes = {7: Lane(7, 1, 2, 0), 8: Lane(8, 2, 1, 116_883)}
    starts, *cards = heat_cards(contest().state, Heat("final", "Final", settings, (1, 2), lanes))
    assert [row[:2] for row in starts.rows] == [("0:00", "2"), ("1:56.88", "1")]
    assert [it.title for it in cards] == [
        "Desk 1: Competitor 8 starts at 1:56.88",
        "Desk 2: Competitor 7 starts at 0:00",
    ]


def test_slips_wait_for_the_marks_and_come_a_team_to_a_page():
    run = contest()
    state = run.state
    round_ = state.round("1")
    state.teams[60_001] = state.teams[60_001].model_copy(update={"name": "Team Z"})
    marks = {1: Mark(Outcome.RIGHT), 2: Mark(Outcome.WRONG), 3: Mark(Outcome.RIGHT)}
    round_.booklets.update({number: Booklet(number, marks) for number in range(1, 12)})
    with pytest.raises(Refusal, match=r"not yet marked for Competitor 12$"):
        list(order(state, "1").slips())
    round_.booklets[5] = Booklet(5, marks | {2: Mark(Outcome.MINOR)}, 26 * 60_000 + 500)
    for entrant, conduct in ((12, "absent"), (6, "zero")):
        run.send("note_conduct", round="1", entrant=entrant, conduct=conduct, reason="A reason")
    round_.rulings[1] = Ruling.VOID
    [printed] = order(state, "1").slips()
    second, third, last = texts(printed.pdf)
    assert "83.75 points Competitor 5" in second or "Competitor 5 83.75 points" in second
    assert "1 void 0 2 minor 0 3 50 Puzzles 50 + time bonus 33.75. Finished with 3:59" in second
    assert "given a zero" in second
    assert "No booklet" in third
    assert last.count("Team Z") == last.count("PROVISIONAL") == 4


@pytest.mark.parametrize(
    "words",
    [
        "--slips",
        "--spares 2",
        "--round 1 --heat final",
        "--labels --cards",
        "--round 1 --spares 2 --copy 2",
        "--solutions --puzzle 1",
    ],
)
def test_options_that_do_not_go_together_are_refused(words, tmp_path):
    assert CliRunner().invoke(main, ["print", str(tmp_path), *words.split()]).exit_code == 2
