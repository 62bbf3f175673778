"""Rows that are nobody who competes. Every reader of tables leaves these out, and names them."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hall.folder.tables.headings import Kind, kind_of, words
from hall.folder.tables.numbers import readings
from judge.refusal import Refusal

# All of these are matched against `words`.
_POINTS = r"(points?|pts|scores?|marks|total)"
_SUMMARY = re.compile(
    rf"(grand |sub ?)?totals?( .*)?|sum|summe|gesamt|count|(average|avg|mean|median)( {_POINTS})?"
    rf"|(maximum|minimum)( .*)?|(max|perfect|full|highest|top) (possible|(\w+ )?{_POINTS})\b.*"
    rf"|{_POINTS} (available|possible)|(available|possible) {_POINTS}|out of"
)
_NOTE = re.compile(
    r"((last )?(updated?|modified|revised)|printed|generated|exported|created|downloaded|source"
    r"|notes?|as (of|at)|page \d+|copyright|https?|www|end of)\b.*"
    r"|.*\b\d+ (entries|entrants|competitors|participants|players|people|rows|records)\b.*"
    r"|\d{4} \d\d \d\d.*|\d\d? \w+ \d{4}"
)
_SURELY_OUT = (
    r"(dq|dsq|dq d|disq|disqualifi\w+|withdrawn|withdrew|(on )?(the )?wait(ing)? ?list(ed)?)"
)
_OUT = (
    rf"({_SURELY_OUT}|wd|w d|withdrawals?|cancell?ed|declined|rejected|no show"
    r"|not (attending|coming)|waiting(?! for))"
)
_STATUS = re.compile(r"((entry|registration|competitor|player) )?(status|state)|role|registration")
_REMARKS = re.compile(r"(notes?|remarks?|comments?)?")
_OWN_WORDS = re.compile(r"\b(team|play ?offs?|po|finals?|hotel|room|dinner|excursion)\b")
_PLACE = re.compile(r"(rank\w*|place|pos|position|index)?")
_NO_STATUS = (Kind.NAME, Kind.GIVEN_NAME, Kind.FAMILY_NAME, Kind.COUNTRY, Kind.ROUND)
_UNTICKED = {"", "n", "no", "false", "0"}
_SENTENCE = 7  # Words.


class Listed(NamedTuple):
    line: int
    name: str
    cells: Sequence[str]
    """The whole row, under the header's columns."""


class LeftOut(NamedTuple):
    line: int
    name: str
    why: str

    def __str__(self) -> str:
        return f"Line {self.line}: {self.name[:60]} {self.why}, and is left out."


def left_out(header: Sequence[str], rows: Sequence[Listed], source: str) -> list[LeftOut]:
    """In the order of the file."""
    found: dict[int, LeftOut] = {}
    for find in (_sums_and_notes, _marked, _doubled):
        for row, why in find(header, [it for it in rows if it.line not in found]):
            found[row.line] = LeftOut(row.line, row.name or next(filter(None, row.cells)), why)
    if most := _called_max(header, [it for it in rows if it.line not in found], source):
        found[most.line] = LeftOut(most.line, most.name, "is taken for the maximum")
    return sorted(found.values())


def _alone(row: Listed) -> str:
    """The text of a row with one cell."""
    filled = [*filter(None, row.cells)]
    return filled[0] if len(filled) == 1 else ""


def _sums_and_notes(header: Sequence[str], rows: Sequence[Listed]) -> Iterator[tuple[Listed, str]]:
    wide = 2 * sum(not _alone(it) for it in rows) > len(rows)
    for row in rows:
        text, name = _alone(row), words(row.name)
        # Beside a label in the first cell, the name's cell holds a count, such as "60 entries".
        labels = row.cells if not name or name[0].isdigit() else [row.name]
        if any(_SUMMARY.fullmatch(words(it)) for it in labels):
            yield row, "is a sum or a maximum"
        elif text and (
            _NOTE.fullmatch(words(text))
            or text.startswith(("*", "©", "# ", "--", "```"))
            or (wide and len(text.split()) >= _SENTENCE)
        ):
            yield row, "is a note"


