"""From scans of the trial leaf to what is said of the printer, scanner, pens and paper."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from hall.paper.trial.leaf import ERASED, SIDES, Copying, copyings
from hall.workers.examining import Shot
from judge.puzzles.boards.layers import Kind
from judge.puzzles.reading import Place, Reading, Scanned, SheetCode, Unreadable
from judge.refusal import Refusal
from judge.setup.trial import Layout, RecordTrial, Remark, Subject
from judge.verdicts.judging import as_usual
from scanner.pictures import Scan
from scanner.reading import faintness, quality
from scanner.reading.corner_marks import Landmarks
from scanner.reading.gauges import PALE_TONER, Gauges, gauge
from scanner.sheets.code import TRIAL, Stamp
from scanner.sheets.layout import Frame
from scanner.sheets.trial import placement_of

MOST_PAGES = 12
_SURE = 0.8
_SLIPS_OF_THE_PEN = 2  # Marks on a side that may be copied wrongly, or oddly.
_TOO_PALE = 0.45
_BANDED = 0.15
_SOFT, _TOO_SOFT = 0.55, 0.75  # Millimetres.
_COARSE = 95
_SLIGHT_SHOW_THROUGH = 0.05
_SLIP = 2.2
_SHRUNK = 0.965


@dataclass(frozen=True)
class _Copied:
    copying: Copying
    scanned: Scanned
    chances: dict[Place, float]
    """At each site, the chance that the reader gives to what should be there."""

    @property
    def missed(self) -> int:
        return sum(chance < _SURE for at, chance in self.chances.items() if not self._erased(at))

    @property
    def erasure_shows(self) -> bool:
        return any(chance < _SURE for at, chance in self.chances.items() if self._erased(at))

    @property
    def empty(self) -> bool:
        if not isinstance(self.scanned, Reading):
            return False
        [(layer, marks)] = self.copying.answer.items()
        found = sum(self.chances[Place(layer, site)] > 0.5 for site in marks)
        return found < 2 and sum(it.smudged for it in self.scanned.seen.cells.values()) < 5

    def _erased(self, at: Place) -> bool:
        return self.copying.kind is Kind.NUMBER and at.site == ERASED


@dataclass(frozen=True)
class _Side:
    layout: Layout
    number: int
    marks: int
    gauges: Gauges
    grids: list[_Copied]

    @property
    def loses_pale(self) -> bool:
        return self.gauges.black_and_white or self.gauges.whitened

    @property
    def faint(self) -> int:
        """How many of the grids that were filled in as usual are faint."""
        firm = (it.scanned for it in self.grids if not it.copying.light)
        return sum(isinstance(it, Reading) and it.faint for it in firm)

    @property
    def shows_through(self) -> bool:
        """Where two sides are in register the reader cannot measure it, and takes none out."""
        return self.gauges.show_through >= faintness.NOTICEABLE


def report(files: Sequence[tuple[str, str | bytes]]) -> RecordTrial:
    """Each file is a name, and a path or content. What allows no judgement at all is refused."""
    sides: list[_Side] = []
    unnamed: list[Remark] = []
    why = ""
    for shot in _shots(files):
        for page in shot.pages:
            stamp = page.stamps[0] if page and page.stamps else None
            if page and stamp and stamp.fingerprint == TRIAL:
                sides += [_side(shot, page, stamp)] if stamp.code.revision in SIDES else []
            elif stamp:
                why = "it is a page of a booklet or a puzzle's sheet"
            elif page and (remark := _without_code(shot, page)):
                unnamed.append(remark)
            elif not why:
                why = quality.nothing_to_see(shot.grey) or quality.NO_SHEET
    if unnamed:
        layout = sides[0].layout if sides else "one-side"
        rest = tuple(it for it in RecordTrial(layout=layout).subjects if it != unnamed[0].subject)
        return RecordTrial(layout=layout, remarks=(unnamed[0],), untried=rest)
    if not sides:
        raise Refusal(f"no trial page was found: {why or 'its pages 1 and 2 are missing'}")
    _check_whole(sides)
    return _judged(sides)


def _shots(files: Sequence[tuple[str, str | bytes]]) -> Iterator[Shot]:
    pages: list[tuple[str, str | bytes, int]] = []
    for name, source in files:
        with Scan(source, name) as scan:
            pages += ((name, source, index) for index in range(len(scan)))
    if len(pages) > MOST_PAGES:
        raise Refusal(f"a trial has up to {MOST_PAGES} pages, and this has {len(pages)}")
    for name, source, index in pages:
        try:
            yield Shot(source, index)
        except Refusal as refusal:
            raise Refusal(refusal.cause, name) from None


def _read(shot: Shot, page: Landmarks, copying: Copying, row: int) -> _Copied:
    placement = placement_of(page.paper, row, copying.light)
    stamp = Stamp(SheetCode(), copying.template.fingerprint, placement)
    scanned = shot.read(page, copying.template, stamp)
    reads = as_usual(copying.puzzle, scanned) if isinstance(scanned, Reading) else {}
    chances = {
        at: dict(read).get(copying.answer[at.layer].get(at.site), 0) for at, read in reads.items()
    }
    return _Copied(copying, scanned, chances)


def _side(shot: Shot, page: Landmarks, stamp: Stamp) -> _Side:
    layout, number = SIDES[stamp.code.revision]
    view = page.homography()
    assert view is not None  # Its code was found through it.
    grids = [_read(shot, page, it, n) for n, row in enumerate(copyings(number)) for it in row]
    return _Side(layout, number, page.corner_marks, gauge(shot.grey, page, view), grids)


def _without_code(shot: Shot, page: Landmarks) -> Remark | None:
    """A trial page whose code is lost is still known by its first grid."""
    if not isinstance(page.paper, Frame):
        return None
    if not isinstance(_read(shot, page, copyings(1)[0][0], 0).scanned, Reading):
        return None
    if page.corner_marks < 4:
        return _cut_off(serious=True)
    words = (
        "The page's code cannot be read. If it is clean and sharp on the paper, scan at 200 dpi "
        "or more with clean glass, or hold the camera closer and still."
    )
    return Remark(subject="scanner", serious=True, words=words)


def _cut_off(serious: bool) -> Remark:
    words = (
        "An edge of the page is cut off, with its corner marks. Choose the size of paper that is "
        "in the printer, A4 or Letter, or else print with Fit to page. If all four marks are "
        "whole on the paper, it is the scan that must take in the whole page."
    )
    return Remark(subject="printer", serious=serious, words=words)


def _check_whole(sides: list[_Side]) -> None:
    if len({it.layout for it in sides}) > 1:
        raise Refusal("these pages are of trials with different layouts; give one trial at a time")
    for side in sides:
        where = "the trial page" if side.layout == "one-side" else f"side {side.number}"
        if side.layout != "one-side" and all(it.number == side.number for it in sides):
            raise Refusal(f"only {where} was found; scan both sides, and give them together")
        empty = [it.copying for it in side.grids if it.empty]
        if len(empty) == len(side.grids):
            cure = "scan in grey, with no whitening" if side.loses_pale else "use darker pencils"
            raise Refusal(f"{where} is not filled in; copy its models, or if you have, {cure}")
        # Where marks are faint, a grid that seems empty may have lost them.
        if empty and not (side.loses_pale or side.faint):
            grid = f"the {'second' if empty[0].light else 'first'} grid for the {empty[0].name}"
            raise Refusal(f"on {where}, {grid} is not filled in; finish it and scan it again")


def _judged(sides: list[_Side]) -> RecordTrial:
    remarks = [it for side in sides for it in (*_printer(side), *_scanner(side))]
    untried: tuple[Subject, ...] = ()
    pens = [it for side in sides for it in _pens(side)]
    paper = [it for side in sides for it in _paper(side)]
    # Marks that are misread say nothing of the pens while something else could be the cause.
    if any(it.serious for it in (*remarks, *paper)):
        if any(it.serious for it in pens) or not _all_read(sides):
            untried = ("pens",)
        pens = []
    if sides[0].layout != "one-side" and not paper and any(it.loses_pale for it in sides):
        untried += ("paper",)
        words = "Show-through cannot be measured in this scan. Change the scanner's settings."
        paper = [Remark(subject="paper", serious=False, words=words)]
    # Each side may give a remark with figures of its own. The worse one is kept.
    ordered = sorted((*remarks, *pens, *paper), key=lambda it: it.serious)
    once = {(it.subject, it.words[:20]): it for it in ordered}
    return RecordTrial(layout=sides[0].layout, remarks=tuple(once.values()), untried=untried)


def _all_read(sides: list[_Side]) -> bool:
    return all(isinstance(it.scanned, Reading) for side in sides for it in side.grids)


def _printer(side: _Side) -> Iterator[Remark]:
    def remark(words: str, serious: bool = False) -> Remark:
        return Remark(subject="printer", serious=serious, words=words)

    gauges = side.gauges
    if side.marks < 4:
        yield _cut_off(serious=side.marks < 3)
    if gauges.scale and not _SHRUNK < gauges.scale < 1 / _SHRUNK:
        words = f"The page seems to be printed at {gauges.scale:.0%} of its size."
        yield remark(f"{words} Print at Actual size, or 100%.", gauges.scale < 0.8)
    if gauges.black < PALE_TONER:
        words = "Black comes out pale. Turn off draft or toner saving, or change the cartridge."
        yield remark(words, gauges.black < _TOO_PALE)
    if gauges.banding > _BANDED:
        words = "The printing has pale bands. Shake or change the cartridge, or clean the heads."
        yield remark(words, gauges.banding > 3 * _BANDED)
    if side.number == 2 and not gauges.pledged:
        edge = "short edge, at 100%" if side.layout == "folded" else "long edge"
        words = "The box at the foot of side 2 is not shaded, so the sides may not be back to back."
        yield remark(f"{words} Print on both sides, flipped on the {edge}.", True)


def _scanner(side: _Side) -> Iterator[Remark]:
    def remark(words: str, serious: bool = False) -> Remark:
        return Remark(subject="scanner", serious=serious, words=words)

    gauges, scans = side.gauges, [it.scanned for it in side.grids]
    if gauges.blur > _SOFT or gauges.dpi < _COARSE:
        words = "The picture is coarse or blurred. Scan at 200 dpi or more, or hold the camera"
        yield remark(f"{words} closer and still.", gauges.blur > _TOO_SOFT)
    if gauges.black_and_white:
        words = "It scans in black and white, which loses light pencil and makes work for judges."
        yield remark(f"{words} Scan in grey.", _misreads(side) or _misreads(side, light=True))
    elif gauges.whitened:
        words = "It whitens the background, which erases light pencil."
        yield remark(f"{words} Turn off background removal, and lower the brightness.", True)
    if any(isinstance(it, Reading) and it.advice == quality.CLEAN_THE_GLASS for it in scans):
        yield remark("A streak runs right across the scan. Clean the glass.", _misreads(side))
    if gauges.slip > _SLIP:
        words = f"The feeder slips, and stretches the page by {gauges.slip:.0f} mm."
        yield remark(f"{words} Clean its rollers, and feed fewer pages at once.", _misreads(side))
    if side.shows_through and side.layout == "one-side":
        words = "Another page shows through this one. Use fresh paper, with nothing behind it."
        yield remark(words, _misreads(side))
    for reason in dict.fromkeys(it.reason for it in scans if isinstance(it, Unreadable)):
        cause = "something hides or spoils its printing" if reason == quality.MISMATCH else reason
        yield remark(f"A grid could not be read: {cause}.", True)


def _missed(side: _Side, light: bool) -> int:
    return sum(it.missed for it in side.grids if it.copying.light == light)


def _misreads(side: _Side, light: bool = False) -> bool:
    return _missed(side, light) > _SLIPS_OF_THE_PEN


def _pens(side: _Side) -> Iterator[Remark]:
    def remark(words: str, serious: bool = False) -> Remark:
        return Remark(subject="pens", serious=serious, words=words)

    darker = "Use softer pencils, such as B or 2B"
    firm = [it for it in side.grids if not it.copying.light]
    if _misreads(side):
        words = f"Marks made as usual were misread or doubted at {_missed(side, False)} places"
        cause = "If they follow the model and the page has no crease, the pencil is too light"
        yield remark(f"{words}. {cause}. {darker}.", True)
    elif side.faint > 1 and not (
        side.loses_pale or side.shows_through or side.gauges.black < PALE_TONER
    ):
        yield remark(f"The pencil is light, so more sheets will need a judge. {darker}.")
    elif _misreads(side, light=True):
        words = f"Light marks were lost or doubted at {_missed(side, light=True)} places."
        yield remark(f"{words} {darker}, or ask the competitors to press firmly.")
    if any(it.erasure_shows for it in firm):
        words = "The digit that was rubbed out still shows, and would go to a judge."
        yield remark(f"{words} Try other erasers.")


def _paper(side: _Side) -> Iterator[Remark]:
    level = side.gauges.show_through
    if side.layout != "one-side" and level >= _SLIGHT_SHOW_THROUGH:
        cost = "some untouched puzzles will need a judge"
        cost = f"it must be under {faintness.NOTICEABLE:.0%}" if side.shows_through else cost
        words = f"The other side shows through at {level:.0%} of black, and {cost}."
        words += " Use heavier paper, such as 100 g/m²."
        yield Remark(subject="paper", serious=side.shows_through, words=words)
