"""A right answer passes unseen only on its solver's own sheet."""

from judge.puzzles.reading import SheetCode
from tests.hall.server.hall import photo


async def sheet_of(hall, competitor=1):
    sheets = (await hall.view("judge"))["sheets"]
    return next(it for it in sheets if it["competitor"] == competitor)


async def test_a_sheet_whose_code_names_no_event_goes_to_a_judge(hall):
    await hall.start()
    await hall.hand()
    await hall.upload(photo(SheetCode()), competitor=1)
    sheet = await sheet_of(hall)
    assert sheet["needs_judge"] and "check whose sheet it is" in sheet["scans"][0]["reason"]


async def test_anothers_answer_under_ones_own_code_goes_to_a_judge(hall):
    await hall.start()
    for competitor, seed in (1, 1), (2, 2), (3, 1):
        await hall.hand(competitor)
        await hall.upload(hall.photo(competitor, seed=seed), competitor=competitor)
    first, other, copy = [await sheet_of(hall, it) for it in (1, 2, 3)]
    assert [it["needs_judge"] for it in (first, other, copy)] == [False, False, True]
    assert f"same pencil strokes are on a sheet of {first['name']}" in copy["scans"][0]["reason"]
