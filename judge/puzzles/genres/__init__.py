"""The genres, one to a file, in folders by family. A file's name is its genre's id."""

import difflib
import importlib
import re
from functools import cache
from pathlib import Path

from judge.puzzles.puzzle import Genre, Puzzle
from judge.refusal import Refusal

KEYED = "answer-key"
"""The genre of a puzzle of any other kind, which is marked against its stored answers."""

_ALSO_KNOWN_AS = {
    "battleship": "battleships",
    "binairo": "tic-tac-logic",
    "doppelblock": "double-block",
    "easy-as-abc": "easy-as-abc-numbers",
    "easyasabc": "easy-as-abc-numbers",
    "geradeweg": "straight-loop",
    "gokigen": "slalom",
    "hashiwokakero": "hashi",
    "mines": "minesweeper",
    "numlin": "numberlink",
    "simple-loop": "woodland-trail",
    "simpleloop": "woodland-trail",
    "starbattle": "star-battle",
    "tilepaint": "crazy-paving",
    "walllogic": "four-winds",
    "yinyang": "yin-yang",
}


@cache
def _modules() -> dict[str, str]:
    """Found by name, so that a command imports only the genres that it uses."""
    files = sorted(Path(__file__).parent.glob("*/[!_]*.py"), key=lambda path: path.stem)
    return {p.stem.replace("_", "-"): f"{__name__}.{p.parent.name}.{p.stem}" for p in files}


def genre_ids() -> list[str]:
    return list(_modules())


def find_genre(name: str) -> Genre:
    wanted = re.sub(r"[\s_]+", "-", name.strip().lower())[:100]
    wanted = _ALSO_KNOWN_AS.get(wanted, wanted)
    if wanted not in _modules():
        close = difflib.get_close_matches(wanted, _modules(), 1)
        hint = f"did you mean {close[0]}?" if close else "`hall genres` lists them"
        raise Refusal(f"there is no genre {name[:100]!r}; {hint}")
    members = vars(importlib.import_module(_modules()[wanted])).values()
    return next(
        member
        for member in members
        if isinstance(member, type)
        and issubclass(member, Puzzle)
        and vars(member).get("id") == wanted
    )
