"""What the genres share that fit a list of words into one crossword."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import Any

from judge.puzzles.boards.drawing import Shape, Text
from judge.puzzles.boards.layers import Answer, Kind, Layer, writing
from judge.puzzles.boards.sites import Cell, site_name
from judge.puzzles.clues.listed import Listed
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.signs import Letter, Sign
from judge.puzzles.geometries.grid import Grid
from judge.puzzles.puzzle import BadClue, Puzzle
from judge.puzzles.rules.connected import Connected
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Marked

_TYPE = 0.4


class Word(Sign[str]):
    def parse(self, token: str) -> str:
        if not re.fullmatch(r"[A-Za-z]{2,64}", token):
            raise ValueError(f"{token[:20]!r} is not a word of two or more letters from A to Z")
        return token.upper()


class _Words(Rule):
    def __init__(self, layer: Layer, grid: Grid, words: Sequence[str]) -> None:
        self.layer = layer
        self.grid = grid
        self.words = Counter(words)

    def written(self, answer: Answer) -> Iterator[tuple[str, list[Cell]]]:
        letters = answer[self.layer.name]
        for line in self.grid.lines:
            for filled, run in groupby(line, letters.__contains__):
                if filled and len(cells := list(run)) > 1:
                    yield "".join(letters[cell] for cell in cells), cells

    def places(self, program: Program, word: str) -> Iterator[tuple[Sequence[Cell], int]]:
        """Each place that the word fits, with the literal that it stands there on its own."""
        filled = Marked(self.layer).literals(program)

        def stands(span: Any) -> int:
            before, *cells, after = span
            spelled = zip(word, cells, strict=True)
            letters = [program.marks(self.layer, letter)[cell] for letter, cell in spelled]
            return program.all_of([*letters, -filled[before], -filled[after]])

        literals = program.shared(("word", word), stands)
        for line in self.grid.lines:
            padded = (None, *line, None)
            for start in range(len(line) - len(word) + 1):
                yield line[start : start + len(word)], literals[padded[start:][: len(word) + 2]]


class AllWords(_Words):
    name = "all-words"
    message = "a word of the list is missing or repeated"

    def faults(self, answer: Answer) -> Iterator[Fault]:
        written = list(self.written(answer))
        for word, times in self.words.items():
            places = [cells for text, cells in written if text == word]
            if len(places) != times:
                cause = f"{word} is {'missing' if len(places) < times else 'repeated'}"
                yield Fault(self.name, cause, tuple(cell for cells in places for cell in cells))

    def encode(self, program: Program) -> None:
        for word, times in self.words.items():
            program.count([literal for _, literal in self.places(program, word)], times, times)


class NoOtherWords(_Words):
    name = "other-words"
    message = "these letters are not a word of the list"

    def faults(self, answer: Answer) -> Iterator[Fault]:
        return (self.fault(cells) for text, cells in self.written(answer) if text not in self.words)

    def encode(self, program: Program) -> None:
        filled = Marked(self.layer).literals(program)
        over: dict[tuple[Cell, Cell], list[int]] = {link: [] for link in self.grid.links}
        for word in self.words:
            for cells, literal in self.places(program, word):
                for link in pairwise(cells):
                    over[link].append(literal)
        for (a, b), words in over.items():
            program.either([-filled[a], -filled[b], *words])


class Crossword(Puzzle):
    text = """
        Write every word of the list in the grid once, a letter in a cell, reading across or down.
        Together they form one connected crossword, with no other run of two or more letters.
    """

    cells = InCells(Letter())
    words = Listed(Word())

    def validate(self) -> None:
        if not self.words:
            raise BadClue("words", "there are no words")
        if len(longest := max(self.words, key=len)) > max(self.rows, self.columns):
            raise BadClue("words", f"{longest} is too long for the grid")
        for cell, letter in self.cells.items():
            if not any(letter in word for word in self.words):
                raise BadClue("cells", f"{site_name(cell)}: no word has {letter}", cell[0])

    def make_layers(self) -> Iterator[Layer]:
        alphabet = sorted(set("".join(self.words)))
        yield writing(Kind.LETTER, self.grid.cells, alphabet, self.cells, full=False)

    def make_rules(self) -> Iterator[Rule]:
        letter = self.layers["letter"]
        yield AllWords(letter, self.grid, self.words)
        yield NoOtherWords(letter, self.grid, self.words)
        yield Connected(Marked(letter), self.grid.neighbours).called(
            "connected", "these letters are apart from the rest of the crossword"
        )

    def draw(self) -> Iterator[Shape]:
        yield from super().draw()
        pitch = _TYPE * (0.75 * max(map(len, self.words), default=0) + 1)
        down = -(-len(self.words) // max(int(self.columns / pitch), 1))
        for place, word in enumerate(sorted(self.words, key=lambda word: (len(word), word))):
            column, row = divmod(place, down)
            yield Text((column * pitch, self.rows + 0.8 + 0.6 * row), word, _TYPE, align="left")
