"""Text files as people save them."""

import codecs
import re
from pathlib import Path

from judge.refusal import Refusal

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_HIGH = r"[^\x00-\x7f\x95-\x97\xa0\xb7\xd7]"  # But not the dots and crosses of a typed grid.
_OTHER_CODE_PAGE = re.compile(
    "|".join(
        (
            r"[\x81\x8d\x8f\x90\x9d]",  # Unused in Windows-1252.
            # Words with no plain letter are Cyrillic, Greek or East Asian.
            rf"(?<![A-Za-z\x80-\xff]){_HIGH}{{4,5}}(?![A-Za-z\x80-\xff])|{_HIGH}{{6}}",
            # Capitals and signs inside a word are letters on a Mac, in DOS or in Polish.
            r"[a-z][\x83\x86-\x8c\x8e\x9f\xa3\xa5\xaf\xb1\xb6\xbf\xc0-\xd6\xd8-\xde]",
            r"[A-Z][\x87\x88\x9f\xb9][a-z]|[a-z]{2}[\xb3\xb9\xbe]|[\xa3\xaf\xb3\xbc][a-z]{2}",
            r"[\xc3-\xc5][\x80-\x90\xa1-\xbf]",  # Part of the file is UTF-8.
        )
    ).encode()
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
        if encoding == "cp1252" and b"\0" not in data and (odd := _OTHER_CODE_PAGE.search(data)):
            line = len(data[: odd.end()].splitlines())
            raise Refusal("is neither Unicode nor Windows-1252; save it as UTF-8", source, line)
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    raise Refusal("is not a text file; save it as UTF-8", source)


def guessed_word(data: bytes) -> str:
    """A word for a person to check, if a file is not Unicode: code pages can look much alike."""
    if b"\0" in data or data.decode(errors="ignore").encode() == data:
        return ""
    word = next(it for it in re.split(rb'[\s,;|"]', data) if not it.isascii())
    return word[:40].decode("cp1252", "replace")


def read_text(path: Path, limit: int) -> str:
    return decode(read_limited(path, limit), str(path))
