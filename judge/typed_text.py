"""Text files as people save them."""

import codecs
from pathlib import Path

from judge.refusal import Refusal

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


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


def decode(data: bytes, source: str | None = None) -> str:
    """Unicode of any kind, or else Windows-1252, with every line ending in a plain newline."""
    encodings = [name for mark, name in _MARKS if data.startswith(mark)][:1]
    if not encodings and b"\0" in data[:200]:
        encodings = ["utf-16-le" if data[1:200:2].count(0) > data[:200:2].count(0) else "utf-16-be"]
    for encoding in encodings or ["utf-8", "cp1252"]:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    raise Refusal("is not a text file; save it as UTF-8", source)


def read_text(path: Path, limit: int) -> str:
    return decode(read_limited(path, limit), str(path))
