"""Finding the header, the names and the competitors' rows in a table of results."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from hall.folder.tables.headings import Kind, kind_of, words
from hall.folder.tables.leaving_out import LeftOut, Listed, left_out
from hall.folder.tables.numbers import readings
from hall.folder.tables.results.sheets import Line, read_sheet
from judge.refusal import Refusal

MOST_COLUMNS = 200
LONGEST_NAME = 200
_HEADER_WITHIN = 50
_NAMES = (Kind.NAME, Kind.GIVEN_NAME, Kind.FAMILY_NAME)


@dataclass(frozen=True)
class Grid:
    source: str
    note: str
    """The worksheet or encoding that was chosen, to tell the user."""
    header_line: int
    header: Sequence[str]
    kinds: Sequence[Kind]
    names: Sequence[int]
    """The one or two columns that make up a name."""
    lines: Sequence[int]
    rows: Sequence[Sequence[str]]
    left_out: Sequence[LeftOut]

    def column(self, at: int) -> list[str]:
        return [row[at] for row in self.rows]

    def headed(self, kind: Kind) -> list[int]:
        return [at for at, found in enumerate(self.kinds) if found is kind]

    def heading(self, at: int) -> str:
        return " ".join(self.header[at][:60].split()) or f"column {at + 1}"

    def name(self, row: int) -> str:
        return _name(self.rows[row], self.names)


def read_grid(path: Path, encoding: str | None, known: Iterable[str]) -> Grid:
    source = str(path)
    note, lines = read_sheet(path, encoding, known)
    width = 0
    for line, cells in lines:
        width = max(width, len(cells))
        if width > MOST_COLUMNS:
            raise Refusal(f"has more than the limit of {MOST_COLUMNS} columns", source, line)
    lines = [(line, cells + [""] * (width - len(cells))) for line, cells in lines]
    top, header, body = _split(lines, source)
    if not body:
        raise Refusal("has no rows under its header", source, top)
    kinds = [kind_of(heading) for heading in header]
    names = _name_columns(header, kinds, [cells for _, cells in body])
    if not names:
        raise Refusal("has no column of names; head one with Name", source, top)
    if len(names) == 1 and kinds[names[0]] is Kind.GIVEN_NAME:
        raise Refusal("has first names, but no column headed Last name", source, top)
    gone = left_out(header, [Listed(n, _name(it, names), it) for n, it in body], source)
    body = _competitors(body, names, kinds, source, gone)
    _check_overflow(header, body, source)
    if not body:
        raise Refusal("has no competitors under its header", source, top)
    numbers, rows = zip(*body, strict=True)
    return Grid(source, note, top, header, kinds, names, numbers, rows, sorted(gone))


def _split(lines: Sequence[Line], source: str) -> tuple[int, list[str], list[Line]]:
    """The header is the row that names the most, with any rows of headings beside it."""

    def merit(cells: Sequence[str]) -> int:
        texts = [cell for cell in cells if cell and not readings(cell)]
        return 2 * len({kind_of(cell) for cell in texts} - {Kind.UNKNOWN}) + len(texts)

    def wordy(cells: Sequence[str]) -> bool:
        return sum(map(bool, cells)) > 1 and not any(map(readings, cells))

    def scores(cells: Sequence[str]) -> bool:
        """Numbers in a header count the rounds: 1, 2, 3."""
        numbers = [min(found.values()) for cell in cells if (found := readings(cell))]
        return len(numbers) > 1 and not (numbers == sorted(set(numbers)) and numbers[-1] < 40)

    near = [at for at, (_, cells) in enumerate(lines[:_HEADER_WITHIN]) if sum(map(bool, cells)) > 1]
    near = [at for at in near if not scores(lines[at][1])]  # A name can look like a heading.
    if not near:
        raise Refusal("is not a table with a header and rows of results", source)
    at = max(near, key=lambda at: merit(lines[at][1]))
    top, header = lines[at]
    repeats = [header]
    if at and wordy(above := lines[at - 1][1]):
        header = [own or upper for own, upper in zip(header, above, strict=True)]
    if at + 1 < len(lines) and wordy(below := lines[at + 1][1]):
        named = [own for own, lower in zip(header, below, strict=True) if lower]
        if not any(kind_of(own) in _NAMES for own in named) and "" in named:
            header = [lower or own for own, lower in zip(header, below, strict=True)]
            repeats.append(below)
    body = [*lines[at + 1 :]]
    for headings in map(_folded, (*repeats, header)):
        body = [it for it in body if not _repeats(headings, _folded(it[1]))]
    return top, header, body


def _folded(cells: Sequence[str]) -> list[str]:
    return ["".join(cell.casefold().split()) for cell in cells]


def _repeats(headings: list[str], cells: list[str]) -> bool:
    """It may have been typed again, or have a page's number. No column may have moved."""
    same = [it for it, cell in zip(headings, cells, strict=True) if it and it == cell]
    if len(same) * 2 <= sum(map(bool, headings)):
        return False
    other = {cell for it, cell in zip(headings, cells, strict=True) if it != cell}
    worded = sum(not readings(it) for it in same) > 1
    return not other or (worded and (other - {""}).isdisjoint(headings))


