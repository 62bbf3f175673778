import asyncio
from contextlib import closing
from functools import partial

from hall.folder.event import open_event
from hall.paper.keys import Keys
from hall.paper.stacks.filing import Filer
from hall.paper.stacks.inbox import INBOX, Inbox
from hall.workers.local import Workers
from judge.engine.actors import SERVER
from judge.rounds.booklet import Mark, Outcome
from tests.hall.paper.stacks.booklets import Booklets
from tests.hall.paper.stacks.paper import scanned


async def whole(data):
    yield data


def inbox_of(ledger, workers):
    keys = Keys(ledger.folder, ledger.state.puzzles, workers)
    filer = Filer(ledger.pictures, ledger.state, keys, partial(ledger.execute, actor=SERVER))
    return Inbox(ledger.folder, filer, workers)


async def test_uploads_outlive_a_restart_and_a_bad_file_is_named(tmp_path):
    event = Booklets(tmp_path)
    photo = scanned(event.solved(event.booklet.sheets(1)[0]))
    with open_event(tmp_path) as ledger, closing(Workers(1)) as workers:
        opened = partial(inbox_of, ledger, workers)
        inbox = opened()
        await inbox.close()
        await inbox.receive("../photo 1.jpg", whole(photo))
        await inbox.receive("notes.pdf", whole(b"not a scan"))
        assert not ledger.state.scans

        inbox = opened()
        async with asyncio.timeout(120):
            for _ in iter(lambda: any((tmp_path / INBOX).iterdir()), False):
                await asyncio.sleep(0.05)
        await inbox.close()
        assert ledger.state.rounds["1"].booklets[1].marks == {1: Mark(Outcome.RIGHT)}
    tallies = {it.path.name: it.tally for it in inbox.deliveries}
    assert str(tallies["-photo-1.jpg"]) == "1 read"
    assert tallies["notes.pdf"].troubles[0].startswith("notes.pdf: ")
