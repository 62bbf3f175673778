"""Text files as people save them."""

import re
from collections.abc import Iterable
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
TYPED = ("·", "•", "\N{MULTIPLICATION SIGN}")
"""The signs of a typed grid, which are letters in some code pages."""
_DOS_END = b"\x1a"
_OFTEN_MISSED = {"windows-1252": 0.35, "windows-1254": 0.7}
"""With this share of the best guess's confidence, one of these is as likely to be right."""
_RARER = {f"windows-125{it}" for it in "13567"} | {"cp1258", "cp874", "macroman"}
"""Text in one of these wins by far. A narrow win is a stray accent in a Western name."""
_WORD = re.compile(r'[^\s,;|"]+')


class Unsure(Refusal):
    """A file that reads about as well in two code pages."""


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


def decode(
    data: bytes, source: str | None = None, encoding: str | None = None, known: Iterable[str] = ()
) -> Decoded:
    """The encoding is detected, unless one of ENCODINGS is given. It may spell `known` words."""
    if encoding and encoding not in ENCODINGS:
        raise Refusal(f"the encoding must be one of {', '.join(ENCODINGS)}", source)
    encoding = encoding or _detected(data.removesuffix(_DOS_END), source, known)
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


def _detected(data: bytes, source: str | None, known: Iterable[str]) -> str | None:
    """In a short file chardet's confidence says little, but its runners-up do."""
    import chardet  # Slow to load, and many commands read no text.

    # Digits and plain words drown what tells code pages apart. Zeros are UTF-16's, or no text's.
    first, *rest = re.split(rb'[\s,;"]', data)
    telling = [first, *(it for it in rest if not it.isascii())]
    sample = data if b"\0" in data or data.isascii() else b" ".join([*dict.fromkeys(telling), b""])
    found = chardet.detect_all(
        sample, ignore_threshold=True, max_bytes=len(sample) + 1, include_encodings=_DETECTED
    )
    chances = {name.lower(): it["confidence"] for it in found if (name := it["encoding"])}
    if len(chances) < 2:
        return next(iter(chances), None)
    chances |= {it: chances[it] / 2 for it in _RARER & chances.keys()}

    def words(encoding: str) -> list[str]:
        return _WORD.findall(data.decode(encoding, "replace"))

    wanted = {word for text in known for word in _WORD.findall(text) if not word.isascii()}
    spelt = {it: len(wanted.intersection(words(it))) if wanted else 0 for it in chances}
    best = max(chances, key=lambda it: (spelt[it], chances[it]))
    for rival, share in _OFTEN_MISSED.items():
        if spelt.get(rival) == spelt[best] and chances[rival] >= share * chances[best]:
            for one, other in zip(words(best), words(rival), strict=False):
                if one != other:
                    cause = f"could be {best}, with {one[:40]!r}, or {rival}, with {other[:40]!r}"
                    raise Unsure(f"{cause}; save it as UTF-8", source)
    return best


def is_code_page(encoding: str) -> bool:
    """Code pages look much alike in a short file, so a person should check what was read."""
    return bool(encoding) and not encoding.startswith(("utf", "ascii"))


def read_text(path: Path, limit: int) -> str:
    return decode(read_limited(path, limit), str(path), known=TYPED).text
