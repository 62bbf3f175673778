"""Three-way merges. `before` is what the files last said, `filed` what they say now, and `logged`
what the event has, with the Setup page's changes. Where both changed one thing, the files win.
"""

import hashlib
import tomllib
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import partial
from itertools import accumulate
from typing import Any, TypeVar

from hall.folder.puzzles import as_set, with_credits
from judge.puzzles import formats
from judge.setup.programme import SetPuzzle
from judge.setup.puzzles import Slot, rephased

_Key = TypeVar("_Key", bound=Hashable)


def merged_order(
    before: Sequence[_Key], filed: Sequence[_Key], logged: Sequence[_Key]
) -> list[_Key]:
    """What either side removed is left out. What one added goes ahead of what follows it there."""
    reordered = [it for it in filed if it in before] != [it for it in before if it in filed]
    gone = {it for it in before if it not in filed or it not in logged}
    first, second = (filed, logged) if reordered else (logged, filed)
    order = [it for it in first if it not in gone]
    place = len(order)
    for key in (it for it in reversed(second) if it not in gone):
        if key not in order:
            order.insert(place, key)
        place = order.index(key)
    return order


def merged_slots(before: Sequence[int], filed: list[Slot], logged: list[Slot]) -> list[Slot]:
    numbers = [it.puzzle for it in filed]
    order = merged_order(before, numbers, [it.puzzle for it in logged])
    if order == numbers:
        return filed
    phases: Iterable[int | None] = accumulate(
        (it.phase for it in filed), lambda last, own: own or last
    )
    own = [it.model_copy(update={"phase": phase}) for it, phase in zip(filed, phases, strict=True)]
    slots = {it.puzzle: it for it in (*logged, *own)}
    return rephased([slots[number] for number in order])


def aspects(puzzle: SetPuzzle) -> dict[str, Any]:
    """What can be edited apart from the rest."""
    stated = tomllib.loads(puzzle.text)
    title, author, _ = (stated.pop(key, None) for key in ("title", "author", "points"))
    clues = hashlib.sha256(repr((stated, puzzle.waived)).encode()).hexdigest()[:16]
    return {"clues": clues, "title": title, "author": author, "points": [*puzzle.points]}


def merged_puzzle(before: Mapping[str, Any], filed: SetPuzzle, logged: SetPuzzle) -> SetPuzzle:
    own = aspects(filed)
    merged = own | {key: it for key, it in aspects(logged).items() if before.get(key) == own[key]}
    if merged == own or len(filed.points) != len(logged.points):
        return filed
    base = filed if merged.pop("clues") == own["clues"] else logged
    board = with_credits(partial(formats.parse, base.text, filed.file, None), **merged)
    kept = {"number": filed.number, "digest": filed.digest, "waived": base.waived}
    return as_set(board, filed.file).model_copy(update=kept)


def merged_parts(before: Any, filed: Sequence[Slot], logged: Sequence[Slot]) -> list[Slot]:
    """Parts that were set on the Setup page last until the file's own are edited."""
    said = {it["puzzle"]: it.get("parts") for it in before["slots"]} if before else {}
    kept = {it.puzzle: it.parts for it in logged if it.puzzle in said}

    def unedited(slot: Slot) -> bool:
        now = slot.model_dump(mode="json", exclude_defaults=True)
        return bool(now.get("parts") == said[slot.puzzle])

    return [
        it.model_copy(update={"parts": kept[it.puzzle]})
        if it.puzzle in kept and unedited(it)
        else it
        for it in filed
    ]
