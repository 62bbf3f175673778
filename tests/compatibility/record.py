"""Records the fixtures of a format: `python -m tests.compatibility.record FOLDER`.

A fixture stands for the files that users already have, so it is never recorded again. A new format
gets a new folder. The pencil and the scanner are simulated.
"""

import asyncio
import json
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from click.testing import CliRunner

from hall.bundled import example_path
from hall.cli import main
from hall.demo.device import Device
from hall.log.ledger import read_state
from hall.log.rows import Row
from hall.paper.printing.rounds import RoundBooklet
from hall.paper.printing.sheets import heading_of, heat_sheets
from judge.playoff.ranking import standings
from judge.puzzles.formats import load, parse
from scanner.sheets import Sheet
from scanner.simulation import OfficeScanner, print_page, simulate
from tests.hall.server.hall import Time, running
from tests.scanner.booklets.setter import SIZES, booklet

EVENT = """\
format = 1
name = "Recorded Cup"
roster = "roster.csv"

[individual_rounds]
bonus_per_minute = 15
minor_share = 0.75
minor_puzzles = 1
leave_minutes = 5
query_minutes = 10

[team_rounds]
bonus_per_minute = 60

[rounds.1]
name = "Welcome"
minutes = 30
puzzles = [{ source = "tapa.toml", points = 40 }, { source = "slitherlink.toml", points = 10 }]

[rounds.2]
name = "Together"
minutes = 10
teams = true
puzzles = [
    { source = "akari.toml", points = 100, phase = 1 },
    { source = "tents.toml", points = 200, phase = 2 },
]

[rounds.2.floor_final]
puzzle = "shikaku.toml"
minutes = 5
bonuses = [100, 50]
first_session = 1

[heats.show]
name = "Exhibition"
competitors = [4, 5]
finishers = 1
puzzles = ["sudoku.toml"]

[playoff]
format = "ladder"
qualifiers = 4
spread_s = 120
minute_s = 60
countdown_s = 10
late_tap_s = 5
outage_s = 60

[playoff.heats.first]
name = "Heat 1"
best_seed = 3
puzzles = ["hitori.toml"]
reserves = ["nurikabe.toml"]

[playoff.heats.final]
name = "Final"
finishers = 3
puzzles = ["masyu.toml"]
"""
GENRES = (
    "tapa",
    "slitherlink",
    "akari",
    "tents",
    "hitori",
    "nurikabe",
    "masyu",
    "shikaku",
    "sudoku",
)
ROSTER = """\
number,name,country,team,desk,official,category
1,Finalist 1,North,North A,1,yes,
2,Финалист 2,North,North A,2,yes,under 18
3,決勝進出者 3,South,South A,3,yes,
4,Finalist 4,South,South A,4,yes,
5,Competitor 5,South,South A,5,yes,
6,Guest 6,North,,6,no,
"""
MINUTE = 60_000
HAND = {"hand_ms": 110_000, "correct": True}
SCANNER = OfficeScanner(dpi=110, noise=0, show_through=0, quality=45)  # For small files.


def hall_json(*words):
    result = CliRunner().invoke(main, [*map(str, words), "--json"], catch_exceptions=False)
    return result.exit_code, [json.loads(line) for line in result.stdout.splitlines()]


def done(*words):
    status, rows = hall_json(*words)
    assert status == 0, rows
    return rows


def stored_rows(folder):
    """Of a log that is closed. Nothing is left beside it."""
    uri = f"{(folder / 'events.db').resolve().as_uri()}?immutable=1"
    with closing(sqlite3.connect(uri, uri=True)) as log:
        return [Row(*it) for it in log.execute("select * from events order by seq")]


def places(state):
    return {
        key: [
            [it.competitor, it.place, it.solved, it.finish_ms] for it in standings(heat, state.at)
        ]
        for key, heat in state.heats.items()
    }


def scan_of(sheet, board, right=True):
    answer = {
        name: dict(list(it.items())[0 if right else 12 :]) for name, it in board.answer.items()
    }
    return simulate(print_page(sheet), sheet.template, answer, 1, device=SCANNER)


