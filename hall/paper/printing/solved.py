"""A puzzle drawn with its solution."""

from dataclasses import replace

from judge.puzzles.boards.drawing import Circle, Drawing, Text
from judge.puzzles.boards.layers import Answer
from judge.puzzles.genres.keyed.answer_key import AnswerKey
from judge.puzzles.puzzle import Puzzle

_INK, _SHADE = "#1a4f9c", "#9db4d6"


def solved(puzzle: Puzzle, solution: Answer) -> list[Drawing]:
    """The solution, or each one that an answer key stores."""
    answer = puzzle.understand(solution)[0]
    ways = puzzle.solution if isinstance(puzzle, AnswerKey) else ()
    ways = ways or (puzzle.shown(answer),)
    return [_filled(puzzle, way) for way in ways]


def _filled(puzzle: Puzzle, written: Answer) -> Drawing:
    """Clues show through shading, and lines pass behind circles and numbers."""
    drawing, marks = puzzle.drawing(), dict(written)
    shade = puzzle.draw_answer({"shade": marks.pop("shade", {})}, _SHADE)
    lines = puzzle.draw_answer({"line": marks.pop("line", {})}, _INK)
    clues = [shape for shape in drawing.shapes if lines and isinstance(shape, Circle | Text)]
    rest = puzzle.draw_answer(marks, _INK)
    return replace(drawing, shapes=(*shade, *drawing.shapes, *lines, *clues, *rest))
