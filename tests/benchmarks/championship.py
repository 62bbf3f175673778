"""A whole championship's log: restart time, memory, and the time from a verdict to the standings.

python -m tests.benchmarks.championship [--every-rule] [COMPETITORS...]

The log is the largest that the wpc-2014 preset gives: every answer is scanned, and one in twenty
goes to a judge. Its verdicts are random, and it has no pictures, which a restart never reads.
`--every-rule` switches on every kind of rule for points, bonuses and totals.
"""

import argparse
import http.client
import json
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

import psutil

from hall.folder.event import open_event
from hall.folder.new import create
from hall.server.access.devices import hand_out
from judge.engine import fold
from judge.engine.actors import SERVER, Role
from judge.engine.clock import End, Start
from judge.marking.agreement import NoteAgreement, basis_of, voices
from judge.marking.finalising import FinaliseRound, ReopenMarking
from judge.marking.marks import MarkDecided
from judge.marking.pages import FilePage, Found
from judge.results.cuts import MakeCut
from judge.results.standings import results
from judge.rounds.booklet import RIGHT, WRONG
from judge.rounds.finishing import FinishRecorded
from judge.verdicts.verdict import Verdict
from tests.benchmarks.every_rule import DIRECTOR, judged, switch_on

PER_PAGE = 2
VERDICTS = 10


def write_roster(folder, competitors, points=False):
    rows = ["number,name,country,team,desk" + ",points" * points]
    for n in range(1, competitors + 1):
        country = f"Country {(n + 3) // 4}"
        rows.append(f"{n},Competitor {n},{country},{country} A,{n}" + f",{n * 37 % 200}" * points)
    (folder / "roster.csv").write_text("\n".join(rows), encoding="utf-8")


def booklet(plan, entrant, dice):
    """The events that one booklet leaves in the log."""
    skill = dice.uniform(0.3, 1.05)
    whose = {"round": plan.id, "entrant": entrant}
    if skill > 0.95:
        yield FinishRecorded(**whose, finished_ms=dice.randrange(1, plan.length_ms))
    found, decisions = [], []
    for puzzle, items in plan.places.items():
        verdicts = []
        for item in items:
            right = dice.random() < skill
            if not right and plan.needs_detail(item):
                verdicts.append(Verdict.INCORRECT)
                solved = dice.randrange(3) if item in plan.counted else None
                mark = WRONG._replace(solved=solved, blank=False)
                decisions.append(MarkDecided(**whose, item=item, mark=mark))
            elif dice.random() < 0.05:
                verdicts.append(Verdict.REVIEW)
                mark = RIGHT if right else WRONG
                decisions.append(MarkDecided(**whose, item=item, mark=mark))
            else:
                verdicts.append(Verdict.CORRECT if right else Verdict.INCORRECT)
        found.append(Found(dice.randbytes(32).hex(), puzzle, entrant, tuple(verdicts)))
    for first in range(0, len(found), PER_PAGE):
        yield FilePage(picture=dice.randbytes(32).hex(), found=found[first : first + PER_PAGE])
    yield from decisions