def commands(hall, who, **common):
    async def do(kind, **fields):
        """`undo hand_raised` takes back the latest event of that kind."""
        if kind.startswith("undo "):
            await hall.undo(who, kind.removeprefix("undo "))
        else:
            await hall.do(who, kind, **common, **fields)

    return do


async def before_the_outage(hall):
    for kind in ("start", "undo started", "start"):
        await commands(hall, "director", round="1")(kind)
    for kind in ("open_puzzles", "start"):
        await commands(hall, "director", heat="show")(kind)


async def listed_heat(hall):
    """A verdict falls overdue, and the proctors' stopwatches settle it."""
    do = commands(hall, "director", heat="show")
    await do("settle_outage", played_on=True)
    await commands(hall, "director", round="1")("settle_outage", played_on=True)
    await do("raise_hand", competitor=4)
    await hall.wait(2 * MINUTE)
    await do("enter_stopwatch", cards=[{"competitor": 4, "hands": [HAND]}])


async def individual_round(hall):
    state = hall.server.state
    direct, do = commands(hall, "director"), commands(hall, "director", round="1")
    await do("pause")
    await do("resume")
    await do("set_extra_time", extra_ms=MINUTE)
    await hall.wait(10 * MINUTE)
    await do("declare_finished", entrant=4)
    await do("undo finish_recorded")
    await do("declare_finished", entrant=1)
    late = hall.server.now() - 5 * MINUTE
    await commands(hall, "proctor", round="1")("declare_finished", entrant=2, tapped_at=late)
    await do("settle_finish_time", entrant=2, accept=True)
    await do("note_conduct", entrant=5, conduct="warning", reason="Talking")
    await do("undo note_conduct")
    await do("end")
    await do("reopen")
    await do("resume")
    await hall.wait(30 * MINUTE)
    await do("enter_finish_time", entrant=3, time="25:30")
    await direct("give_spare", spare=1, competitor=5)
    await direct("take_back_spare", spare=1)

    desk, booklet = (
        Device(hall.session, hall.tokens["judge"]),
        RoundBooklet(state, state.rounds["1"]),
    )
    sheet = next(iter(booklet.sheets(4)))
    await desk.feed_scanner("4.jpg", scan_of(sheet, load(example_path("tapa")), right=False))
    await desk.stacks_read()
    await direct("set_page_aside", scan=1)
    await direct("set_page_aside", scan=1, aside=False)
    await do("decide_mark", entrant=4, item=1, mark="right")
    await do("undo mark_decided")
    await do("decide_mark", entrant=4, item=1, mark="wrong")
    for entrant, marks in {
        1: {1: "right", 2: "right"},
        2: {1: "right", 2: "wrong"},
        3: {1: "right", 2: "right"},
        4: {2: "right"},
        5: {1: "wrong", 2: "wrong"},
    }.items():
        await do("enter_marks", entrant=entrant, marks=marks)
    await commands(hall, "judge", round="1")(
        "decide_mark", entrant=2, item=2, mark="minor_proposed"
    )
    await do("settle_minor", entrant=2, item=2, confirm=True)
    await do("note_conduct", entrant=6, conduct="absent")
    for kind in ("finalise_round", "reopen_marking", "finalise_round"):
        await do(kind)
    for kind in ("return_booklets", "undo return_booklets", "return_booklets"):
        await do(kind)


async def queries(hall):
    team = hall.server.state.competitors[5].team
    hall.tokens["captain"] = (await hall.server.grant("captain", "South", team=team)).token
    direct, ask = commands(hall, "director"), commands(hall, "captain")
    await ask("raise_query", round="1", entrant=5, item=2, text="The loop is closed.")
    await commands(hall, "judge")("answer_query", query=1, agree=False, text="It has a gap.")
    await ask("appeal_query", query=1, text="Please look again.")
    wish = {"round": "1", "item": 2, "remedy": "rejudge", "entrant": 5, "mark": "right"}
    await correct(hall, wish, reason="The line is faint")
    await direct("decide_query", query=1, uphold=True, text="The line is faint, but there.")
    await ask("raise_query", round="1", entrant=4, text="Is the total right?")
    await ask("withdraw_query", query=2)
    await correct(hall, {"round": "1", "item": 1, "remedy": "credit"}, reason="A faint print")
    await direct("undo puzzle_corrected")


