"""The heats that a play-off of some format and size needs, as tables of `event.toml`."""

import re
from collections.abc import Collection, MutableMapping
from itertools import chain, count
from typing import Any

import tomlkit

from judge.playoff.plan import Format
from judge.refusal import Refusal

Table = MutableMapping[str, Any]
_PODIUM = 3
_OUR_NAME = re.compile(r"Heat \d+|(Quarter-|Semi-)final|Last \d+, match")


def wanted_heats(format_: Format, qualifiers: int, rungs: int) -> list[dict[str, Any]]:
    """In the order of play. A ladder's seeds are shared evenly, and its first heat has the rest."""
    if format_ == "bracket":
        names = {1: "Final", 2: "Semi-final", 3: "Quarter-final"}
        depths = range((qualifiers - 1).bit_length(), 0, -1)
        return [{"name": names.get(it, f"Last {2**it}, match")} for it in depths]
    if format_ == "heat":
        return [{"name": "Final", "finishers": min(_PODIUM, qualifiers)}]
    if rungs >= qualifiers:
        raise Refusal(f"a ladder of {qualifiers} has room for {qualifiers - 1} heats at most")
    best = [1 + it * (qualifiers - 1) // rungs for it in range(rungs - 1, 0, -1)]
    final = {"name": "Final", "finishers": min(_PODIUM, best[-1] if best else qualifiers)}
    return [*({"name": f"Heat {n}", "best_seed": it} for n, it in enumerate(best, 1)), final]


def lay_out(playoff: Table, wanted: list[dict[str, Any]], taken: Collection[str]) -> None:
    """The final stays the final, and the others keep their order. No puzzle is dropped."""
    old = list(playoff.get("heats", {}).items())
    final, kept = old[-1:], old[:-1][: len(wanted) - 1]
    for _, table in old[len(kept) : -1]:
        if table["puzzles"] or table.get("reserves"):
            raise Refusal(f"{table['name']} would be left out; remove its puzzles first")
    used = {*taken, *(key for key, _ in old)}
    keys = (key for n in count(1) if (key := f"playoff-{n}") not in used)
    kept += [(next(keys), tomlkit.table()) for _ in wanted[len(kept) : -1]]
    final = final or [
        (next(it for it in chain(["final"], keys) if it not in used), tomlkit.table())
    ]
    for key, _ in old:
        del playoff["heats"][key]
    for (key, table), settings in zip(kept + final, wanted, strict=True):
        if "name" not in table or _OUR_NAME.fullmatch(table["name"]):
            table["name"] = settings["name"]
        for name in ("best_seed", "finishers"):
            if name in settings:
                table[name] = settings[name]
            else:
                table.pop(name, None)
        table.setdefault("puzzles", [])
        playoff.setdefault("heats", tomlkit.table(is_super_table=True))[key] = table
