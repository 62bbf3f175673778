"""Whether a camera on a stand gets every page of a booklet that is turned through at speed.

A simulated camera films in real time, ten frames a second. The station's own shutter, spool and
sender take the pictures to a real server. The operator never waits, and never turns back.
"""

import argparse
import asyncio
import statistics
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import numpy as np

from hall.server import serve
from judge.marking.finalising import expected
from judge.puzzles.formats import parse
from scanner.simulation import Writer, half_finished, slip
from scanner.station.link import Link
from scanner.station.sender import Sender
from scanner.station.spool import Spool
from scanner.station.stand import PageTurning
from tests.benchmarks.cluster import until
from tests.hall.paper.stacks.stapled import Stapled, write_round

GENRES = (
    *("sudoku", "tapa", "slitherlink", "nurikabe", "masyu", "fillomino"),
    *("kakuro", "star-battle", "yajilin", "akari", "cave", "skyscrapers"),
    *("hitori", "tents", "battleships", "lits", "minesweeper", "shikaku"),
    *("hashi", "kropki", "magnets", "suguru", "yin-yang", "fences"),
    *("tic-tac-logic", "numberlink", "jigsaw-sudoku", "double-block", "four-winds", "compass"),
    *("dominoes", "fuzuli", "mathrax", "pentominos", "slalom", "snake-pit"),
    *("suraromu", "trid", "twopa", "labyrinth"),
)
PAGES = 16
"""With puzzles on them. There is a cover too."""
WORK = {"right": 0.4, "slip": 0.04, "half": 0.1, "untouched": 0.46}


def round_of_sixteen_pages(root, booklets, layout):
    event = Stapled(write_round(root / "event", GENRES, booklets), layout)
    assert sum(map(bool, event.puzzles())) == PAGES, event.puzzles()
    return event


async def turn_through(server, film, folder, real_time=True):
    """The server's answer for each take, and the seconds that it took to come."""
    spool, answers = Spool(folder), []
    turning = PageTurning(spool)

    def hear(scan, answer):
        turning.hear(scan, answer)
        answers.append((answer, time.time() - scan.taken_at))

    def look():
        start = time.monotonic()
        for at_s, frame in film:
            time.sleep(max(0, start + at_s - time.monotonic()) * real_time)
            if turning.look(frame, at_s) and not real_time:
                asyncio.run(until(lambda: not spool.waiting(), "an answer"))

    link = Link.parse((await server.grant("station", "Stand")).link)
    sending = asyncio.create_task(Sender(link, spool, lambda line: None, hear).run())
    await asyncio.to_thread(look)
    await until(lambda: not spool.waiting(), "the last answer")
    sending.cancel()
    return answers


async def measure(root, count, size, first_seed, layout):
    event, totals, waits = round_of_sixteen_pages(root, count, layout), Counter(), []
    pages = event.puzzles()
    async with serve(event.folder) as server:
        state = server.state
        for entrant in range(1, count + 1):
            seed = first_seed + entrant
            rng, work = np.random.default_rng(seed), {}

            def written(sheet, rng=rng, work=work, seed=seed):
                kind = work[sheet.code.puzzle] = rng.choice([*WORK], p=[*WORK.values()])
                answer = event.answer(sheet.code.puzzle)
                if kind == "slip":
                    answer = slip(sheet.template, answer, seed).answer
                    puzzle = parse(state.puzzles[sheet.code.puzzle].text).puzzle
                    if not puzzle.check(puzzle.understand(answer)[0]):  # A mark that is not needed.
                        work[sheet.code.puzzle] = "right"
                    return answer
                if kind == "half":
                    return half_finished(sheet.template, answer, seed)
                return answer if kind == "right" else None

            inked = {int(it) for it in rng.choice(range(1, PAGES + 1), 2, replace=False)}
            if layout != "one-side":
                inked = {0}  # The cover's back is blank, and faces the first puzzles.
            booklet = event.booklet(entrant, written, inked, seed, Writer.random(seed), size=size)
            strays = len(state.strays)
            answers = await turn_through(server, booklet.film(), root / f"spool-{entrant}")
            waits += [wait for _, wait in answers]
            round_ = state.rounds["1"]
            scans = round_.booklet(entrant).scans.values()
            missed = [n for n, it in enumerate(pages) if set(it) - {scan.puzzle for scan in scans}]
            stands = {item: how for who, item, how in expected(state, round_) if who == entrant}
            for puzzle, (item,) in round_.plan.places.items():
                how, by_ink = stands[item], any(puzzle in pages[n or 2] for n in inked)
                totals[f"{work[puzzle]}: {how}"] += 1
                if wrong := how == ("wrong" if work[puzzle] == "right" else "right"):
                    print(f"Booklet {entrant}: {state.puzzles[puzzle].title} is not {how}")
                totals["WRONG VERDICTS"] += wrong
                totals["ZEROS WITH INK ON THE BACK"] += by_ink and how == "wrong"
            totals["PAGES MISSED"] += len(missed)
            totals["backs with ink"] += len(inked)
            totals["backs given to judges"] += len(state.strays) - strays
            totals.update(f"takes: {it['booklet']}" for it, _ in answers)
            bad = [(it.get("shows"), it["reason"]) for it, _ in answers if not it["readable"]]
            print(f"Booklet {entrant}: missed {missed}; asked again for {bad}", flush=True)
    print(f"{count} booklets of {PAGES} pages and {sum(map(len, pages))} puzzles, at {size}")
    for name, total in sorted(totals.items()):
        print(f"{total:5} {name}")
    print(f"From take to sound: median {statistics.median(waits):.2f} s, most {max(waits):.2f} s")
    return not any(total for name, total in totals.items() if name.isupper())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", help="not used")
    parser.add_argument("--booklets", type=int, default=5)
    parser.add_argument("--size", type=int, nargs=2, default=(2560, 1440), help="of a frame")
    parser.add_argument("--seed", type=int, default=100)
    parser.add_argument("--layout", choices=("one-side", "both-sides"), default="one-side")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as root:
        settings = asked.booklets, tuple(asked.size), asked.seed, asked.layout
        return not asyncio.run(measure(Path(root), *settings))


if __name__ == "__main__":
    sys.exit(main())