def play(folder, competitors, every_rule=False):
    """Write the log, a round at a time. One round is left open for the verdicts that are timed."""
    create(folder, "wpc-2014")
    write_roster(folder, competitors, every_rule)
    dice = Random(2014)
    with open_event(folder) as ledger:
        state = ledger.state
        if every_rule:
            switch_on(ledger)
        for key, round_ in state.rounds.items():
            if key in state.programme.totals.cuts:
                ledger.execute(MakeCut(round=key), DIRECTOR)
            ledger.execute(Start(round=key), DIRECTOR)
            ledger.execute(End(round=key), DIRECTOR)
            events = [it for n in state.entrants(round_) for it in booklet(round_.plan, n, dice)]
            for n in state.entrants(round_) if every_rule else ():
                events += judged(round_.plan, n, dice)
            ledger.log.append(fold.enact(state, events, SERVER, state.at), ledger.log.last.wall)
            for puzzle, scans in voices(round_).items():  # No wrong answers agree.
                note = NoteAgreement(round=key, puzzle=puzzle, basis=basis_of(scans))
                ledger.execute(note, SERVER)
            ledger.execute(FinaliseRound(round=key), DIRECTOR)
        ledger.execute(ReopenMarking(round="3"), DIRECTOR)
        token = hand_out(state, lambda it: ledger.execute(it, SERVER), "", Role.JUDGE, "J").token
        booklets = state.rounds["3"].booklets.values()
        wrong = [it.entrant for it in booklets if it.marks[1] == WRONG and not it.decisions]
        # A verdict must show in the total, which a dropped round's or a scaled best would not.
        rows = results(state).competitors
        best = max(it.rounds["3"] for it in rows)
        moved = {
            it.entrant for it in rows if "3" not in it.working.dropped and it.rounds["3"] < best
        }
        wrong = [it for it in wrong if it in moved or not every_rule]
        puzzles = sum(len(it.plan.items) for it in state.rounds.values())
        return token, wrong[:VERDICTS], f"{puzzles} puzzles, {state.seq} events"


def ask(port, token, path, body=None):
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=120)
    try:
        headers = {"Authorization": f"Bearer {token}", "Idempotency-Key": str(time.time_ns())}
        headers["Content-Type"] = "application/json"
        connection.request("POST" if body else "GET", path, body and json.dumps(body), headers)
        response = connection.getresponse()
        content = response.read()
        assert response.status == 200, content
        return content
    finally:
        connection.close()


def total_of(standings, entrant):
    table = json.loads(standings)["table"]
    row = next(row for row in table["rows"] if f"Competitor {entrant}" in row)
    return row[table["headings"].index("Total")]


def cpu_s(process):
    return sum(process.cpu_times()[:2])


def time_verdict(server, port, token, entrant):
    before = ask(port, token, "/api/standings")
    verdict = {"kind": "decide_mark", "round": "3", "entrant": entrant, "item": 1, "mark": "right"}
    start, cpu = time.perf_counter(), cpu_s(server)
    ask(port, token, "/api/commands", verdict)
    after = ask(port, token, "/api/standings")
    seconds, cpu = time.perf_counter() - start, cpu_s(server) - cpu
    assert total_of(after, entrant) > total_of(before, entrant)
    return 1000 * seconds, 1000 * cpu


def restart(folder, token, entrants):
    """Timed from starting the process to its first answer."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "hall", "serve", folder, "--host", "127.0.0.1"]
    start = time.perf_counter()
    server = psutil.Popen([*command, "--port", str(port)], stdout=subprocess.DEVNULL)
    try:
        while True:
            assert server.poll() is None and time.perf_counter() - start < 300
            try:
                ask(port, token, "/healthz")
                break
            except ConnectionError:
                time.sleep(0.02)
        seconds, cpu = time.perf_counter() - start, cpu_s(server)
        time.sleep(5)  # The scanner's workers load their models.
        waits, cpus = zip(*(time_verdict(server, port, token, it) for it in entrants), strict=True)
        workers = sum(it.memory_info().rss for it in server.children(recursive=True))
        return (
            f"restart {seconds:.1f} s ({cpu:.1f} CPU s); verdict to standings "
            f"{statistics.median(waits):.0f} ms ({statistics.mean(cpus):.0f} CPU ms), "
            f"at most {max(waits):.0f} of {len(waits)}; "
            f"server {server.memory_info().rss / 1e6:.0f} MB, its workers {workers / 1e6:.0f} MB"
        )
    finally:
        for process in (*server.children(recursive=True), server):
            process.kill()
        server.wait()


def main(sizes, every_rule):
    for competitors in sizes:
        with tempfile.TemporaryDirectory() as scratch:
            token, entrants, size = play(Path(scratch), competitors, every_rule)
            print(f"{competitors} competitors, {size}: {restart(scratch, token, entrants)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", metavar="COMPETITORS", type=int, nargs="*", default=[250, 2500])
    parser.add_argument("--every-rule", action="store_true")
    main(**vars(parser.parse_args()))
