"""TOML, with a limit that tomllib lacks."""

import re
import tomllib
from collections.abc import Callable
from typing import Any

MOST_KEY_PARTS = 100
_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_LONG_KEY = re.compile(
    rf"(?:^[ \t]*+\[{{0,2}}|[{{,])[ \t]*+(?:{_PART}\.[ \t]*+){{{MOST_KEY_PARTS}}}", re.MULTILINE
)


def read_toml(text: str, parse_float: Callable[[str], Any] = float) -> dict[str, Any]:
    """Raises as tomllib does. Its time and memory grow with the square of a key's parts."""
    if key := _LONG_KEY.search(text):
        line = text.count("\n", 0, key.start()) + 1
        raise ValueError(f"A key has over {MOST_KEY_PARTS} parts (at line {line}, column 1)")
    return tomllib.loads(text, parse_float=parse_float)
