import shutil

from hall.bundled import example_path
from hall.paper.printing.sheets import heat_sheets
from tests.hall.folder.test_playoff import write_playoff
from tests.hall.server.hall import photo, running


async def test_a_sheet_printed_for_a_winner_not_yet_known_is_judged_as_theirs(tmp_path):
    settings = 'format = "ladder"\nqualifiers = 3\nspread_s = 0'
    heats = (("first", "best_seed = 2"), ("final", ""))
    write_playoff(tmp_path, "name,points\nA,3\nB,2\nC,1\n", "ABC", settings, heats)
    shutil.copy(example_path("tapa"), tmp_path / "3.toml")
    async with running(tmp_path) as hall:
        state = hall.server.state
        assert (await hall.ask("judge", "GET", "/api/playoffs"))[0] == 403
        await hall.do("director", "draw_playoff")
        sheet = list(heat_sheets(state, state.heats["final"]))[2]
        assert sheet.heading.name == "Winner of First"
        await hall.do("director", "start", heat="first")
        await hall.do("proctor", "raise_hand", heat="first", competitor=3)
        await hall.do("director", "decide_sheet", attempt=1, correct=True)
        await hall.wait(60_000)
        await hall.do("director", "start", heat="final")
        await hall.do("proctor", "raise_hand", heat="final", competitor=3)
        assert (await hall.upload(photo(sheet.code)))[1]["competitor"] == 3
        await hall.wait(60_000)
        _, overview = await hall.ask("director", "GET", "/api/playoffs")
        assert [it["name"] for it in overview["ranking"]] == ["C", "A", "B"]


async def test_a_photo_finds_its_own_match_among_those_side_by_side(tmp_path):
    heats = (("semi", "side_by_side = true"), ("final", ""))
    points = "name,points\nA,4\nB,3\nC,2\nD,1"
    write_playoff(tmp_path, points, "ABCD", 'format = "bracket"\nqualifiers = 4', heats)
    shutil.copy(example_path("tapa"), tmp_path / "1.toml")
    async with running(tmp_path) as hall:
        await hall.do("director", "draw_playoff")
        await hall.do("director", "start", heat="semi-1")
        await hall.wait(60_000)
        await hall.do("director", "raise_hand", heat="semi-1", competitor=1)
        await hall.do("director", "raise_hand", heat="semi-2", competitor=3)
        status, answer = await hall.upload(hall.photo(3))
        assert (status, answer["competitor"], answer["readable"]) == (200, 3, True)
        assert [len(it.scans) for it in hall.server.state.attempts.values()] == [0, 1]
