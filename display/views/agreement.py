"""What the scans say of a round's keys, for the director."""

from collections.abc import Iterator
from typing import Literal

from typing_extensions import TypedDict

from display.views.evidence import scan_path, solution_path
from judge.marking.agreement import passed, unsettled, voices
from judge.marking.corrections import corrections_of
from judge.marking.remarking import stale_scans
from judge.rounds.round import Round
from judge.setup.programme import SetPuzzle
from judge.state import State
from judge.verdicts.consensus import FEWEST

_MOST_SHOWN = 4

_Case = Literal["against", "offered", "confirms", "trap", "unread"]


class KeyQuestion(TypedDict):
    case: _Case
    """Many sheets are against the key, offer one, bear out an unconfirmed one, or break the rules
    alike. Or there is no key, and they agree on nothing as they are read.
    """
    item: int
    puzzle: int
    digest: str
    agreement: str
    text: str
    answer: str | None
    key: str | None
    scans: list[str]
    marks: str
    """The kinds of mark that are read."""


def key_questions(state: State, round_: Round) -> list[KeyQuestion]:
    if round_.finalised:
        return []
    puzzles = {it.puzzle for it in stale_scans(state, round_)}
    heard, shared = voices(round_), [*unsettled(round_)]
    found: list[KeyQuestion] = []
    for number, items in round_.plan.places.items():
        if number not in puzzles and items[0] not in round_.rulings:
            own = [(it.id, it.scans) for puzzle, it in shared if puzzle == number]
            right = tuple(it.number for it in passed(heard.get(number, [])))
            inked = tuple(it.number for it in heard.get(number, []))
            found += _questions(state.puzzles[number], items[0], own, right, inked)
    return sorted(found, key=lambda it: it["case"] != "against")


def _questions(
    puzzle: SetPuzzle,
    item: int,
    shared: list[tuple[str, tuple[int, ...]]],
    right: tuple[int, ...],
    inked: tuple[int, ...],
) -> Iterator[KeyQuestion]:
    def question(case: _Case, text: str, scans: tuple[int, ...], name: str = "") -> KeyQuestion:
        key = f"{solution_path(puzzle.number)}?key={puzzle.text_digest}"
        return {
            "case": case,
            "item": item,
            "puzzle": puzzle.number,
            "digest": puzzle.text_digest,
            "agreement": name,
            "text": f"puzzle {item}: {text}",
            "answer": f"/api/puzzles/{puzzle.number}/shared.svg?id={name}" if name else None,
            "key": None if puzzle.awaits_key else key,
            "scans": [scan_path(it, "straightened") for it in scans[:_MOST_SHOWN]],
            "marks": puzzle.stated.get("options", {}).get("marks", ""),
        }

    for name, scans in shared:
        many, few = f"{len(scans)} of {len(inked)} sheets agree", f"{len(right) or 'none'} passed"
        if puzzle.awaits_key:
            yield question("offered", f"{many} on an answer, and it has no key", scans, name)
        elif puzzle.has_key:
            yield question("against", f"{many} against the key, and {few}", scans, name)
        else:
            text = f"{many} on one wrong answer, and {few}: a common trap, or a misprint"
            yield question("trap", text, scans, name)
    if shared:
        return
    if puzzle.has_key and puzzle.unconfirmed and len(right) >= FEWEST:
        text = f"{len(right)} of {len(inked)} sheets match its key, which nobody has confirmed"
        yield question("confirms", text, right)
    elif puzzle.awaits_key and len(inked) >= FEWEST:
        yield question("unread", f"it has no key, and its {len(inked)} sheets do not agree", inked)


def changed_since_finalised(state: State, round_: Round) -> Iterator[int]:
    """The items whose solutions have changed, and that no correction has caught up with."""
    for number in sorted({it.puzzle for it in stale_scans(state, round_)}):
        step, item = state.journal.writer(state.puzzles, number), round_.plan.places[number][0]
        before = step and step.before(state.puzzles, number)
        if step and isinstance(before, SetPuzzle) and item not in round_.rulings:
            mended = before.stated.get("solution") != state.puzzles[number].stated.get("solution")
            since = (it.seq >= step.seq for it in corrections_of(state, round_.plan.id, item))
            if mended and not any(since):
                yield item