def _name_columns(
    header: Sequence[str], kinds: Sequence[Kind], rows: Sequence[Sequence[str]]
) -> list[int]:
    def variety(at: int) -> int:
        return len({row[at] for row in rows if row[at] and not readings(row[at])})

    whole, given, family = ([at for at, it in enumerate(kinds) if it is kind] for kind in _NAMES)
    whole.sort(key=variety, reverse=True)
    if given and family:
        return [given[0], family[0]]
    if given or family:
        return given[:1] + whole[:1] + family[:1]
    whole = [*filter(variety, whole)] or [
        at
        for at, heading in enumerate(header)
        if "name" in words(heading).split() and variety(at) > len(rows) / 2
    ]
    unknown = [at for at, kind in enumerate(kinds) if kind is Kind.UNKNOWN and variety(at)]
    if not whole and not unknown:
        return []
    at = whole[0] if whole else max(unknown, key=variety)
    merged = at + 1 in unknown and not header[at + 1] and variety(at + 1) > len(rows) * 0.6
    return [at, at + 1] if merged else [at]


def _name(cells: Sequence[str], names: Sequence[int]) -> str:
    return " ".join(cells[at] for at in names if cells[at])


def _competitors(
    body: Sequence[Line],
    names: Sequence[int],
    kinds: Sequence[Kind],
    source: str,
    gone: list[LeftOut],
) -> list[Line]:
    """`gone` gains the sums and notes that only their place in the table gives away."""
    points = [at for at, kind in enumerate(kinds) if kind in (Kind.ROUND, Kind.TOTAL, Kind.UNKNOWN)]
    lines = {it.line for it in gone}
    body = [it for it in body if it[0] not in lines]
    scored = [n for n, cells in body if _name(cells, names) and any(map(readings, cells))] or [0]
    # Where the others have a rank, a country or a total, a cell on its own is a note.
    notes = any(kind in (Kind.ASIDE, Kind.COUNTRY, Kind.TOTAL) for kind in kinds)
    kept = []
    for line, cells in body:
        name, inside = _name(cells, names), scored[0] < line < scored[-1]
        if len(name) > LONGEST_NAME:
            raise Refusal(f"the name is over {LONGEST_NAME} characters long", source, line)
        if not name:
            described = any(cell for at, cell in enumerate(cells) if at not in points)
            has_points = any(readings(cells[at]) for at in points)
            if has_points and (inside or described):
                raise Refusal("has points but no name", source, line)
            if has_points:
                gone.append(LeftOut(line, "this row", "has no name"))
        elif inside or not (notes and sum(map(bool, cells)) == 1):
            kept.append((line, cells))
        else:
            gone.append(LeftOut(line, name, "has nothing beside it"))
    return kept


def _check_overflow(header: Sequence[str], body: Sequence[Line], source: str) -> None:
    """A stray separator moves a row's numbers along, and the last of them off the end."""
    last = max(at for at, heading in enumerate(header) if heading)
    over = [line for line, cells in body if any(map(readings, cells[last + 1 :]))]
    if over and len(over) * 2 <= len(body):
        cause = "has more cells than the header; put quotes round any that holds the separator"
        raise Refusal(cause, source, over[0])
