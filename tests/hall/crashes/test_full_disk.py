import asyncio
import os
import shutil
from functools import partial

import pytest

from hall.folder.audit import audit
from hall.folder.event import open_event
from hall.paper.stacks import inbox
from hall.workers.local import Workers
from tests.benchmarks.crashes.crowd import until
from tests.benchmarks.crashes.disk import Disk
from tests.hall.paper.stacks.booklets import Booklets
from tests.hall.paper.stacks.paper import scanned
from tests.hall.paper.stacks.test_inbox import inbox_of, whole
from tests.hall.server.hall import HEAT, make_event, running


async def test_a_full_disk_refuses_with_that_cause_and_service_resumes_with_room(tmp_path):
    with Disk(tmp_path / "disk") as disk:
        if not disk.can_fill:
            pytest.skip("this system has neither a tmpfs nor a limit on the size of files")
        folder = make_event(disk.path / "event")
        async with running(folder) as hall:
            await hall.start()
            await hall.hand()
            seq = hall.server.state.seq
            tap = partial(hall.send, "proctor", "raise_hand", "tap", heat=HEAT, competitor=2)
            stack = partial(hall.ask, "judge", "POST", "/api/stacks", data=bytes(9000))
            upload = partial(hall.upload, bytes(9000), competitor=1)
            with disk.full(os.getpid()):
                answers = [await tap(), await upload(), await stack()]
            for status, answer in answers:
                assert status == 507
                assert any(it in answer["error"] for it in ("full", "No space", "too large"))
            assert hall.server.state.seq == audit(folder).events == seq
            left = [*folder.glob("pictures/**/*"), *folder.glob("inbox/**/*")]
            assert not [it for it in left if it.is_file()]

            assert [(await it())[0] for it in (tap, tap, upload, upload)] == [200] * 4
            assert (len(hall.server.state.attempts), len(hall.server.state.scans)) == (2, 1)
        assert not audit(folder).problems


async def test_a_stack_waits_for_room_and_is_then_filed(tmp_path, monkeypatch):
    monkeypatch.setattr(inbox, "RETRY_S", 0.2)
    event = Booklets(tmp_path)
    photo = scanned(event.solved(event.booklet.sheets(1)[0]))
    with open_event(tmp_path) as ledger:
        shutil.rmtree(ledger.pictures.root, ignore_errors=True)
        ledger.pictures.root.touch()  # No picture can be stored.
        box = inbox_of(ledger, Workers(0))
        await box.receive("a.jpg", whole(photo))
        (delivery,) = box.deliveries
        async with asyncio.timeout(120):
            await until(lambda: delivery.tally.troubles, 0.01)
            assert "waits" in delivery.tally.troubles[0] and delivery.path.exists()
            ledger.pictures.root.unlink()
            await until(lambda: not delivery.path.exists())
        await box.close()
        assert (str(delivery.tally), len(ledger.state.scans)) == ("1 read", 1)
