"""A page's figures, and the lines of its text that may say something of them."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field

from judge.puzzles.boards.drawing import XY, Box
from scanner.booklets.captions import Caption, caption_of, is_prose
from scanner.booklets.found import FoundGrid, FoundPuzzle
from scanner.booklets.phrases import Phrase, around

MARGIN = 17  # Where page numbers and running heads stand.
_MOST_PHRASES = 400


@dataclass(eq=False)
class Figure:
    area: Box
    """On the page as it is shown."""
    place: Box
    """The same, on the page turned so that its text is upright. So are all other boxes here."""
    core: Box
    """Without outside clues."""
    grid: FoundGrid | None = None
    example: bool = False
    number: str = ""
    points: int | None = None
    doubts: list[str] = field(default_factory=list)


@dataclass
class Spread:
    """All that was seen on one page."""

    page: int
    size: XY
    figures: list[Figure]
    phrases: list[Phrase]
    framed: list[Phrase]
    """Numbers that stand in a box or a ring."""
    turn: int = 0


@dataclass(eq=False)
class Label:
    box: Box
    says: Caption
    size: float = 0
    prominent: bool = False
    framed: bool = False
    stand_in: FoundPuzzle | None = None
    """Its puzzle, as long as no figure is known for it."""

    @property
    def bare(self) -> bool:
        return len(self.says.numbers) == 1 and not (self.says.title or self.says.points)


def gap_between(one: Box, other: Box) -> float:
    across = max(0, one.left - other.right, other.left - one.right)
    return math.hypot(across, max(0, one.top - other.bottom, other.top - one.bottom))


def labels_of(spread: Spread, body: float) -> Iterator[Label]:
    for phrase in spread.phrases[:_MOST_PHRASES]:
        says, (x, y) = caption_of(phrase.text[:200]), phrase.box.centre
        if says is None or not (any(says) or phrase.text.isdigit()):
            continue
        framed = phrase in spread.framed
        if not is_prose(phrase):
            clue = any(gap_between(it.place, Box(x, y, x, y)) == 0 for it in spread.figures)
            marked = phrase.text[-1] in ".):" or phrase.text[0] in "#(["
            if says.title or (clue and not marked and not framed):
                continue
            if y > spread.size[1] - MARGIN and not marked:
                continue
        prominent = phrase.bold or phrase.size > 1.12 * body
        words = len(says.title.split())
        if says.solution and ":" in phrase.text.rstrip(":") and not prominent:
            continue  # "Answer: the cells of the marked rows"
        if not prominent and not says.points and _runs_on(phrase, spread.phrases[:_MOST_PHRASES]):
            continue
        if says.points and phrase.text.endswith(".") and words > 5 and not prominent:
            says = Caption(points=says.points, each=says.each)  # "This puzzle is worth 20 points."
        elif words > 12 or (words > 5 and not prominent and not (says.points and says.numbers)):
            continue
        yield Label(phrase.box, says, phrase.size, prominent, framed)


def _runs_on(line: Phrase, lines: list[Phrase]) -> bool:
    """Whether it is the short last line of a paragraph."""
    return any(
        0 < line.box.top - it.box.top < 1.7 * line.size
        and abs(line.box.left - it.box.left) < 1.5
        and abs(line.size / it.size - 1) < 0.1
        and len(it.text) > 25
        for it in lines
    )


def on_one_line(one: Box, other: Box) -> bool:
    return abs(one.centre[1] - other.centre[1]) < 0.6 * max(one.height, other.height)


def joined(labels: list[Label]) -> list[Label]:
    """A heading's number, title and points may stand apart on their line."""
    labels.sort(key=lambda it: it.box.left)
    _take_points_beneath(labels)
    for label in list(labels):
        while label in labels and not label.says.example:
            after = labels[labels.index(label) + 1 :]
            other = next((it for it in after if on_one_line(label.box, it.box)), None)
            if other is None or other.says.example:
                break
            ours, theirs = label.says, other.says
            close = other.box.left - label.box.right < 16
            beyond = [it for it in after if it is not other and on_one_line(label.box, it.box)]
            opens = any(it.says.title and it.box.left - other.box.right < 16 for it in beyond)
            if close and theirs.title and not theirs.numbers and not ours.title:
                label.says = theirs._replace(
                    numbers=ours.numbers, points=ours.points or theirs.points
                )
                label.prominent |= other.prominent
            elif ours.points or not (ours.title or ours.numbers):
                break
            elif theirs.points and not theirs.numbers and (ours.title or close or not theirs.title):
                label.says = ours._replace(
                    title=ours.title or theirs.title, points=theirs.points, each=theirs.each
                )
            elif ours.title and other.bare and theirs.numbers[0].isdigit() and not opens:
                if not (other.framed or ours.numbers):
                    break
                label.says = ours._replace(points=(int(theirs.numbers[0]),))
            elif ours.numbers and theirs.title and not theirs.numbers and not other.prominent:
                labels.remove(other)  # An author's name.
                continue
            else:
                break
            label.box = around([label.box, other.box]) if close else label.box
            labels.remove(other)
    return labels


def _take_points_beneath(labels: list[Label]) -> None:
    """Points may be a heading's second line, unless that line has some for each of its grids."""
    titles = [it for it in labels if it.says.title and not (it.says.points or it.says.example)]
    scores = [it for it in labels if it.says.points and not (it.says.title or it.says.numbers)]
    over = {it: next((t for t in titles if _is_over(t.box, it.box)), None) for it in scores}
    for score, title in over.items():
        beside = (over[it] for it in scores if on_one_line(it.box, score.box))
        if title and title.prominent and all(beside):
            title.says = title.says._replace(points=score.says.points, each=score.says.each)
            labels.remove(score)


def _is_over(line: Box, lower: Box) -> bool:
    off = (line.left - lower.left, line.centre[0] - lower.centre[0], line.right - lower.right)
    return -1 < lower.top - line.bottom < 1.2 * lower.height and min(map(abs, off)) < 2
