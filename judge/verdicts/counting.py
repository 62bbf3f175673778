"""Which parts of a sheet that is not right equal the solution, however its hosts divide it."""

from judge.puzzles.boards.layers import Answer
from judge.puzzles.boards.sites import Cell
from judge.puzzles.divisions import divisions, written_layer
from judge.puzzles.pencil_marks import CellMark
from judge.puzzles.puzzle import Puzzle
from judge.puzzles.reading import Beside, Place, Reading
from judge.verdicts.evidence import UNTOUCHED, withheld
from judge.verdicts.judging import as_usual, misprinted
from judge.verdicts.nearness import NEAR, may_be_second
from judge.verdicts.sheet import Sheet
from judge.verdicts.triage import Seen, Tally
from judge.verdicts.verdict import Judgement

# No rule checks a part that is right, as the rules do a whole answer, so these are strict.
_SURE = 0.98
_CONCEIVABLE = 0.002
_NO_ANSWER = CellMark.NOTHING, CellMark.DOT


def tally(puzzle: Puzzle, reading: Reading, said: Judgement, solution: Answer) -> Tally | None:
    """`solution` is proved or confirmed. Of two answers, nobody can say which was being written."""
    layer, ways = written_layer(puzzle), puzzle.notations(solution)
    if not (layer and said.faults and len(ways) == 1) or said.reason == UNTOUCHED:
        return None
    sheet, reads = Sheet(puzzle, reading), as_usual(puzzle, reading)
    wanted, taken = ways[0].get(layer.name, {}), said.answer.get(layer.name, {})
    cells = sorted(sheet.cells_of(layer) - layer.givens.keys())
    if not all(Place(layer.name, cell) in reads for cell in cells):
        return None
    read = {cell: reads[Place(layer.name, cell)] for cell in cells}
    best = {c: it[0].value for c, it in read.items() if it[0].confidence >= _SURE}
    best = {cell: value for cell, value in best.items() if value == taken.get(cell)}
    legible = {value for cell, value in best.items() if value == wanted.get(cell)}

    def seen(cell: Cell) -> Seen:
        value, sure = wanted.get(cell), cell in best
        if sure and best[cell] is None:
            # Small writing may be notes or an answer, and a smudge may be light pencil.
            sure = sheet.chance(cell, _NO_ANSWER) >= _SURE and not sheet.cell(cell).smudged
        if taken.get(cell) == value:
            return Seen.RIGHT if sure else Seen.LIKELY
        if sure and best[cell] is not None:
            # A reader that takes this writer's 1 for a 7 does so all over.
            sure = value in legible
        ruled_out = dict(read[cell]).get(value, 0) < _CONCEIVABLE
        return Seen.WRONG if sure and ruled_out else Seen.UNLIKELY

    by_cell = {cell: seen(cell) for cell in cells}
    parts = {
        kind: "".join(min((by_cell[cell] for cell in it), key=[*Seen].index) for it in every)
        for kind, every in divisions(puzzle).items()
    }
    caution = withheld(sheet) or ""
    if not caution and reading.beside is not Beside.NOTHING:
        caution = "something is written beside the grid"
    elif not caution and misprinted(sheet):
        caution = "the printing differs from the puzzle's"
    elif not caution and may_be_second(puzzle, said, solution):
        caution = "it is complete, so it may be a second solution"
    elif not caution and [*by_cell.values()].count(Seen.WRONG) <= NEAR:
        caution = "it may be right and misread, or have a minor mistake"
    return Tally(
        (*parts.items(),), caution, tuple(cell for cell, it in by_cell.items() if not it.sure)
    )
