"""Numbers in a table. A whole column is read by one convention, or the doubt is named."""

import re
import unicodedata
from decimal import Decimal

from hall.folder.tables.table import Row, Table

_LONGEST = 30
_WHOLE = re.compile(r"(?:[=#]|t-?)? ?([0-9]{1,9})(?:[.,]0+)? ?(?:st|nd|rd|th|\.|=|o)?", re.I)


def _pattern(point: str, group: str) -> re.Pattern[str]:
    grouped = rf"[1-9][0-9]{{0,2}}(?:[{group} '’][0-9]{{3}})+"
    return re.compile(rf"([+-]?(?:{grouped}|[0-9]+|(?=[{point}][0-9])))(?:[{point}]([0-9]*))?")


_CONVENTIONS = {".": _pattern(".", ","), ",": _pattern(",", ".")}


def readings(text: str) -> dict[str, Decimal]:
    """What a number means under each decimal mark that it fits."""
    text = unicodedata.normalize("NFKC", text[: _LONGEST + 1]).replace("−", "-").lstrip("'")
    if len(text) > _LONGEST:
        return {}
    found = {}
    for mark, pattern in _CONVENTIONS.items():
        if match := pattern.fullmatch(text):
            whole = re.sub(r"[^0-9-]", "", match[1])
            found[mark] = Decimal(f"{whole}.{match[2] or ''}")
        elif match := re.fullmatch(rf"([+-]?[0-9](?:[{mark}][0-9]+)?)([Ee][+-]0?[0-9])", text):
            scientific = Decimal(match[1].replace(",", ".") + match[2])
            found[mark] = Decimal(f"{scientific:f}")
    return found


def ambiguity(text: str, heading: str) -> str:
    """What to say of a number such as 1,068, whose separator could mean either."""
    small, large = sorted(readings(text).values())
    return (
        f"{text!r} under {heading} could be {large} or {small}; "
        f"write {large} with no separator, or {small}0"
    )


def decimals(table: Table, column: str) -> list[Decimal | None]:
    """A column's numbers, with None for an empty cell."""
    read = [readings(row.cells.get(column, "")) for row in table.rows]
    marks = set(_CONVENTIONS)
    doubt: Row | None = None
    for row, meanings in zip(table.rows, read, strict=True):
        if not (text := row.cells.get(column, "")):
            continue
        if not meanings:
            raise table.refusal(row, f"{text[:40]!r} under {column} is not a number")
        marks &= set(meanings)
        if not marks:
            cause = f"{text!r} under {column} uses another decimal mark than the rows above"
            raise table.refusal(row, cause)
        if len(set(meanings.values())) > 1:
            doubt = doubt or row
    if len(marks) > 1 and doubt and not _plainly_decimal_points(table, column):
        raise table.refusal(doubt, ambiguity(doubt.cells[column], column))
    mark = "." if "." in marks else ","
    return [meanings.get(mark) for meanings in read]


def _plainly_decimal_points(table: Table, column: str) -> bool:
    """Commas between cells mean decimal points, unless the column looks like 1.020 beside 980."""
    cells = [row.cells[column] for row in table.rows]
    dotted = any("." in cell for cell in cells)
    hundreds = any(re.fullmatch(r"[0-9]{3}", cell) for cell in cells)
    return table.separator == "," and not (dotted and hundreds)


def whole_numbers(table: Table, column: str) -> list[int | None]:
    """A column of places or reference numbers, which may be written 3, 3., 3rd, 3= or T3."""
    numbers: list[int | None] = []
    for row in table.rows:
        text = unicodedata.normalize("NFKC", row.cells.get(column, "")[:40]).lstrip("'")
        match = None if re.fullmatch(r"[0-9]+[.,]000", text) else _WHOLE.fullmatch(text)
        if text.strip("-–") and not (match and int(match[1])):
            raise table.refusal(row, f"{text!r} under {column} is not a whole number from 1 up")
        numbers.append(int(match[1]) if match else None)
    return numbers
