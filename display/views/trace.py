"""One booklet's score, with the scans and decisions behind each mark."""

from collections.abc import Container, Iterator
from typing import cast

from typing_extensions import TypedDict

from display.views.evidence import may_see_page, scan_path, solution_path
from display.views.parts import CountedParts, count_words, parts_view, typed_score
from display.views.screenful import should
from judge.engine.actors import ENTRANTS, SERVER, Actor
from judge.marking.corrections import REMEDIES, Correction, corrections_of
from judge.marking.counts import count_of
from judge.marking.rereading import after_return, read_scan
from judge.marking.screenfuls import ScreenfulJudged
from judge.marking.settling import scans_of
from judge.marking.typed_scores import TypeScore
from judge.results.account import account
from judge.results.ranks import exact
from judge.results.round_score import round_score
from judge.rounds.booklet import WRONG, Booklet, Outcome
from judge.rounds.conduct import NoteConduct
from judge.rounds.finishing import FinishRecorded
from judge.rounds.hints import RecordHint
from judge.rounds.round import OnBooklet, Round, Ruling
from judge.rounds.team_final import FloorRunTimed
from judge.state import State
from judge.verdicts.scan import Scan
from judge.verdicts.triage import Reply
from judge.verdicts.verdict import Verdict

_READ = {
    Verdict.CORRECT: "read as right",
    Verdict.INCORRECT: "read as wrong",
    Verdict.REVIEW: "passed to a judge",
    Verdict.UNREADABLE: "unreadable",
}
_REPLIES = {
    Reply.RIGHT: "right",
    Reply.WRONG: "wrong",
    Reply.MINOR: "wrong, and proposed as minor",
    Reply.UNSURE: "the whole sheet must be seen",
}


class Remark(TypedDict):
    at: int
    by: str
    text: str


class Exhibit(TypedDict):
    picture: str | None
    """The whole page, unless a part of it is not for this reader."""
    puzzle: str | None
    """The puzzle alone, straightened, if the scanner found it."""
    at: int
    caption: str


class Item(TypedDict):
    item: int
    title: str
    worth: int
    mark: Outcome | None
    blank: bool
    parts: CountedParts | None
    earned: str
    ruling: Ruling | None
    scans: list[Exhibit]
    reading: str | None
    solution: str | None
    steps: list[Remark]


class BookletJson(TypedDict):
    round: str
    entrant: int
    name: str
    score: dict[str, str]
    """Its `points`, `bonus`, `floor_bonus` and `total`."""
    typed: str | None
    blanks: bool
    """Whether a blank answer scores otherwise than a wrong one."""
    finished_ms: int | None
    notes: list[str]
    steps: list[Remark]
    """Each finish time and note, with those that were undone."""
    items: list[Item]


def item_title(state: State, round_: Round, item: int) -> str:
    planned = round_.plan.items[item - 1]
    shared = len(round_.plan.places[planned.puzzle]) > 1
    return state.puzzles[planned.puzzle].title + (f", part {planned.part + 1}" if shared else "")


def shown_scans(actor: Actor, scans: list[Scan]) -> list[Scan]:
    """A scan that was set aside may be someone else's."""
    return [scan for scan in scans if not (scan.aside and actor.role in ENTRANTS)]


def trace_view(
    state: State, actor: Actor, round_: Round, entrant: int, found: Container[int] = ()
) -> BookletJson:
    """`found` has the scans of which there is a straightened picture."""
    booklet = round_.booklet(entrant)
    score = round_score(round_, entrant)
    notes = [
        f"{note.conduct.capitalize()}, noted by {note.by}" + (note.reason and f": {note.reason}")
        for note in booklet.notes.values()
    ]
    if booklet.finished_ms is not None:
        notes.insert(0, f"Full minutes left: {(round_.length_ms - booklet.finished_ms) // 60_000}")
    notes += account(round_, entrant, state.is_final(round_))
    notes += ["Disqualified"] * (entrant in state.disqualified)
    notes += ["Provisional"] * (not round_.finalised)
    return {
        "round": round_.plan.id,
        "entrant": entrant,
        "name": state.name_of(entrant),
        "score": {
            name: f"{exact(getattr(score, name)):f}"
            for name in ("points", "bonus", "floor_bonus", "total")
        },
        "typed": typed_score(booklet),
        "blanks": round_.plan.costs.for_wrong,
        "finished_ms": booklet.finished_ms,
        "notes": notes,
        "steps": sorted(_booklet_steps(state, round_, entrant), key=lambda it: it["at"]),
        "items": [
            _item(state, actor, round_, booklet, item, found)
            for item in range(1, len(round_.plan.items) + 1)
        ],
    }


