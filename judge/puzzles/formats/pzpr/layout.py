"""How one genre's boards are laid out in files and links, and the way to and from a Board."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from judge.puzzles.boards.layers import Answer
from judge.puzzles.formats.pzpr.blocks import Block
from judge.puzzles.formats.pzpr.sections import Section
from judge.puzzles.formats.pzpr.tokens import Contents
from judge.puzzles.genres import find_genre, genre_ids
from judge.puzzles.puzzle import Board, Genre, Puzzle
from judge.refusal import Refusal


class Translation(Protocol):
    """A difference between pzprjs's view of a board and ours that no one token shows."""

    def inward(self, contents: Contents) -> None: ...
    def outward(self, contents: Contents) -> None: ...


@dataclass(frozen=True)
class Variant:
    """What a variant letter means, and the option or genre of ours that has it, if any."""

    meaning: str
    option: str = ""
    genre: str = ""


@dataclass(frozen=True)
class Layout:
    id: str
    genre: str
    file: Sequence[Block]
    link: Sequence[Section]
    aliases: Sequence[str] = ()
    """Other ids that links use."""
    older_files: Sequence[Sequence[Block]] = ()
    """The layouts from version 0 up. `file` is the one after them."""
    other_links: Mapping[str, Sequence[Section]] = field(default_factory=dict)
    """The layouts of links by their flag, where that is not `link_flag`."""
    link_flag: str = ""
    variants: Mapping[str, Variant] = field(default_factory=dict)
    implied: Mapping[str, object] = field(default_factory=dict)
    """Options that pzprjs's rules always have."""
    translations: Sequence[Translation] = ()
    one_size: bool = False
    margin: int = 0
    """The rows and columns of our grid that pzprjs does not count."""

    def holds(self, genre: str) -> bool:
        """Whether its files state this genre's rules. Other variants only borrow them."""
        return genre in (self.genre, *(variant.genre for variant in self.variants.values()))

    def begin(
        self, rows: int, columns: int, letters: str, asked: Genre | None
    ) -> tuple[Genre, Contents]:
        """The genre and an empty board for a heading. An outsize grid is refused unread."""
        genre = self._genre(asked)
        contents = Contents(rows, columns, dict(self.implied))
        for letter in dict.fromkeys(letters):
            variant = self.variants.get(letter, Variant(""))
            if variant.option in genre.declared():
                contents.clues[variant.option] = True
            elif variant.genre in genre_ids() and issubclass(find_genre(variant.genre), genre):
                genre = find_genre(variant.genre)
            elif variant.genre != genre.id:
                meaning = f" ({variant.meaning})" if variant.meaning else ""
                raise Refusal(f"the variant {letter!r} of {self.id}{meaning} is not supported")
        genre(rows + self.margin, columns + self.margin)
        return genre, contents

    def _genre(self, asked: Genre | None) -> Genre:
        if self.genre not in genre_ids():
            raise Refusal(f"the genre {self.id!r} ({self.genre}) is not supported")
        usual = find_genre(self.genre)
        if asked and not issubclass(asked, usual) and asked.pzpr != self.id:
            raise Refusal(f"this is a {usual.id} puzzle, and {asked.id} is not a variant of it")
        return asked or usual

    def board(self, genre: Genre, contents: Contents, options: Mapping[str, object]) -> Board:
        for translation in self.translations:
            translation.inward(contents)
        size = contents.rows + self.margin, contents.columns + self.margin
        return Board(genre.build(*size, **contents.clues | dict(options)), contents.answer)

    def contents(self, puzzle: Puzzle, answer: Answer) -> Contents:
        clues = {name: getattr(puzzle, name) for name in puzzle.declared()}
        size = puzzle.rows - self.margin, puzzle.columns - self.margin
        contents = Contents(*size, clues, dict(answer))
        for translation in reversed(self.translations):
            translation.outward(contents)
        return contents

    def letters(self, puzzle: Puzzle) -> str:
        return "".join(
            letter
            for letter, variant in self.variants.items()
            if variant.genre == puzzle.id or getattr(puzzle, variant.option, False)
        )
