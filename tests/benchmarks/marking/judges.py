"""Judges who never err, and whose time is counted."""

from collections import Counter

import numpy as np

from hall.log import readings
from hall.server.dealing import Dealer, Work, to_do
from judge.engine.actors import Actor, Role
from judge.marking.finalising import by_page, expected
from judge.marking.marks import DecideMark
from judge.marking.screenfuls import JudgeScreenful, Looked
from judge.marking.settling import Gap
from judge.marking.trust import unreviewed
from judge.puzzles.boards.sites import site_name
from judge.puzzles.reading import Place
from judge.verdicts.triage import WHOLE
from scanner.simulation.filling import reach
from tests.benchmarks.sheets.trials import HALF, MISTAKE, RIGHT, UNTOUCHED

SECONDS = {"crops": 1, "checks": 1, "thumbnails": 2, "whole sheets": 10, "unknown pages": 10}
JUDGE = Actor(Role.JUDGE, "Judge 1")


class Judges:
    def __init__(self, paper, ledger):
        self.paper, self.ledger, self.state = paper, ledger, ledger.state
        self.looked, self.optional, self.by_kind = Counter(), Counter(), Counter()
        self.reviews = 0

    def mark(self, round_):
        self.reviews += sum(1 for _ in self._doubts(round_))
        self.looked["unknown pages"] = len(by_page(self.state.strays.values()))
        for work in (Work.CROPS, Work.WALL):
            while groups := Dealer().deal(self.state, round_, JUDGE, 0, work):
                replies = [self._look(tile) for group in groups for tile in group.tiles]
                self.ledger.execute(JudgeScreenful(round=round_.plan.id, replies=replies), JUDGE)
        self.optional["thumbnails"] += sum(1 for _ in to_do(self.state, round_, Work.GLANCE))
        self.optional["whole sheets"] += sum(it.sampled for it in unreviewed(self.state, round_))
        for entrant, item in list(self._doubts(round_)):
            handed = self.paper.handed(entrant, round_.plan.items[item - 1].puzzle)
            self._count("whole sheets", handed)
            mark = "right" if handed.kind == RIGHT else "wrong"
            decision = DecideMark(round=round_.plan.id, entrant=entrant, item=item, mark=mark)
            self.ledger.execute(decision, JUDGE)

    def _doubts(self, round_):
        hows = Gap.DOUBTFUL, Gap.DOUBLED
        return ((who, item) for who, item, how in expected(self.state, round_) if how in hows)

    def _count(self, what, handed):
        self.looked[what] += 1
        self.by_kind[handed.kind] += SECONDS[what]

    def _look(self, tile):
        handed = self.paper.handed(tile.scan.entrant, tile.scan.puzzle)
        if tile.known:
            self.looked["checks"] += 1
            reply = "wrong"
        elif tile.crop == WHOLE:  # A thumbnail shows that an answer is unfinished, and no more.
            self._count("thumbnails", handed)
            reply = "wrong" if handed.kind in (HALF, UNTOUCHED) else "unsure"
        else:
            self._count("crops", handed)
            reply = "right" if self._as_asked(tile, handed) else "wrong"
        return Looked(scan=tile.scan.number, part=tile.part, crop=tile.crop, reply=reply)

    def _as_asked(self, tile, handed):
        """By what the solver meant at that one site. The rest of the sheet is not seen."""
        crop = readings.load(self.ledger.pictures, tile.scan).crops[tile.part][tile.crop - 1]
        puzzle, template, _ = self.paper.board(tile.scan.puzzle)
        surface = template.surface
        sites = (*surface.cells, *surface.links, *surface.borders)
        site = next(it for it in sites if site_name(it) == crop.site)
        middle = np.mean(template.spot(Place(crop.layer, site)), axis=0)
        if handed.kind in (HALF, UNTOUCHED):
            done = reach(template, handed.answer, handed.writer, handed.seed, 0.5)
            if handed.kind == UNTOUCHED or not done(middle.tolist()):
                return not tile.ask.suspect
        if crop.layer in puzzle.layers and tile.ask.kind is puzzle.layers[crop.layer].kind:
            written = handed.answer.get(crop.layer, {})
            meant = puzzle.understand(handed.answer)[0].get(crop.layer, {})
            if written or meant:
                return (written or meant).get(site) == tile.ask.value
        # It is asked in another notation than the answer's, so a slip shows where it touches it.
        slipped = (
            Place(name, at)
            for name, marks in handed.answer.items()
            for at, _ in marks.items() ^ handed.right.get(name, {}).items()
            if handed.kind == MISTAKE
        )
        spots = (np.mean(template.spot(it), axis=0) for it in slipped)
        return not any(np.hypot(*(it - middle)) < 0.6 for it in spots)
