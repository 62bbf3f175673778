"""The harness's power cut keeps what the product syncs, and misses each sync that is left out."""

import multiprocessing
import os
from random import Random

import pytest

from hall.folder.audit import audit
from hall.log.ledger import Ledger, read_state
from judge.engine.actors import SERVER
from judge.engine.clock import Start
from judge.playoff.hands import RaiseHand
from judge.playoff.scans import SubmitScan
from tests.benchmarks.crashes.power import Power
from tests.benchmarks.crashes.syncs import report_syncs
from tests.judge.race import DIRECTOR, PROCTOR, plan

FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload([__name__])


def hand_in(folder, address, left_out):
    report_syncs(address, left_out)
    ledger = Ledger(folder)
    ledger.execute(Start(heat="final"), DIRECTOR, "key")
    ledger.execute(RaiseHand(heat="final", competitor=1), PROCTOR)
    picture = ledger.pictures.put(b"photo")
    ledger.execute(SubmitScan(heat="final", competitor=1, picture=picture), PROCTOR)
    os._exit(0)


@pytest.fixture(autouse=True)
def _planned(tmp_path):
    with Ledger(tmp_path) as ledger:
        ledger.execute(plan(), SERVER)


def run(power, job, folder, left_out=""):
    server = FORKS.Process(target=job, args=(folder, power.address, left_out))
    server.start()
    server.join()
    assert server.exitcode == 0


@pytest.mark.parametrize("luck", [0, 0.5])
def test_a_power_cut_loses_nothing_acknowledged(tmp_path, luck):
    with Power(tmp_path) as power:
        run(power, hand_in, tmp_path)
        power.cut(Random(1), luck)
    assert power.dropped.total() and audit(tmp_path).problems == []
    assert len(read_state(tmp_path).scans) == 1


@pytest.mark.parametrize("left_out", ["log", "files", "folders"])
def test_a_sync_that_is_left_out_is_missed(tmp_path, left_out):
    with Power(tmp_path) as power:
        run(power, hand_in, tmp_path, left_out)
        power.cut(Random(1), 0)
    assert audit(tmp_path).problems or not read_state(tmp_path).scans
