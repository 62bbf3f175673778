"""A small event with one round, whose first puzzle has stored readings."""

import io
import shutil

from PIL import Image

from hall.bundled import example_path
from hall.log import readings
from hall.log.pictures import Pictures
from judge.engine.actors import SERVER
from judge.marking.pages import FilePage, Found
from judge.puzzles.formats import parse
from judge.verdicts.findings import finding_of
from judge.verdicts.judging import mark
from judge.verdicts.verdict import Verdict
from tests.judge.verdicts.readings import reading_of

EVENT = """
format = 1
name = "Test Cup"
roster = "roster.csv"
[rounds.1]
name = "Welcome"
minutes = 30
query_minutes = 60
puzzles = [{ source = "tapa.toml", points = 40 }, { source = "slitherlink.toml", points = 10 }]
"""
NAMES = {1: "North 1", 2: "North 2", 3: "South 3", 4: "South 4", 5: "South 5"}
# The shaded cells that each left out. 1 and 3 gave the same answer; 5 is marked by eye.
LEFT_OUT = {1: slice(0, 12), 2: slice(0, 0), 3: slice(0, 12), 4: slice(20, 30)}


def write_event(folder):
    folder.mkdir(exist_ok=True)
    for genre in ("tapa", "slitherlink"):
        shutil.copy(example_path(genre), folder / f"{genre}.toml")
    rows = "".join(f"{n},{name},{name[:5]},{name[:5]} A,{n}\n" for n, name in NAMES.items())
    (folder / "roster.csv").write_text("number,name,country,team,desk\n" + rows, "utf-8")
    (folder / "event.toml").write_text(EVENT, "utf-8")
    return folder


async def file_readings(server, folder, misjudged=()):
    """Gives each entrant's picture. The readings are made up, and are marked by the rules."""
    board = parse(example_path("tapa").read_text("utf-8"))
    store, pages = Pictures(folder / "pictures"), {}
    number = server.state.rounds["1"].plan.items[0].puzzle
    for entrant, left_out in LEFT_OUT.items():
        shaded = list(board.answer["shade"].items())
        del shaded[left_out]
        reading = reading_of(board.puzzle, {"shade": dict(shaded)})
        marking = mark(board.puzzle, reading, board.answer)
        finding = finding_of(marking, board.puzzle.template(), None)
        stored = readings.Stored(source="stack.pdf", findings=(finding,))
        page = io.BytesIO()
        Image.new("L", (210, 297), 250 - 10 * entrant).save(page, "JPEG")
        pages[entrant] = page.getvalue()
        verdict = Verdict.INCORRECT if entrant in misjudged else marking.verdict
        found = Found(readings.keep(store, stored), number, entrant, (verdict,))
        server._live.execute(FilePage(picture=store.put(pages[entrant]), found=(found,)), SERVER)
    return pages


def to_finalise():
    for entrant in NAMES:
        marks = {2: "right"} if entrant in LEFT_OUT else {1: "wrong", 2: "right"}
        yield "enter_marks", {"round": "1", "entrant": entrant, "marks": marks}
    yield "finalise_round", {"round": "1"}