async def correct(hall, wish, **more):
    _, shown = await hall.ask("director", "POST", "/api/corrections", json=wish)
    assert await hall.confirm(shown, **more) is None


async def team_round(hall):
    direct, do = commands(hall, "director"), commands(hall, "director", round="2")
    north, south = hall.server.state.teams
    await direct("freeze_standings")
    await do("start")
    await hall.wait(3 * MINUTE)
    await do("hand_in_phase", entrant=north, phase=1)
    await do("undo phase_handed_in")
    await do("hand_in_phase", entrant=north, phase=1)
    await do("hand_in_phase", entrant=south, phase=1)
    await hall.wait(3 * MINUTE)
    await do("declare_finished", entrant=south)
    await hall.wait(20 * MINUTE)
    for team in (north, south):
        await do("enter_marks", entrant=team, marks={1: "right", 2: "right"})
    await do("draw_floor_final")
    for kind in ("start_floor_session", "undo start_floor_session", "start_floor_session"):
        await do(kind, session=1)
    await hall.wait(MINUTE)
    await do("judge_floor_step", entrant=north, step=1, correct=False)
    await do("undo floor_step_judged")
    await do("judge_floor_step", entrant=north, step=1, correct=True)
    await hall.wait(10 * MINUTE)
    await do("start_floor_session", session=2)
    await hall.wait(10 * MINUTE)
    await do("time_floor_run", entrant=south, time="2:30")
    await do("finalise_round")
    await do("return_booklets")
    await direct("reveal_place", table="teams", place=2)
    await direct("undo place_revealed")
    await direct("reveal_standings")
    await hall.wait(20 * MINUTE)


async def sundries(hall):
    do = commands(hall, "director")
    await do("name_event", name="The Recorded Cup")
    await do("undo revised")
    await do("announce", text="Lunch is served.", for_ms=MINUTE)
    await do("clear_announcement")
    await do("cue_scene", scene="standings")
    await do("cue_scene", scene="auto")
    await do("show_mistakes", shown=True)
    await do("disqualify", entrant=5, reason="The wrong desk")
    await do("undo disqualify")
    await do("set_tie_breaks", tie_breaks=["round:1"])
    hall.tokens["lost"] = (await hall.server.grant("proctor", "A lost phone")).token
    await do("revoke_access", grant=max(it.number for it in hall.server.state.tokens.values()))
    await do("withdraw_qualifier", competitor=4, reason="Unwell")
    await do("undo withdraw_qualifier")
    await do("break_seeding_tie", order=[4, 5])
    for kind in ("draw_playoff", "undo playoff_drawn", "draw_playoff"):
        await do(kind)


async def first_heat(hall):
    state = hall.server.state
    direct, do = commands(hall, "director"), commands(hall, "director", heat="first")
    better, worse = state.heats["first"].lanes
    for kind in ("open_puzzles", "start", "undo started", "start"):
        await do(kind)
    await hall.wait(3 * MINUTE)
    await do("use_reserve", puzzle=state.heats["first"].puzzles[0], reason="A misprint")
    await do("end", reason="By mistake")
    await do("reopen")
    await do("resume")
    await do("pause")
    await do("resume")
    await do("withdraw", competitor=better, reason="Unwell")
    await do("undo withdraw")
    await do("credit_time", competitor=better, credit_ms=2000, reason="A broken pencil")
    await hall.wait(MINUTE)
    await do("issue_copy", competitor=better)
    await do("raise_hand", competitor=better)
    await direct("undo hand_raised")
    late = hall.server.now() - 20_000
    await commands(hall, "proctor", heat="first")("raise_hand", competitor=worse, tapped_at=late)
    attempt = len(state.attempts)
    await direct("settle_tap", attempt=attempt, accept=True)
    await direct("decide_sheet", attempt=attempt, correct=False)
    await direct("undo sheet_decided")
    await direct("decide_sheet", attempt=attempt, correct=True)
    await hall.wait(2 * MINUTE)


