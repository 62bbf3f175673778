"""Tells a JPEG that has lost some of its middle.

libjpeg only warns of that, and Pillow drops the warning. What follows the gap slides up and
sideways, which can put a mark in another cell.
"""

import io
import re
from typing import BinaryIO

from PIL import Image

_RESTART = re.compile(rb"\xff([\xd0-\xd7])")
_OTHER_MARKER = re.compile(rb"\xff[^\x00\xd0-\xd7]")
_FILLER = 128, (128, 128, 128)  # What libjpeg paints once the data has run out.
_LONGEST = 200 * 2**20


def has_gap(file: BinaryIO, start: int, decoded: Image.Image) -> bool:
    """`start` is where the file's header ends."""
    size = file.seek(0, io.SEEK_END)
    file.seek(0)
    data = file.read(min(size, _LONGEST))
    end = marker.start() if (marker := _OTHER_MARKER.search(data, start)) else len(data)
    restarts = enumerate(_RESTART.finditer(data, start, end))
    if any(found[1][0] % 8 != number % 8 for number, found in restarts):
        return True
    if decoded.getpixel((decoded.width - 1, decoded.height - 1)) not in _FILLER:
        return False
    # The desk may be of just that grey. Spare bytes change only a picture that was short of some.
    padded = Image.open(io.BytesIO(data[:end] + b"\x55" * 256 + data[end:]), formats=["JPEG"])
    scale = round(padded.width / decoded.width)
    padded.draft(decoded.mode, (max(1, padded.width // scale), max(1, padded.height // scale)))
    return padded.size == decoded.size and padded.tobytes() != decoded.tobytes()
