"""Links as people paste them, or keep them in a text file or a shortcut."""

import re
from urllib.parse import unquote

from judge.puzzles.formats.toml_text import read_toml
from judge.refusal import Refusal

_PENPA = r"[\w.-]{1,100}/penpa-edit/[\w.]{0,20}[?#]|m=(?:edit|solve)&"
_START = rf"(?:https?://|(?:puzz\.link|pzv\.jp|pzprxs\.vercel\.app)/[\w.]*\?|{_PENPA})"
# Mail and chat put a link in brackets or quotation marks, and Markdown puts a label before it.
_OPENING = r"(?:[-*] )?(?:\[[^\]\n]{0,2000}\]\()?[<(\"'`“‘]?"
_CLOSING = ">\"'`”’"
_LINE = re.compile(rf"^[ \t]*(URL=)?({_OPENING})({_START}.*)", re.IGNORECASE | re.MULTILINE)
_REDIRECT = re.compile(
    r"https?://[^\s?#]*\?(?:[^\s#]*?&)??(?:url|q|u|target)=(https?(?::|%3A)[^&\s]*)", re.I
)
_GUARDED = re.compile(r"https://urldefense\.com/v3/__(http[^*\s]*?)__;")


def is_link(source: str) -> bool:
    return bool(re.match(_OPENING + _START, source.strip(), re.IGNORECASE))


def link_in(text: str) -> str | None:
    """The one link of a text that is no TOML file, joined up if mail has wrapped it."""
    found = list(_LINE.finditer(text))
    if not found or _is_toml(text):
        return None
    if len(found) > 1:
        raise Refusal(f"holds {len(found)} links; keep each puzzle in a file of its own")
    parts = [found[0][3].strip()]
    for line in [] if found[0][1] else text[found[0].end() :].split("\n")[1:]:
        if len(line.split()) != 1:
            break
        parts.append(line.strip())
    link = "".join(parts)
    if "(" in found[0][2]:
        link = re.sub(r"\)[.,]?$", "", link)
    link = re.sub(rf"[{_CLOSING}]+[.,]?$", "", link)
    while wrapped := _REDIRECT.match(link):  # Mail passes links through a page of its own.
        link = unquote(wrapped[1])
    return guarded[1] if (guarded := _GUARDED.match(link)) else link


def _is_toml(text: str) -> bool:
    try:
        read_toml(text)
    except (ValueError, RecursionError):
        return False
    return True
