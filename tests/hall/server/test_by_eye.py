import base64
import json

from hall.paper.printing.sheets import heading_of
from judge.puzzles.formats import load
from scanner.sheets import Sheet
from scanner.simulation import print_page, simulate
from tests.hall.server.hall import running
from tests.judge.puzzles.genres.test_answer_key import png


async def test_a_sheet_waits_for_a_judge_who_alone_sees_the_picture(folder):
    (folder / "key.png").write_bytes(png())
    (folder / "tapa.toml").write_text('title = "Fold"\npoints = 30\npicture = "key.png"', "utf-8")
    puzzle, secret = load(folder / "tapa.toml").puzzle, base64.b64encode(png())
    async with running(folder) as hall:
        await hall.start()
        await hall.hand()
        sheet = Sheet(puzzle.template(), heading_of(puzzle), hall.server.state.sheet_code(1, 1))
        await hall.upload(simulate(print_page(sheet), sheet.template, {}, 1, device="steady"))
        await hall.wait(61_000)
        (waiting,) = (await hall.view("judge"))["sheets"]
        assert waiting["needs_judge"] and waiting["scans"][0]["verdict"] == "review"
        assert (await hall.ask("judge", "GET", waiting["scans"][0]["overlay"]))[0] == 200
        assert secret in (await hall.ask("judge", "GET", waiting["solution"]))[1]
        for who in ("proctor", "station", None):
            assert (await hall.ask(who, "GET", waiting["solution"]))[0] in (401, 403)
            assert secret[:60].decode() not in json.dumps(await hall.view(who))
        await hall.do("judge", "decide_sheet", attempt=1, correct=True)
        assert (await hall.lane())["solved"] == 1
