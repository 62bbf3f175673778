"""The individual rounds of WPC 2014 on simulated paper. All of it follows from the seed."""

from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import count
from pathlib import Path
from string import ascii_uppercase
from typing import NamedTuple

import cv2
import numpy as np

from hall.folder.event import for_printing
from hall.folder.new import create
from hall.log.ledger import read_state
from hall.paper.printing.rounds import RoundBooklet
from hall.workers.orders import stated_solution
from judge.puzzles.boards.layers import Answer, Kind, Layer
from judge.puzzles.formats import parse
from scanner.pictures import load_picture
from scanner.reading.colours import needs_colour
from scanner.sheets import SharedPage, Sheet, print_sheets
from scanner.simulation import Page, Writer, fill, photograph
from scanner.simulation.habits import any_writer
from scanner.simulation.notations import suited
from scanner.simulation.printing import placed
from scanner.simulation.slips import slip_in_notation
from tests.benchmarks.sheets.hands import hand
from tests.benchmarks.sheets.trials import HALF, MISTAKE, RIGHT, UNTOUCHED

MIX = {RIGHT: 0.4, MISTAKE: 0.04, HALF: 0.1, UNTOUCHED: 0.46}
_SIDE = 1871  # Pixels, for A4 at 160 dots an inch.
_ALPHABETS = {Kind.NUMBER: tuple(range(10)), Kind.LETTER: tuple(ascii_uppercase)}


class Handed(NamedTuple):
    """One competitor's answer to one puzzle."""

    kind: str
    answer: Answer
    """In full, even if only a share of it is drawn."""
    right: Answer
    writer: Writer
    seed: int

    @property
    def share(self):
        return 0.5 if self.kind == HALF else 1


@dataclass(frozen=True)
class Championship:
    folder: Path
    data: Path | None
    """Without it, the handwriting is simulated too."""
    seed: int
    tuning: bool = False
    only: str | None = None
    """One kind of answer, in place of the mix."""

    def set_up(self, competitors):
        create(self.folder, "wpc-2014")
        rows = (f"{n},Competitor {n},NED,{n}\n" for n in range(1, competitors + 1))
        roster = "number,name,country,desk\n" + "".join(rows)
        (self.folder / "roster.csv").write_text(roster, encoding="utf-8")
        for_printing(self.folder)

    @cached_property
    def state(self):
        return read_state(self.folder)

    @cached_property
    def booklets(self):
        rounds = self.state.rounds.items()
        return {key: RoundBooklet(self.state, it) for key, it in rounds if not it.plan.teams}

    def pages(self):
        """Each round, competitor and place in the booklet, in the order of scanning."""
        for key, booklet in self.booklets.items():
            places = range(len(booklet.pages(1)))
            yield from ((key, who, place) for who in self.state.competitors for place in places)

    def board(self, puzzle):
        return _board(self.state.puzzles[puzzle].text)

    def handed(self, competitor, number):
        puzzle, template, solution = self.board(number)
        rng = np.random.default_rng([self.seed, competitor, number])
        seed, kind = int(rng.integers(1 << 30)), str(rng.choice(list(MIX), p=list(MIX.values())))
        ways = puzzle.notations(solution)
        answer = right = ways[competitor % len(ways)]
        writer = suited(self._writer(competitor, puzzle), template, answer)
        if (kind := self.only or kind) == MISTAKE:
            slips = (slip_in_notation(template, right, writer, n) for n in count(seed))
            answer = next(it.answer for it in slips if puzzle.check(it.answer))
        return Handed(kind, answer, right, writer, seed)

    def scan(self, key, competitor, place):
        page = self.booklets[key].pages(competitor)[place]
        panels = [(page, page.placement)] if isinstance(page, Sheet) else []
        if isinstance(page, SharedPage):
            panels = [(it.sheet, it.placement) for it in page.panels]
        colour = any(needs_colour(sheet.template) for sheet, _ in panels)
        image = load_picture(print_sheets([page]), side=_SIDE, colour=colour)
        for sheet, placement in panels:
            it = self.handed(competitor, sheet.code.puzzle)
            if it.kind != UNTOUCHED:
                paper = placed(image, placement)
                image = fill(paper, sheet.template, it.answer, it.writer, it.seed, it.share).image
        seed = int(np.random.default_rng([self.seed, competitor, place]).integers(1 << 30))
        device = "office-colour" if colour else "office-grey"
        return photograph(Page(image, (0, 0), 1), seed, device).encoded()

    def scan_to(self, folder, pages):
        cv2.setNumThreads(1)
        for number, page in pages:
            if not (path := folder / f"{number:05}.jpg").exists():
                path.write_bytes(self.scan(*page))

    def _writer(self, competitor, puzzle):
        """One competitor in five has habits that training never saw."""
        kept_out = competitor % 5 == 0 and not self.tuning
        writer = any_writer(self.seed * 10_000 + competitor, kept_out)
        for layer in puzzle.layers.values():
            if self.data and layer.kind.written and len(layer.values) > 1:
                whole = Layer("", layer.kind, (), _ALPHABETS.get(layer.kind, layer.values))
                rng = np.random.default_rng([self.seed, competitor])
                _, glyphs = hand(self.data, whole, self.tuning, rng)
                writer = replace(writer, glyphs={**writer.glyphs, **glyphs})
        return writer


@cache
def _board(text):
    board = parse(text)
    return board.puzzle, board.puzzle.template(), stated_solution(board)
