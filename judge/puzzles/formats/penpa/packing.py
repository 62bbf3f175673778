"""From a link's text to the lines that it packs."""

import base64
import re
import zlib
from urllib.parse import unquote

from judge.refusal import Refusal

MOST_INFLATED = 4_000_000
DAMAGED = "the Penpa+ link is cut off or damaged"

_SHORT = """
    9 qa  Q pu_q  A pu_a  G grid  M edit_mode  S surface  L line  E lineE  W wall  C cage
    N number  Y symbol  P special  B board  R command_redo  U command_undo  8 command_replay
    1 numberS  F freeline  2 freelineE  T thermo  3 arrows  D direction  0 squareframe  5 polygon
    4 deletelineE  6 killercages  7 nobulbthermo  _ __a
"""
_LONG = {letter: f'"{name}"' for letter, name in re.findall(r"(\S) (\S+)", _SHORT)}
_LONG |= {"O": "null", "Z": "z"}


def unpack(link: str) -> tuple[list[str], str | None]:
    """The lines of the puzzle, and the text of the solution if there is one."""
    parts: dict[str, str] = {}
    for name, value in re.findall(r"(?:^|[?#&;])([pa])=([^&#]*)", link):
        if parts.setdefault(name, value) != value:
            raise Refusal("holds two Penpa+ links; give one at a time")
    if "p" not in parts:
        raise Refusal("the Penpa+ link holds no puzzle; copy the whole link from its Share menu")
    text = re.sub(r"z(.)", lambda m: _LONG.get(m[1], m[0]), inflate(parts["p"], "puzzle"))
    return text.split("\n"), inflate(parts["a"], "solution") if "a" in parts else None


def inflate(packed: str, part: str) -> str:
    """Mail wraps long links, and turns + into a space or %2B."""
    letters = "".join(map(str.strip, unquote(packed).split("\n"))).replace(" ", "+").rstrip("=")
    stream = zlib.decompressobj(-15)
    try:
        data = base64.b64decode(letters + "=" * (-len(letters) % 4), validate=True)
        inflated = stream.decompress(data, MOST_INFLATED + 1)
        if len(inflated) > MOST_INFLATED:
            raise Refusal(f"the link's {part} unpacks to over the limit of {MOST_INFLATED:,} bytes")
        if stream.eof:
            return inflated.decode()
    except (ValueError, zlib.error):
        pass
    raise Refusal(f"{DAMAGED}: its {part} does not unpack")
