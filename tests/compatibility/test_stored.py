"""What each release stored opens whole. When one of these fails, mend the code, not the fixture."""

import json

import pytest

import puzzle_hall
from display.views.roles import Running, view_for
from hall.folder.event import open_event
from hall.log import readings
from hall.log.ledger import read_state
from hall.log.pictures import Pictures
from hall.paper.printing.runs import take_up_runs, unprinted
from hall.server.replay.playback import Playback
from judge.engine.actors import PUBLIC, SERVER
from judge.results.standings import results
from tests.compatibility.conftest import FORMAT_1
from tests.compatibility.record import done, hall_json, places, stored_rows
from tests.compatibility.summary import summary_of
from tests.hall.server.hall import Time, running


@pytest.fixture(params=["format-1", "events-2"])
def stored(request):
    return FORMAT_1.with_name(request.param)


def test_the_event_verifies_and_has_its_places(event, recorded):
    (found,) = done("verify", event, "--head", recorded["head"])
    assert (found["events"], found["pictures"]) == (recorded["events"], recorded["pictures"])
    assert sorted({row.kind for row in stored_rows(event)}) == recorded["kinds"]
    assert places(read_state(event)) == recorded["places"]


def test_its_files_still_say_what_its_log_does(event, recorded):
    before = summary_of(read_state(event))
    with open_event(event) as ledger:
        state = ledger.state
        take_up_runs(event, state, lambda run: ledger.execute(run, SERVER), first=True)
    assert (ledger.notices, summary_of(state)) == ([], before)
    with open_event(event) as again:
        assert again.state.seq == state.seq
    assert unprinted(event, state, state.rounds["1"]) == ([], [], True, False)
    (scan,) = state.rounds["1"].booklets[4].scans.values()
    (finding,) = readings.load(Pictures(event / "pictures"), scan).findings
    assert (finding.verdict,) == scan.verdicts and finding.straightened and finding.distance


def test_it_exports_the_same_standings(event, recorded):
    rows = done("export", event)
    assert {row["format"] for row in rows} >= {"csv", "xlsx", "json", "pdf", "site"}
    exported = json.loads((event / "results" / "standings.json").read_bytes())
    tables = {table["key"]: table for table in exported["tables"]}
    for old in recorded["tables"]:
        new = tables[old["key"]]
        columns = [new["headings"].index(heading) for heading in old["headings"]]
        assert [[row[at] for at in columns] for row in new["rows"]] == old["rows"]


async def test_it_is_served_to_its_old_links(event, recorded):
    async with running(event, tokens=recorded["tokens"]) as hall:
        for role in ("director", "judge", "proctor", "station", "captain"):
            assert (await hall.view(role))["role"] == role
        assert (await hall.ask("lost", "GET", "/api/me"))[0] == 401
        _, booklet = await hall.ask("captain", "GET", "/api/trace?round=1&entrant=4")
        status, scan = await hall.ask("captain", "GET", booklet["items"][0]["scans"][0]["picture"])
        assert (status, scan[:2]) == (200, b"\xff\xd8")
        await hall.do("director", "announce", text="It goes on.")
        assert places(hall.server.state) == recorded["places"]
    done("verify", event, "--head", recorded["head"])


async def test_it_is_played_on_and_its_old_steps_are_undone(event, recorded):
    async with running(event, tokens=recorded["tokens"]) as hall:
        state = hall.server.state
        total = _total(state, 5)
        await hall.undo("director", "puzzle_corrected")
        assert _total(state, 5) == total - 10
        await hall.undo("director", "verdict_corrected")
        assert places(state)["final"] != recorded["places"]["final"]
        await hall.do("director", "change_people", competitors=[{"number": 7, "name": "Late"}])
    assert read_state(event) == state
    done("verify", event, "--head", recorded["head"])
    done("export", event, "--format", "json")


def _total(state, entrant):
    return next(it.total for it in results(state).competitors if it.entrant == entrant)


def test_it_replays_to_the_end(event, recorded):
    time = Time()
    playback = Playback(event, 1, None, time.source)
    for _ in range(10_000):
        playback.tick()
        view = view_for(playback.state, PUBLIC, playback.state.at, Running())
        time.ms += 30_000
        if playback.over:
            break
    assert (playback.state.seq, view["heat"]["name"]) == (recorded["events"], "Final")
    assert places(playback.state) == recorded["places"]


def test_its_stored_scans_are_still_identified_and_marked(event):
    state, pictures = read_state(event), Pictures(event / "pictures")
    first = next(it for it in state.attempts.values() if it.scans)
    _, rows = hall_json("mark", event, pictures.path(first.scans[0].picture))
    assert (rows[0]["competitor"], rows[0]["puzzle"]) == (first.competitor, first.puzzle)
    assert (rows[0]["status"], rows[0]["verdict"]) == ("read", "correct")


def test_its_own_booklet_still_agrees_and_its_page_is_read(stored, event):
    done("booklet", "check", event)
    _, rows = hall_json("mark", event, stored / "own-page.pdf")
    assert (rows[0]["competitor"], rows[0]["verdict"], rows[0]["doubts"]) == (4, "incorrect", [])


def test_the_puzzle_file_has_its_one_solution(stored):
    puzzle = puzzle_hall.load(stored / "puzzle.toml")
    assert (puzzle.genre, puzzle.rows, puzzle.columns) == ("yajilin", 10, 10)
    assert puzzle_hall.check(puzzle).correct
    assert puzzle_hall.solve(puzzle).solutions == 1


@pytest.mark.parametrize(
    ("file", "verdict"), [("sheet.pdf", "incorrect"), ("sheet.jpg", "correct")]
)
def test_the_printed_sheet_is_read_by_its_code(stored, file, verdict):
    _, (row,) = hall_json("mark", stored / "puzzle.toml", stored / file)
    assert (row["verdict"], "code" in row) == (verdict, True)
