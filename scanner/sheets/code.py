"""The text in a sheet's QR code: `PH`, a version digit, and the fields in base 32."""

import base64
import re
import struct
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from typing import NamedTuple

import segno

from judge.files.versions import too_new
from judge.puzzles.reading import SheetCode
from judge.refusal import Refusal
from scanner.sheets.layout import EDITION, Paper, Placement, frame_for, paper_for

NO_PUZZLE = "00000000"
"""The fingerprint on a page that has nothing to solve."""
TRIAL = "00000002"
_VERSIONS = {"PH1": (1, False), "PH2": (1, True), "PH3": (2, False), "PH4": (2, True)}
"""The edition of the page's layout, and whether it is a frame."""
_PREFIXES = {layout: prefix for prefix, layout in _VERSIONS.items()}
_NEWER = re.compile(r"PH([5-9])[A-Z2-7]{40,}")
# The five of SheetCode, the fingerprint, page and origin in 0.1 mm, and the cell in 0.01 mm.
_FIELDS = struct.Struct(">I4H4s2H2hH")
_THEIRS = 0x40


class Slot(NamedTuple):
    """Which of the codes in a frame's row this is, counting from 0."""

    number: int = 0
    of: int = 1
    theirs: bool = False
    """Whether the puzzle was printed by someone else, and not from our drawing."""


@dataclass(frozen=True)
class Stamp:
    """All that one code says. A page has one for each puzzle on it."""

    code: SheetCode
    fingerprint: str
    placement: Placement
    slot: Slot | None = None
    """None on a sheet that one puzzle has to itself."""
    edition: int = EDITION

    @property
    def theirs(self) -> bool:
        return self.slot is not None and self.slot.theirs

    @property
    def paper(self) -> Paper | None:
        if self.slot:
            return frame_for(*self.placement.page, self.edition)
        return paper_for(*self.placement.page, self.edition, framed=False)

    def modules(self) -> Sequence[Sequence[int]]:
        """The QR code's rows, with 1 for black."""
        return segno.make_qr(self.text(), error="q").matrix

    def text(self) -> str:
        tenths = [round(mm * 10) for mm in (*self.placement.page, *self.placement.origin)]
        cell = round(self.placement.cell * 100)
        try:
            packed = _FIELDS.pack(
                *astuple(self.code), bytes.fromhex(self.fingerprint), *tenths, cell
            )
        except struct.error:
            raise Refusal(
                "a sheet's competitor, puzzle, revision and copy must each be from 0 to 65,535"
            ) from None
        if slot := self.slot:
            packed += bytes([slot.theirs * _THEIRS | slot.of - 1 << 3 | slot.number])
        prefix = _PREFIXES[self.edition, slot is not None]
        return prefix + base64.b32encode(packed).decode().rstrip("=")


def parse_stamp(text: str) -> Stamp | None:
    """None for any other QR code, such as a sponsor's. A later release's is refused."""
    if newer := _NEWER.fullmatch(text):
        raise Refusal(f"the sheet's code {too_new(int(newer[1]), len(_VERSIONS))}")
    version, body = text[:3], text[3:]
    if version not in _VERSIONS:
        return None
    edition, framed = _VERSIONS[version]
    slot = None
    try:
        packed = base64.b32decode(body + "=" * (-len(body) % 8))
        if framed:
            packed, last = packed[:-1], packed[-1]
            slot = Slot(last & 7, (last >> 3 & 7) + 1, bool(last & _THEIRS))
        fields = _FIELDS.unpack(packed)
    except (ValueError, IndexError, struct.error):
        return None
    fingerprint, width, height, x, y, cell = fields[5:]
    if not (width and height and cell) or (slot and slot.number >= slot.of):
        return None
    placement = Placement((width / 10, height / 10), (x / 10, y / 10), cell / 100)
    return Stamp(SheetCode(*fields[:5]), fingerprint.hex(), placement, slot, edition)
