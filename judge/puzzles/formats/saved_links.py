"""Links as people paste them, or keep them in a text file or a shortcut."""

import re

from judge.puzzles.formats.toml_text import read_toml
from judge.refusal import Refusal

_PENPA = r"[\w.-]{1,100}/penpa-edit/[\w.]{0,20}[?#]|m=(?:edit|solve)&"
_START = rf"(?:https?://|(?:puzz\.link|pzv\.jp|pzprxs\.vercel\.app)/[\w.]*\?|{_PENPA})"
_LINE = re.compile(rf"^[ \t]*(URL=)?[<\"']?({_START}.*)", re.IGNORECASE | re.MULTILINE)


def is_link(source: str) -> bool:
    return bool(re.match(_START, source.strip(), re.IGNORECASE))


def link_in(text: str) -> str | None:
    """The one link of a text that is no TOML file, joined up if mail has wrapped it."""
    found = list(_LINE.finditer(text))
    if not found or _is_toml(text):
        return None
    if len(found) > 1:
        raise Refusal(f"holds {len(found)} links; keep each puzzle in a file of its own")
    parts = [found[0][2].strip()]
    for line in [] if found[0][1] else text[found[0].end() :].split("\n")[1:]:
        if len(line.split()) != 1:
            break
        parts.append(line.strip())
    return "".join(parts).rstrip(">\"'")


def _is_toml(text: str) -> bool:
    try:
        read_toml(text)
    except (ValueError, RecursionError):
        return False
    return True
