"""Text files as people save them."""

from pathlib import Path
from typing import NamedTuple

from judge.refusal import Refusal

ENCODINGS = {
    "utf-8": "Unicode",
    "utf-16": "Unicode, as Excel's Unicode Text",
    "windows-1252": "Western European",
    "windows-1250": "Central European",
    "windows-1251": "Cyrillic",
    "windows-1253": "Greek",
    "windows-1254": "Turkish",
    "windows-1255": "Hebrew",
    "windows-1256": "Arabic",
    "windows-1257": "Baltic",
    "cp1258": "Vietnamese",
    "cp874": "Thai",
    "cp932": "Japanese",
    "cp949": "Korean",
    "gb18030": "Simplified Chinese",
    "big5": "Traditional Chinese",
    "macroman": "Western European, on an old Mac",
}
"""Those that a user can choose from: the ones that spreadsheets and editors save in."""
_DETECTED = [*ENCODINGS, "ascii", "utf-8-sig", "utf-16-le", "utf-16-be", "utf-32"]
_DOS_END = b"\x1a"


class Decoded(NamedTuple):
    text: str
    """Every line ends in a plain newline."""
    encoding: str


def read_limited(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise Refusal(f"cannot be opened: {cause.lower()}", str(path)) from None
    if len(data) > limit:
        raise Refusal(f"is larger than the limit of {limit:,} bytes", str(path))
    return data


def decode(data: bytes, source: str | None = None, encoding: str | None = None) -> Decoded:
    """The encoding is detected, unless one of ENCODINGS is given."""
    import chardet  # Slow to load, and many commands read no text.

    if encoding and encoding not in ENCODINGS:
        raise Refusal(f"the encoding must be one of {', '.join(ENCODINGS)}", source)
    encoding = (
        encoding
        or chardet.detect(
            data.removesuffix(_DOS_END), max_bytes=len(data) + 1, include_encodings=_DETECTED
        )["encoding"]
    )
    if not encoding:
        raise Refusal("is not a text file; save it as UTF-8", source)
    try:
        text = data.decode(encoding)
    except UnicodeError:
        raise Refusal(f"is not text in {encoding}; save it as UTF-8", source) from None
    if "\0" in text:
        raise Refusal("is not a text file; save it as UTF-8", source)
    text = text.removeprefix("\ufeff").rstrip("\x1a")
    return Decoded(text.replace("\r\n", "\n").replace("\r", "\n"), encoding.lower())


def is_code_page(encoding: str) -> bool:
    """Code pages look much alike in a short file, so a person should check what was read."""
    return bool(encoding) and not encoding.startswith(("utf", "ascii"))


def read_text(path: Path, limit: int) -> str:
    return decode(read_limited(path, limit), str(path)).text
