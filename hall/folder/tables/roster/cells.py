"""What the words in a roster's cells mean."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from hall.folder.tables.roster.columns import CATEGORIES
from hall.folder.tables.table import heading_key
from judge.refusal import Refusal

_YES = {"yes", "y", "true", "1", "x", "ja", "oui", "si", "wahr", "vrai"}
_NO = {"no", "n", "false", "0", "nein", "non", "falsch", "faux"}
_NOTHING = {"", "none", "na", "individual", "noteam"}
_CATEGORY_NAMES = {
    key: name for name, others in CATEGORIES.items() for key in (heading_key(name), *others)
}
_ONLOOKER = re.compile("guest|observer|organi[sz]er|staff|volunteer|visitor|accompan|judge|press")
_NOT_PLAYING = re.compile("no[nt](?:play|compet)")
_PLAYING = re.compile("play|compet|solver|member|participant|contestant|official|finalist")


class Ages(NamedTuple):
    under: Sequence[int] = ()
    over: Sequence[int] = ()


def tidy(text: str) -> str:
    """One spelling of a name, whichever system or web page it was copied from."""
    return unicodedata.normalize("NFC", " ".join(text.split()))


def is_nothing(text: str) -> bool:
    return heading_key(text) in _NOTHING


def tick(text: str, column: str) -> bool | None:
    """None for an empty cell. A column's own name, as in "official", is a tick too."""
    key = heading_key(text)
    if key in _YES or text[:1] in ("✓", "✔", "✅", "☑", "+", "*"):
        return True
    if key in _NO or text in ("-", "–", "—", "☐"):
        return False
    if not text:
        return None
    if key == heading_key(column) or _CATEGORY_NAMES.get(key) == column:
        return True
    if column.endswith("official") and key in ("official", "unofficial", "nonofficial"):
        return (key == "official") == (column == "official")
    raise Refusal(f"{text[:40]!r} under {column} is neither yes nor no")


def is_tick(text: str, column: str) -> bool:
    try:
        tick(text, column)
    except Refusal:
        return False
    return True


def categories(text: str) -> list[str]:
    """`U18, Rookie` gives "under 18" and "newcomer". Other words are categories of their own."""
    text = re.sub(r"(\d\d) ?\+", r"over \1", re.sub(r"< ?(\d\d)", r"under \1", text))
    words = [] if is_nothing(text) else re.split(r"[,;/&+]", text)
    return [_CATEGORY_NAMES.get(heading_key(it), tidy(it).lower()) for it in words if it.strip()]


def by_age(text: str, ages: Ages) -> list[str]:
    if not (years := re.fullmatch(r"([0-9]{1,3})(?:[.,]0)?", text)):
        found = categories(text)
        if any(re.match(r"[0-9]", it) for it in found):
            raise Refusal(f"{text[:40]!r} under age is neither whole years nor a category")
        return found
    return [
        *(f"under {limit}" for limit in ages.under if int(years[1]) < limit),
        *(f"over {limit}" for limit in ages.over if int(years[1]) >= limit),
    ]


class Part(NamedTuple):
    """What someone does at the event."""

    captain: bool
    plays: bool | None
    """None if the words do not say."""
    official: bool | None


def part(text: str) -> Part:
    key = heading_key(text)
    captain = "captain" in key or "leader" in key
    if _NOT_PLAYING.search(key) or (_ONLOOKER.search(key) and not re.search("compet|play", key)):
        return Part(captain, False, None)
    official = None
    if re.search("(?:un|non|in)official|guest", key):
        official = False
    elif "official" in key:
        official = True
    return Part(captain, True if _PLAYING.search(key) else None, official)
