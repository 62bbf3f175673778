from collections.abc import Iterable, Iterator, Mapping, Sequence

from judge.puzzles.boards.areas import areas
from judge.puzzles.boards.layers import Answer
from judge.puzzles.boards.polyominoes import PENTOMINOES, Polyomino, canonical, letter_of
from judge.puzzles.boards.sites import Cell
from judge.puzzles.clues.clue import Option
from judge.puzzles.clues.pieces import Bank
from judge.puzzles.clues.signs import Letter
from judge.puzzles.genres.colours._table import TableForFour
from judge.puzzles.puzzle import BadClue
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.pieces import PlacedPieces
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Marked


class ChosenPieces(PlacedPieces):
    """Its placements are worked out once for a program, since the letters speak of them too."""

    def placements(self, program: Program) -> dict[Polyomino, dict[tuple[Cell, ...], int]]:
        if self not in program.graphs:
            program.graphs[self] = super().placements(program)
        return program.graphs[self]


class FirstPiece(Rule):
    """The first marked cell of each line lies in an area of its clue's shape."""

    name = "first-piece"
    message = "the first piece of a colour in this line is not that of its letter"

    def __init__(
        self, pieces: ChosenPieces, lines: Iterable[tuple[Sequence[Cell], Polyomino]]
    ) -> None:
        self.pieces = pieces
        self.marked = pieces.where
        self.grid = pieces.grid
        self.lines = [(line, canonical(piece)) for line, piece in lines]

    def faults(self, answer: Answer) -> Iterator[Fault]:
        found = areas(self.marked.sites(answer), self.grid.neighbours)
        home = {cell: area for area in found for cell in area}
        for line, piece in self.lines:
            first = next((home[cell] for cell in line if cell in home), [])
            if len(first) != len(piece) or canonical(first) != piece:
                yield self.fault(line)

    def encode(self, program: Program) -> None:
        marked, places = self.marked.literals(program), self.pieces.placements(program)
        for line, piece in self.lines:
            program.either(marked[cell] for cell in line)
            for i, cell in enumerate(line):
                covering = [literal for cells, literal in places[piece].items() if cell in cells]
                program.either([-marked[cell], *(marked[before] for before in line[:i]), *covering])


class EasyAsPentomino(TableForFour):
    id = "easy-as-pentomino"
    name = "Easy as Pentomino"
    text = """
        Each player places {used} different pieces of those shown, which may be turned and flipped.
        Two players may choose the same piece. Pieces of one colour never touch, not even at a
        corner. A letter names the first piece of its own colour in its row or column, as seen
        from where the letter stands.
    """
    sign = Letter()
    quarters = (1, 2, 3, 4)

    used = Option(4, "how many pieces each pen places", 1, 12)
    pieces = Bank(tuple(PENTOMINOES.values()), lettered=True)

    @property
    def lettered(self) -> Mapping[str | None, Polyomino]:
        return {letter_of(piece): piece for piece in self.pieces}

    def cells_each(self) -> int:
        return self.used * len(self.pieces[0])

    def room_for(self, clue: str) -> int:
        return 1

    def validate(self) -> None:
        if set(map(len, self.pieces)) not in ({4}, {5}) or len(self.lettered) < len(self.pieces):
            raise BadClue("pieces", "must be different pentominoes, or different tetrominoes")
        if self.used > len(self.pieces):
            raise BadClue("used", f"there are only {len(self.pieces)} pieces")
        super().validate()
        for clue, letters in self.margins():
            for index, letter in letters.items():
                if letter not in self.lettered:
                    raise BadClue(clue.name, f"entry {index + 1}: no piece is called {letter}")

    def pen_rules(self, pen: str, marked: Marked) -> Iterator[Rule]:
        lines = [(line, self.lettered[letter]) for _, line, letter in self.clued(pen)]
        at_frame = [(line[0], letter) for _, line, letter in self.clued(pen)]

        def room(cells: Sequence[Cell]) -> bool:
            return all(letter_of(cells) == letter for cell, letter in at_frame if cell in cells)

        used = range(self.used, self.used + 1)
        pieces = ChosenPieces(marked, self.grid, self.pieces, used=used, room=room)
        yield pieces
        yield FirstPiece(pieces, lines)
