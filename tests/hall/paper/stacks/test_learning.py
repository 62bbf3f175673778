"""A competitor strikes out empty cells with a stroke that looks like a 1."""

import asyncio
import shutil
from contextlib import closing
from dataclasses import replace
from functools import partial
from types import SimpleNamespace
from unittest.mock import AsyncMock

import pytest

from hall.bundled import example_path
from hall.folder.audit import audit
from hall.folder.event import for_printing, open_event
from hall.log import readings
from hall.paper.keys import Keys
from hall.paper.printing.rounds import RoundBooklet
from hall.paper.printing.sheets import heat_sheets
from hall.paper.specimens import Specimens
from hall.paper.stacks.filing import Filer
from hall.paper.stacks.stack import open_stack
from hall.paper.stacks.takes import Stand
from hall.workers.local import Workers
from hall.workers.samples import MOST_SAMPLES, Samples, specimen_of
from judge.engine.actors import SERVER, Actor, Role
from judge.engine.undo import Undo
from judge.marking.marks import DecideMark
from judge.marking.screenfuls import JudgeScreenful, Looked
from judge.puzzles.boards.layers import Kind
from judge.puzzles.formats import parse
from scanner.simulation import Writer, fill, print_page
from tests.hall.paper.stacks.paper import scanned
from tests.hall.server.hall import running
from tests.judge.race import latest

DIRECTOR = Actor(Role.DIRECTOR, "Director")
WRITER = Writer.random(3, tool="pencil", shading="stroke", notes=("shaded-empties",), note_rate=1)
EVENT = """
format = 1
name = "Test Cup"
roster = "roster.csv"
[rounds.1]
name = "First"
minutes = 30
puzzles = [{ source = "spiral-skyscrapers.toml", points = 20 }]
[rounds.2]
name = "Second"
minutes = 30
puzzles = [{ source = "fuzuli.toml", points = 20 }]
[heats.playoff]
name = "Play-off"
finishers = 1
puzzles = ["magic-summer.toml"]
"""


@pytest.fixture(scope="module")
def printed(tmp_path_factory):
    """A judge has accepted competitor 1's sheet of the first round."""
    root = tmp_path_factory.mktemp("learning")
    (folder := root / "event").mkdir()
    for genre in ("spiral-skyscrapers", "fuzuli", "magic-summer"):
        shutil.copy(example_path(genre), folder)
    rows = "".join(f"{n},Competitor {n},NED,{n}\n" for n in (1, 2))
    (folder / "roster.csv").write_text("number,name,country,desk\n" + rows, encoding="utf-8")
    (folder / "event.toml").write_text(EVENT, encoding="utf-8")
    state = for_printing(folder)

    def solved(name, sheet, extra=False, writer=WRITER):
        answer = parse(state.puzzles[sheet.code.puzzle].text, "puzzle.toml").answer
        if extra:
            [field] = sheet.template.fields
            empty = (it for it in field.spots if it not in answer["number"] | field.layer.givens)
            answer = {"number": answer["number"] | {next(empty): 1}}
        page = fill(print_page(sheet), sheet.template, answer, writer, len(name))
        (root / name).write_bytes(scanned(page))

    first, second = (RoundBooklet(state, state.rounds[it]) for it in "12")
    solved("first.jpg", first.sheets(1)[0])
    solved("second.jpg", second.sheets(1)[0])
    solved("slip.jpg", second.sheets(1)[0], extra=True)
    solved("plain.jpg", second.sheets(1)[0], writer=replace(WRITER, notes=()))
    solved("one-wrong.jpg", first.sheets(2)[0], extra=True, writer=replace(WRITER, note_rate=0.2))
    solved("another.jpg", second.sheets(2)[0])
    solved("final.jpg", next(iter(heat_sheets(state, state.heats["playoff"]))))
    with open_event(folder) as ledger:
        assert told(asyncio.run(filed(ledger, root / "first.jpg"))) == ("review", ())
        ledger.execute(DecideMark(round="1", entrant=1, item=1, mark="right"), DIRECTOR)
    return root


async def filed(ledger, picture, **options):
    async with open_stack([str(picture)]) as stack:
        with closing(Keys(ledger.folder, ledger.state.puzzles, stack.workers)) as keys:
            execute = partial(ledger.execute, actor=SERVER)
            filer = Filer(ledger.pictures, ledger.state, keys, execute, **options)
            [page] = [it async for it in filer.file(stack)]
    return page.outcomes[0]


@pytest.fixture
def event(printed, tmp_path):
    with open_event(shutil.copytree(printed / "event", tmp_path / "event")) as ledger:
        yield SimpleNamespace(
            ledger=ledger,
            file=lambda name, **options: filed(ledger, printed / name, **options),
            first=ledger.state.scans[1],
            undo=partial(
                ledger.execute, Undo(step=latest(ledger.state, "mark_decided").id), DIRECTOR
            ),
        )


def told(outcome):
    return outcome.findings[0].verdict, outcome.findings[0].taught_by


