"""The text in a sheet's QR code: `PH`, a version digit, and the fields in base 32."""

import base64
import struct
from dataclasses import astuple, dataclass

from judge.reading import SheetCode
from judge.refusal import Refusal
from scanner.sheets.layout import Placement

_PREFIX = "PH"
_VERSION = "1"
# The five of SheetCode, the fingerprint, page and origin in 0.1 mm, and the cell in 0.01 mm.
_FIELDS = struct.Struct(">I4H4s2H2hH")


@dataclass(frozen=True)
class Stamp:
    """All that one code says. A page has one for each puzzle on it."""

    code: SheetCode
    fingerprint: str
    placement: Placement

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
        return _PREFIX + _VERSION + base64.b32encode(packed).decode().rstrip("=")


def parse_stamp(text: str) -> Stamp | None:
    """None for any other QR code, such as a sponsor's."""
    if not text.startswith(_PREFIX + _VERSION):
        return None
    body = text[len(_PREFIX + _VERSION) :]
    try:
        fields = _FIELDS.unpack(base64.b32decode(body + "=" * (-len(body) % 8)))
    except (ValueError, struct.error):
        return None
    fingerprint, width, height, x, y, cell = fields[5:]
    if not (width and height and cell):
        return None
    placement = Placement((width / 10, height / 10), (x / 10, y / 10), cell / 100)
    return Stamp(SheetCode(*fields[:5]), fingerprint.hex(), placement)
