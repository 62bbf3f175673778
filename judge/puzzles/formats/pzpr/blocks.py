"""The blocks that pzprv3 files are made of."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Protocol

from judge.puzzles.formats.pzpr.places import Places
from judge.puzzles.formats.pzpr.tokens import Contents, Unsupported, whole
from judge.refusal import Refusal


class Lines:
    """The lines of a file that are left to read."""

    def __init__(self, lines: Iterable[tuple[int, str]]) -> None:
        self.left = deque(lines)
        self.number = 1

    def peek(self) -> str:
        return self.left[0][1] if self.left else ""

    def take(self, wanted: str) -> str:
        if not self.left:
            raise self.refusal(f"the file is cut off before {wanted}")
        self.number, text = self.left.popleft()
        return text

    def count(self, wanted: str) -> int:
        text = self.take(wanted)
        try:
            return whole(text)
        except ValueError:
            raise self.refusal(f"{text[:20]!r} is not {wanted}") from None

    def refusal(self, cause: str) -> Refusal:
        return Refusal(cause, line=self.number)


class Block(Protocol):
    def read(self, lines: Lines, contents: Contents) -> None: ...
    def write(self, contents: Contents) -> Iterator[str]: ...


@dataclass(frozen=True)
class Table:
    places: Places
    written: bool = True

    def read(self, lines: Lines, contents: Contents) -> None:
        if not lines.left:  # A file may end between blocks, which leaves the rest empty.
            return
        for row in filter(None, self.places(contents)):
            found = lines.take("the end of a grid").split()
            if len(found) != len(row):
                raise lines.refusal(f"this row has {len(found)} entries, not {len(row)}")
            for entry, (token, (site, tokens)) in enumerate(zip(found, row, strict=True), 1):
                try:
                    tokens.read(contents, site, token)
                except ValueError:
                    raise lines.refusal(
                        f"entry {entry}: {token[:20]!r} cannot stand here"
                    ) from None
                except Unsupported as error:
                    raise lines.refusal(f"entry {entry}: {error} is not supported") from None

    def write(self, contents: Contents) -> Iterator[str]:
        for row in self.places(contents) if self.written else ():
            yield "".join(f"{tokens.write(contents, at) or tokens.blank} " for at, tokens in row)


@dataclass(frozen=True)
class CountLine:
    """An option that has a line of its own."""

    name: str

    def read(self, lines: Lines, contents: Contents) -> None:
        contents.clues[self.name] = lines.count(f"the number of {self.name}")

    def write(self, contents: Contents) -> Iterator[str]:
        yield str(contents.clues[self.name])
