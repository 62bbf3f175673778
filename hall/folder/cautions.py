"""What is allowed in a round or heat, but that its organiser should know of before it starts."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from hall.bundled import example_path
from judge.playoff.heat import Heat
from judge.puzzles.formats import load
from judge.rounds.round import Round
from judge.setup.programme import SetPuzzle, puzzles_of
from judge.state import State

_MOST_NAMED = 8


class Caution(NamedTuple):
    name: str
    words: str
    advice: str


@cache
def _example(genre: str) -> str:
    return load(example_path(genre)).puzzle.fingerprint


def is_public(genre: str, fingerprint: str) -> bool:
    """Whether it is a bundled example, which anyone can look up with its solution."""
    return example_path(genre).exists() and fingerprint == _example(genre)


def cautions(state: State, played: Round | Heat) -> Iterator[Caution]:
    if isinstance(played, Round):
        numbers, explained = puzzles_of(played.plan), bool(played.plan.examples)
    else:
        numbers, explained = [*played.puzzles, *played.unused_reserves], False
    puzzles = [state.puzzles[it] for it in numbers]
    if public := [it for it in puzzles if is_public(it.genre, it.fingerprint)]:
        words = f"Public examples, good only for practice: {_titles(public)}."
        yield Caution("Practice", words, "Put your own puzzles in their place.")
    others = {it for _, listing in state.programme.listings() for it in puzzles_of(listing)}
    if twins := [it for it in puzzles if it not in public and _has_twin(state, it, others)]:
        yield Caution("Twins", f"Set twice in this event: {_titles(twins)}.", "Replace one.")
    if unconfirmed := [it for it in puzzles if it.unconfirmed]:
        words = f"Wrong sheets go to a judge until the key is confirmed: {_titles(unconfirmed)}."
        yield Caution("Keys", words, "Check each key.")
    if keyless := [it for it in puzzles if it.keyless]:
        words = f"Every sheet with ink goes to a judge until there is a key: {_titles(keyless)}."
        yield Caution("No key", words, "Give each a key, or take one from the scans.")
    if bare := [it for it in puzzles if it.rules == "" and not explained]:
        yield Caution("Rules", f"No rules are printed for {_titles(bare)}.", "Type them in.")
    if isinstance(played, Heat) and not played.unused_reserves:
        yield Caution("Reserve", "There is no reserve for a broken puzzle.", "Add one.")


def _has_twin(state: State, puzzle: SetPuzzle, others: set[int]) -> bool:
    alike = (state.puzzles[it] for it in others - {puzzle.number})
    return any(
        it.fingerprint == puzzle.fingerprint
        and it.stated.get("solution") == puzzle.stated.get("solution")
        for it in alike
    )


def _titles(puzzles: list[SetPuzzle]) -> str:
    more = len(puzzles) - _MOST_NAMED
    return ", ".join(it.title for it in puzzles[:_MOST_NAMED]) + f" and {more} more" * (more > 0)