def _booklet_steps(state: State, round_: Round, entrant: int) -> Iterator[Remark]:
    for each in (FinishRecorded, NoteConduct, FloorRunTimed, RecordHint, TypeScore):
        for step in state.journal.of_kind(each.kind):
            event = cast("OnBooklet", step.event)
            if event.entrant == entrant and event.round == round_.plan.id:
                yield {"at": step.at, "by": step.actor.name, "text": step.told}
                if undo := step.undone:
                    yield {"at": undo.at, "by": undo.actor.name, "text": f"Undone: {step.told}"}


def _item(
    state: State, actor: Actor, round_: Round, booklet: Booklet, item: int, found: Container[int]
) -> Item:
    plan, staff = round_.plan, actor.role not in ENTRANTS
    scans = shown_scans(actor, scans_of(plan, booklet, item))
    read = read_scan(round_, booklet, item) if staff else None
    steps = sorted(_steps(state, round_, booklet, item, scans), key=lambda step: step[0])
    puzzle = plan.items[item - 1].puzzle
    return {
        "item": item,
        "title": item_title(state, round_, item),
        "worth": plan.items[item - 1].points,
        "mark": booklet.outcome(item),
        "blank": bool(booklet.marks.get(item, WRONG).blank),
        "parts": parts_view(plan, item),
        "earned": f"{round_.earned(booklet, item):f}",
        "ruling": round_.rulings.get(item),
        "scans": [
            {
                "picture": scan_path(scan.number, "photo")
                if may_see_page(state, actor, scan)
                else None,
                "puzzle": scan_path(scan.number, "straightened") if scan.number in found else None,
                "at": scan.at,
                "caption": _caption(round_, scan),
            }
            for scan in scans
        ],
        "reading": scan_path(read.number, "reading.svg", plan.items[item - 1].part)
        if read
        else None,
        "solution": solution_path(puzzle) if staff else None,
        "steps": [{"at": at, "by": by, "text": text} for at, by, text in steps],
    }


def _caption(round_: Round, scan: Scan) -> str:
    if scan.aside:
        return "A scan that was set aside"
    return "Scanned after it went back" if after_return(round_, scan) else "The original scan"


def _steps(
    state: State, round_: Round, booklet: Booklet, item: int, scans: list[Scan]
) -> Iterator[tuple[int, str, str]]:
    for scan in scans:
        part = round_.plan.items[item - 1].part
        read = _read(round_, scan.edition(0) if scan.verdicts else scan, item)
        yield scan.at, scan.by, f"Scan {scan.number}: {read}" + " (set aside)" * scan.aside
        for number, old in enumerate(scan.earlier if scan.verdicts else (), 1):
            read = _read(round_, scan.edition(number), item)
            yield old.at, SERVER.name, f"Scan {scan.number}, after the key was changed: {read}"
        yield from _replies(state, round_, scan, part)
    for entry in booklet.entries.values():
        if mark := entry.marks.get(item):
            yield entry.at, entry.by, f"Entered by eye as {mark}"
    for made in booklet.decisions:
        if made.item == item and not made.final:
            yield made.at, made.by, f"Judged {made.mark}" + " (undone)" * made.undone
    for correction in corrections_of(state, round_.plan.id, item):
        if correction.touches(booklet.entrant):
            step = state.journal.steps[correction.seq]
            yield step.at, step.actor.name, _told(correction, booklet.entrant)
            if undo := step.undone:
                yield undo.at, undo.actor.name, f"Correction {correction.number} was undone"


def _read(round_: Round, scan: Scan, item: int) -> str:
    part = round_.plan.items[item - 1].part
    if not (count := count_of(round_, scan, part)):
        return _READ[scan.verdict(part)]
    words = count_words(round_, scan, item)
    return f"counted, with {words}" if count.sure else f"passed to a judge, proposing {words}"


def _replies(state: State, round_: Round, scan: Scan, part: int) -> Iterator[tuple[int, str, str]]:
    for step in state.journal.of_kind(ScreenfulJudged.kind) if scan.verdicts else ():
        judged = cast("ScreenfulJudged", step.event)
        for it in judged.replies if judged.round == round_.plan.id else ():
            if (it.scan, it.part) == (scan.number, part):
                asks = scan.edition(it.edition).triage_of(part).asks
                what = f"A crop that {should(asks[it.crop - 1])}" if it.crop else "Its thumbnail"
                undone = " (undone)" * bool(step.undone)
                yield step.at, step.actor.name, f"{what}: {_REPLIES[it.reply]}{undone}"


def _told(made: Correction, entrant: int) -> str:
    now = f", now {made.marks[entrant]}" if entrant in made.marks else ""
    return f"Correction {made.number}: {REMEDIES[made.remedy]}{now}. {made.reason}"