async def test_an_accepted_sheet_teaches_for_its_writer_alone(event):
    second = await event.file("second.jpg")
    assert told(second) == ("correct", (event.first.number,))
    assert told(await event.file("another.jpg")) == ("review", ())
    event.undo()
    assert readings.load(event.ledger.pictures, second.scan).findings == second.findings


async def test_a_page_under_a_stations_camera_is_read_with_the_specimen_too(event, printed):
    ledger, workers = event.ledger, Workers(0)
    execute = partial(ledger.execute, actor=SERVER)
    with closing(Keys(ledger.folder, ledger.state.puzzles, workers)) as keys:
        filer = Filer(ledger.pictures, ledger.state, keys, execute)
        stand = Stand(filer, ledger.state, execute, workers)
        await stand.file((printed / "second.jpg").read_bytes(), "take")
    assert ledger.state.rounds["2"].booklets[1].outcome(1) == "right"


async def test_a_real_1_among_the_strokes_still_goes_to_a_judge(event):
    slip = await event.file("slip.jpg")
    assert told(slip) == ("review", (event.first.number,))
    assert len(slip.findings[0].doubts) == 1


async def test_an_undo_withdraws_what_was_learnt(event):
    event.undo()
    assert told(await event.file("second.jpg")) == ("review", ())


async def test_learning_can_be_switched_off(event):
    assert told(await event.file("second.jpg", learning=False)) == ("review", ())


async def test_lost_samples_are_reported_and_stop_no_reading(event):
    pictures = event.ledger.pictures
    assert audit(event.ledger.folder).problems == []
    pictures.path(digest := readings.load(pictures, event.first).samples).unlink()
    assert told(await event.file("second.jpg")) == ("review", ())
    [problem] = audit(event.ledger.folder).problems
    assert digest[:12] in problem


async def specimen_for(event, puzzle, competitor=1):
    ledger = event.ledger
    with closing(Keys(ledger.folder, ledger.state.puzzles, None)) as keys:
        return await Specimens(ledger.pictures, ledger.state, keys).of(competitor, puzzle)


async def test_a_sheet_never_teaches_for_its_own_puzzle(event):
    assert await specimen_for(event, event.first.puzzle) is None


async def test_only_the_confirmed_crops_of_a_wrong_sheet_teach(event):
    scan, state = (await event.file("one-wrong.jpg")).scan, event.ledger.state
    specimen = partial(specimen_for, event, state.rounds["2"].plan.items[0].puzzle, 2)
    assert await specimen() is None
    replies = [
        Looked(scan=scan.number, part=0, crop=crop, reply=reply)
        for crop, reply in ((1, "wrong"), (2, "right"))
    ]
    event.ledger.execute(JudgeScreenful(round="1", replies=replies), DIRECTOR)
    crop = readings.load(event.ledger.pictures, scan).crops[0][1]
    assert [(it.site, it.value) for it in (await specimen()).marks] == [(crop.site, None)]
    event.ledger.execute(Undo(step=latest(state, "screenful_judged").id), DIRECTOR)
    assert await specimen() is None


async def test_a_right_sheet_that_the_specimen_agrees_with_is_read_once(event):
    assert told(await event.file("plain.jpg")) == ("correct", ())


@pytest.mark.parametrize("meaning", [lambda it: it and it % 4 + 1, lambda _: None])
async def test_a_specimen_that_disagrees_calls_a_judge_and_gives_no_zero(
    event, monkeypatch, meaning
):
    specimen = await specimen_for(event, event.ledger.state.rounds["2"].plan.items[0].puzzle)
    marks = tuple(it.model_copy(update={"value": meaning(it.value)}) for it in specimen.marks)
    wrong = specimen.model_copy(update={"marks": marks})
    monkeypatch.setattr(Specimens, "of", AsyncMock(return_value=wrong))
    assert told(await event.file("plain.jpg"))[0] == "review"


async def test_a_specimen_has_a_limit_and_keeps_to_the_newest_weights(event):
    pictures = event.ledger.pictures
    one = Samples.model_validate_json(pictures.get(readings.load(pictures, event.first).samples))
    marks = [one.marks[0].model_copy(update={"value": n % 90}) for n in range(MOST_SAMPLES)]
    many = one.model_copy(update={"marks": tuple(marks)})
    older = many.model_copy(update={"network": "older"})
    specimen = specimen_of({3: many, 2: older, 1: many}, [Kind.NUMBER])
    assert len(specimen.marks) == MOST_SAMPLES
    assert 2 not in specimen.scans
    assert specimen_of({1: many}, [Kind.LETTER]) is None


async def test_the_rounds_teach_for_the_play_off(printed, tmp_path):
    async with running(shutil.copytree(printed / "event", tmp_path / "event")) as hall:
        await hall.start()
        await hall.hand(1)
        _, answer = await hall.upload((printed / "final.jpg").read_bytes(), competitor=1)
        _, scan = await hall.ask("director", "GET", f"/api/scans/{answer['scan']}")
    assert (scan["verdict"], scan["taught_by"]) == ("correct", [1])
