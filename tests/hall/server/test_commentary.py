import pytest

from tests.hall.server.careers import PAST, write_careers
from tests.hall.server.hall import running


@pytest.fixture
async def hall(tmp_path):
    async with running(write_careers(tmp_path / "event")) as hall:
        for role in ("audience", "commentator"):
            hall.tokens[role] = (await hall.server.grant(role, role)).token
        for step in PAST:
            await (
                hall.wait(step) if type(step) is int else hall.do("director", step[0], **step[1])
            )
        yield hall


async def unsealed(hall):
    """Which of the final's puzzles and its reserve can be had. Every route must agree."""
    heat = hall.server.state.heats["final"]
    titles = set()
    for number in (*heat.planned, *heat.reserves):
        clues, drawn = await hall.ask("audience", "GET", f"/api/reached/{number}/clues.svg")
        path = f"/api/reached/{number}/solution.svg"
        assert (await hall.ask("audience", "GET", path))[0] == 403
        solution, solved = await hall.ask("commentator", "GET", path)
        assert clues == solution
        assert clues in (200, 403)
        if clues == 200:
            titles.add(hall.server.state.puzzles[number].genre)
            assert b"#0057d9" in solved
            assert b"#0057d9" not in drawn
        for who, route in (("audience", "/api/audience"), ("commentator", "/api/commentary")):
            listed = (await hall.ask(who, "GET", route))[1]["puzzles"]
            if number in heat.puzzles:
                assert bool(listed[heat.place_of(number)]) == (clues == 200)
    return titles


async def test_a_puzzle_is_sealed_until_a_finalist_has_it_on_the_desk(hall):
    assert await unsealed(hall) == set()
    await hall.do("director", "start", heat="final", countdown_ms=10_000)
    await hall.wait(9_999)
    assert await unsealed(hall) == set()
    await hall.wait(1)
    assert await unsealed(hall) == {"tapa"}

    await hall.do("director", "raise_hand", heat="final", competitor=2)
    await hall.do("director", "decide_sheet", attempt=3, correct=True)
    await hall.wait(59_999)
    assert await unsealed(hall) == {"tapa"}
    await hall.wait(1)
    assert await unsealed(hall) == {"tapa", "masyu"}

    masyu = hall.server.state.heats["final"].puzzles[1]
    await hall.do("director", "use_reserve", heat="final", puzzle=masyu)
    assert "hitori" in await unsealed(hall)
    for who in ("proctor", "station", "judge"):
        assert (await hall.ask(who, "GET", "/api/audience"))[0] == 403
    assert (await hall.ask("audience", "GET", "/api/commentary"))[0] == 403


async def test_form_comes_from_rounds_and_earlier_heats_of_the_genre_and_its_variants(hall):
    (classics, heat), masyu = (await hall.ask("commentator", "GET", "/api/commentary"))[1]["form"]
    assert masyu == []
    assert (classics["where"], classics["solvers"], classics["field"]) == ("Classics", 2, 3)
    assert classics["results"]["1"] == {
        "outcome": "solved",
        "points": 20,
        "finished_ms": 1_200_000,
        "round": {"points": 20 + 30 + 10 * 10, "rank": 1},
    }
    assert [classics["results"]["2"][key] for key in ("outcome", "points")] == ["wrong", 0]
    assert (heat["where"], heat["solvers"], heat["field"]) == ("Heat 1", 1, 3)
    assert heat["results"]["1"] == {"outcome": "solved", "solving_ms": 105_000, "returns": 1}
    assert heat["results"]["2"] == {"outcome": "unfinished", "returns": 0}


async def test_a_mark_changed_in_a_freeze_does_not_reach_the_commentator(hall):
    await hall.do("director", "freeze_standings")
    before = await hall.ask("commentator", "GET", "/api/commentary")
    assert before[1]["form"][0][0]["results"]["2"]["round"] == {"points": 30, "rank": 2}
    await hall.do("director", "enter_marks", round="1", entrant=2, marks={1: "right"})
    assert await hall.ask("commentator", "GET", "/api/commentary") == before

    await hall.do("director", "reveal_standings")
    after = await hall.ask("commentator", "GET", "/api/commentary")
    assert after[1]["form"][0][0]["solvers"] == 3
