import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise

from judge.puzzles.boards.drawing import Shape, Text
from judge.puzzles.boards.layers import Answer, Kind, Layer, writing
from judge.puzzles.clues.listed import Listed
from judge.puzzles.clues.signs import Letter, Sign
from judge.puzzles.genres.graphs._cobweb import Cobweb, InNodes
from judge.puzzles.geometries.geometry import Geometry
from judge.puzzles.puzzle import BadClue
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.pairs import Pairs
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.values import Distinct


class _Word(Sign[str]):
    def parse(self, token: str) -> str:
        if not re.fullmatch(r"[A-Za-z]{2,30}", token):
            raise ValueError(f"{token[:20]!r} is not a word of 2 to 30 letters from A to Z")
        if re.search(r"(.)\1", token.upper()):
            raise ValueError(f"{token!r} has a double letter, which no path can spell")
        return token.upper()


class Spelled(Rule):
    """Each word can be walked. The solver counts on no letter being there twice."""

    name = "words"
    message = "a word cannot be spelled along the paths"

    def __init__(self, layer: Layer, graph: Geometry, words: Sequence[str]) -> None:
        self.layer = layer
        self.neighbours = graph.neighbours
        self.words = words

    def faults(self, answer: Answer) -> Iterator[Fault]:
        marks = answer[self.layer.name]
        for word in self.words:
            ends = {cell for cell, letter in marks.items() if letter == word[0]}
            for letter in word[1:]:
                ends = {b for a in ends for b in self.neighbours[a] if marks.get(b) == letter}
            if not ends:
                yield Fault(self.name, f"{word} cannot be spelled along the paths", ())

    def encode(self, program: Program) -> None:
        steps = {
            pair for word in self.words for way in (word, word[::-1]) for pair in pairwise(way)
        }
        for a, b in sorted(steps):
            here, there = program.marks(self.layer, a), program.marks(self.layer, b)
            program.either(here.values())
            for cell, literal in here.items():
                program.either([-literal, *(there[other] for other in self.neighbours[cell])])


class WordCobweb(Cobweb):
    id = "word-cobweb"
    name = "Word Cobweb"
    text = """
        Write the listed letters in the circles, each exactly once. Every word can then be spelled
        by stepping along the paths from one circle to the next. A word may go over a path or a
        circle again and again, either way. Every path is needed by at least one word.
    """

    words = Listed(_Word())
    letters = Listed(Letter())
    cells = InNodes(Letter())

    @cached_property
    def alphabet(self) -> list[str]:
        """`letters` need not repeat those of the words."""
        return sorted({*self.letters, *"".join(self.words)})

    def validate(self) -> None:
        super().validate()
        if not self.words or len(self.alphabet) != len(self.nodes):
            cause = f"there are {len(self.alphabet)} letters for {len(self.nodes)} nodes"
            raise BadClue("words", cause if self.words else "needs at least one word")
        given = list(self.cells.values())
        for letter in given:
            if letter not in self.alphabet or given.count(letter) > 1:
                raise BadClue("cells", f"{letter} is there twice, or is not one of the letters")

    def make_layers(self) -> Iterator[Layer]:
        yield writing(Kind.LETTER, self.geometry.cells, self.alphabet, self.cells)

    def make_rules(self) -> Iterator[Rule]:
        letter, graph = self.layers["letter"], self.geometry
        steps = {frozenset(pair) for word in self.words for pair in pairwise(word)}

        def used(a: str, b: str) -> bool:
            return {a, b} in steps

        yield Distinct(letter, [graph.cells]).called("once", "a letter is used twice")
        yield Spelled(letter, graph, self.words)
        yield Pairs(letter, ((a, b, used) for a, b in graph.links)).called(
            "paths", "no word uses this path"
        )

    def draw(self) -> Iterator[Shape]:
        yield from super().draw()
        size = min(0.45, self.columns / (1.4 * max(len(self.alphabet), 1)))
        yield Text((self.columns / 2, self.rows + 0.5), " ".join(self.alphabet), size, bold=True)
        pitch = 0.3 * max(map(len, self.words), default=0) + 0.5
        across = max(int(self.columns / pitch), 1)
        for place, word in enumerate(self.words):
            row, column = divmod(place, across)
            at = (column + 0.5) * self.columns / across, self.rows + 1.3 + 0.6 * row
            yield Text(at, word, 0.4)