def _marked(header: Sequence[str], rows: Sequence[Listed]) -> Iterator[tuple[Listed, str]]:
    """In a column, under a heading such as "Waiting list", or in brackets after the name."""
    headings = [words(it) for it in header]
    ticks = {at for at, it in enumerate(headings) if re.fullmatch(_OUT, it)}
    patterns = {
        at: re.compile(pattern)
        for at, it in enumerate(header)
        if (pattern := _out_under(it, [row.cells[at] for row in rows]))
    }
    wide, section = 2 * sum(not _alone(it) for it in rows) > len(rows), ""
    for row in rows:
        if re.fullmatch(_OUT, words(_alone(row))):
            section = _alone(row)
            yield row, "is a heading"
            continue
        if wide and _alone(row):
            section = ""
        bracketed = re.findall(r"[(\[]([^()\[\]]*)[)\]]", row.name[:200])
        said = [
            *(row.cells[at] for at, it in patterns.items() if it.fullmatch(_gist(row.cells[at]))),
            *(
                header[at]
                for at in ticks
                if words(row.cells[at].replace("✓", "x")) not in _UNTICKED
            ),
            *(it for it in bracketed if re.fullmatch(_OUT, words(it))),
            *filter(None, [section]),
        ]
        if said:
            yield row, f"is marked {said[0][:40]!r}"


def _gist(text: str) -> str:
    return words(text.partition("(")[0]) if text else ""


def _out_under(heading: str, cells: Sequence[str]) -> str | None:
    """DQ under a round is about that round, and "declined" under Visa about the visa."""
    kind, text = kind_of(heading), words(heading)
    if _STATUS.fullmatch(text):
        return rf"{_OUT}\b.*"
    if kind in _NO_STATUS or _OWN_WORDS.search(text):
        return None
    if kind in (Kind.TOTAL, Kind.OFFICIAL) or _REMARKS.fullmatch(text) or _PLACE.fullmatch(text):
        return rf"{_OUT}( \d.*)?"  # Just the word, since "cancelled hotel" says something else.
    return None if any(map(readings, filter(None, cells))) else rf"{_SURELY_OUT}( \d.*)?"


def _doubled(header: Sequence[str], rows: Sequence[Listed]) -> Iterator[tuple[Listed, str]]:
    """Two rows with no number or score may be namesakes, so they are left to their reader."""
    own = [at for at, it in enumerate(header) if not (it and _PLACE.fullmatch(words(it)))]
    first: dict[tuple[str, ...], int] = {}
    for row in rows:
        said = tuple(" ".join(row.cells[at].casefold().split()) for at in own)
        line = first.setdefault(said, row.line)
        if line != row.line and row.name and any(map(readings, said)):
            yield row, f"repeats line {line}"


def _called_max(header: Sequence[str], rows: Sequence[Listed], source: str) -> Listed | None:
    """Max is a name too. The maximum stands first or last, has only points, and tops them all."""
    scores = [at for at, it in enumerate(header) if kind_of(it) not in (Kind.ASIDE, Kind.OFFICIAL)]
    for row in (*rows[:1], *rows[1:][-1:]):
        if words(row.name) != "max":
            continue
        others = [it for it in rows if it is not row]
        own = {at: max(it.values()) for at in scores if (it := readings(row.cells[at]))}
        beaten = (
            min(readings(it.cells[at]).values(), default=most) > most
            for it in others
            for at, most in own.items()
        )
        if not own or sum(map(bool, row.cells)) > len(own) + 1 or any(beaten):
            continue
        if any(it.name.isalpha() and len(it.name) > 1 for it in others):
            cause = "Max could be a person or the maximum; write a surname too, or Maximum"
            raise Refusal(cause, source, row.line)
        return row
    return None
