"""A small event with rounds, and its booklets solved and scanned."""

import shutil
from pathlib import Path

from hall.folder.event import for_printing
from hall.paper.printing.rounds import RoundBooklet
from judge.puzzles.formats import parse
from judge.puzzles.solver import solve
from scanner.simulation import Writer, fill, print_page

_EXAMPLES = Path(__file__).parents[4] / "config" / "examples"
_EVENT = """
format = 1
name = "Test Cup"
roster = "roster.csv"
[individual_rounds]
bonus_per_minute = 15
minor_share = 0.75
minor_puzzles = 1
[rounds.1]
name = "Welcome"
minutes = 30
puzzles = [
    { source = "sudoku.toml", points = 20 },
    { source = "doppelgangers.toml", points = [30, 50] },
]
"""


class Booklets:
    def __init__(self, folder):
        folder.mkdir(exist_ok=True)
        for name in ("sudoku.toml", "doppelgangers.toml"):
            shutil.copy(_EXAMPLES / name, folder)
        rows = "".join(f"{n},Competitor {n},NED,{n}\n" for n in range(1, 5))
        (folder / "roster.csv").write_text("number,name,country,desk\n" + rows, encoding="utf-8")
        (folder / "event.toml").write_text(_EVENT, encoding="utf-8")
        self.folder, self.state = folder, for_printing(folder)
        self.booklet = RoundBooklet(self.state, self.state.rounds["1"])

    def answer(self, puzzle):
        board = parse(self.state.puzzles[puzzle].text, "puzzle.toml")
        stated = not board.puzzle.check(board.answer)
        solution = board.answer if stated else solve(board.puzzle, 20).solutions[0]
        return {name: dict(marks) for name, marks in board.puzzle.notations(solution)[0].items()}

    def solved(self, sheet, seed=1, answer=None):
        writer = Writer.random(seed, tool="pencil", form="american")
        answer = answer or self.answer(sheet.code.puzzle)
        return fill(print_page(sheet), sheet.template, answer, writer, seed)

    def one_short(self, sheet):
        """The sudoku with one digit left out."""
        [field] = sheet.template.fields
        answer = self.answer(sheet.code.puzzle)
        del answer[field.layer.name][next(it for it in field.spots if it not in field.layer.givens)]
        return answer