async def final(hall):
    """The second seed wins, once the director overrules the judge."""
    state = hall.server.state
    direct, do = commands(hall, "director"), commands(hall, "director", heat="final")
    heat = state.heats["final"]
    first, second, third = heat.lanes
    await do("open_puzzles")
    await do("start")
    await hall.wait(4 * MINUTE)
    board = parse(state.puzzles[heat.puzzles[0]].text)
    attempts = {}
    for competitor in (second, first, third):
        await do("raise_hand", competitor=competitor)
        attempts[competitor] = len(state.attempts)
        if competitor != third:
            sheet = next(it for it in heat_sheets(state, heat) if it.code.competitor == competitor)
            status, answer = await hall.upload(scan_of(sheet, board), competitor=competitor)
            assert (status, answer["readable"]) == (200, True), answer
        await direct("decide_sheet", attempt=attempts[competitor], correct=competitor != second)
        await hall.wait(2 * MINUTE)
    await direct("overrule", attempt=attempts[second], correct=True, reason="The judge misread it")
    await hall.wait(2 * MINUTE)


async def play(folder):
    time = Time()
    async with running(folder, time) as hall:
        await before_the_outage(hall)
    time.ms += 2 * MINUTE
    async with running(folder, time, hall.tokens) as hall:
        await listed_heat(hall)
        for part in (individual_round, queries, team_round, sundries, first_heat, final):
            await part(hall)
        return hall.tokens


def record_own_booklet(folder):
    """A page of it is kept as printed, with nothing written."""
    own = folder / "own.pdf"
    own.write_bytes(booklet(layout={"sudoku": (0, 50, 70, 10.5, 10.5)}, sizes=SIZES[:1]))
    done("booklet", "add", folder, own, "--heat", "show")
    done("booklet", "print", folder, "--competitor", 4, "-o", folder.parent / "own-page.pdf")
    for path in (own, *folder.glob("booklets/own/*.png")):
        path.unlink()


def record_event(folder):
    folder.mkdir()
    for genre in GENRES:
        shutil.copy(example_path(genre), folder / f"{genre}.toml")
    (folder / "event.toml").write_bytes(EVENT.encode())
    (folder / "roster.csv").write_bytes(ROSTER.encode())
    done("print", folder, "--round", "1", "-o", folder / "printed.pdf")
    (folder / "printed.pdf").unlink()
    record_own_booklet(folder)
    tokens = asyncio.run(play(folder))
    done("export", folder, "--format", "json")
    exported = json.loads((folder / "results" / "standings.json").read_bytes())
    kinds = sorted({row.kind for row in stored_rows(folder)})
    (verified,) = done("verify", folder)
    recorded = {key: verified[key] for key in ("events", "pictures", "head")}
    recorded |= {"tokens": tokens, "kinds": kinds, "places": places(read_state(folder))}
    shutil.rmtree(folder / "results")
    for name in ("events.lock", "events.uptime", "events.db-shm", "events.db-wal"):
        (folder / name).unlink(missing_ok=True)
    return recorded | {"tables": exported["tables"]}


def record_sheet(home):
    shutil.copy(example_path("yajilin"), home / "puzzle.toml")
    done("sheet", home / "puzzle.toml", "-o", home / "sheet.pdf")
    board = load(home / "puzzle.toml")
    sheet = Sheet(board.puzzle.template(), heading_of(board.puzzle))
    (home / "sheet.jpg").write_bytes(scan_of(sheet, board))


if __name__ == "__main__":
    home = Path(sys.argv[1])
    home.mkdir()
    recorded = record_event(home / "event")
    record_sheet(home)
    (home / "recorded.json").write_bytes(json.dumps(recorded, ensure_ascii=False).encode() + b"\n")
