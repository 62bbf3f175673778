"""One booklet's score, with the scans and decisions behind each mark."""

from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction

from display.feed import View
from display.views.evidence import scan_path, solution_path
from judge.championship.marking.corrections import corrections_of
from judge.championship.marking.marks import WORDS
from judge.championship.state import State
from judge.roles import Actor, Role
from judge.rounds.correction import Correction, Remedy
from judge.rounds.rereading import after_return, read_scan
from judge.rounds.round import Round
from judge.rounds.script import Script
from judge.rounds.settling import scans_of
from judge.scoring.round_score import round_score
from judge.verdicts.scan import Scan
from judge.verdicts.verdict import Verdict

REMEDIES = {
    Remedy.REJUDGE: "rejudged",
    Remedy.READINGS: "readings rejudged",
    Remedy.ANSWER: "answer added",
    Remedy.VOID: "voided for everyone",
    Remedy.CREDIT: "credited to everyone",
}
_READ = {
    Verdict.CORRECT: "read as right",
    Verdict.INCORRECT: "read as wrong",
    Verdict.REVIEW: "passed to a judge",
    Verdict.UNREADABLE: "unreadable",
}


def points_text(points: Fraction) -> str:
    """Exact, since every share is a decimal."""
    return f"{Decimal(points.numerator) / points.denominator:f}"


def item_title(state: State, round_: Round, item: int) -> str:
    planned = round_.plan.items[item - 1]
    shared = len(round_.plan.places[planned.puzzle]) > 1
    return state.puzzles[planned.puzzle].title + (f", part {planned.part + 1}" if shared else "")


def shown_scans(actor: Actor, scans: list[Scan]) -> list[Scan]:
    """A scan that was set aside may be someone else's."""
    return [scan for scan in scans if not (scan.aside and actor.role is Role.CAPTAIN)]


def trace_view(state: State, actor: Actor, round_: Round, entrant: int) -> View:
    script = round_.scripts.get(entrant) or Script(entrant)
    score = round_score(round_, entrant)
    notes = [
        f"{note.conduct.capitalize()}, noted by {note.by}" + (note.reason and f": {note.reason}")
        for note in script.notes.values()
    ]
    if script.finished_ms is not None:
        notes.insert(0, f"Full minutes left: {(round_.length_ms - script.finished_ms) // 60_000}")
    notes += ["Disqualified"] * (entrant in state.disqualified)
    notes += ["Provisional"] * (not round_.finalised)
    return {
        "round": round_.plan.id,
        "entrant": entrant,
        "name": state.name_of(entrant),
        "score": {
            name: points_text(getattr(score, name))
            for name in ("points", "bonus", "floor_bonus", "total")
        },
        "finished_ms": script.finished_ms,
        "notes": notes,
        "items": [
            _item(state, actor, round_, script, item)
            for item in range(1, len(round_.plan.items) + 1)
        ],
    }


def _item(state: State, actor: Actor, round_: Round, script: Script, item: int) -> View:
    plan, staff = round_.plan, actor.role is not Role.CAPTAIN
    scans = shown_scans(actor, scans_of(plan, script, item))
    read = read_scan(round_, script, item) if staff else None
    steps = sorted(_steps(state, round_, script, item, scans), key=lambda step: step[0])
    puzzle = plan.items[item - 1].puzzle
    return {
        "item": item,
        "title": item_title(state, round_, item),
        "worth": plan.items[item - 1].points,
        "mark": script.marks.get(item),
        "ruling": round_.rulings.get(item),
        "scans": [
            {
                "picture": scan_path(scan.number, "photo"),
                "at": scan.at,
                "caption": _caption(round_, scan),
            }
            for scan in scans
        ],
        "reading": read and scan_path(read.number, "reading.svg", plan.items[item - 1].part),
        "solution": solution_path(puzzle) if staff else None,
        "steps": [{"at": at, "by": by, "text": text} for at, by, text in steps],
    }


def _caption(round_: Round, scan: Scan) -> str:
    if scan.aside:
        return "A scan that was set aside"
    return "Scanned after it went back" if after_return(round_, scan) else "The original scan"


def _steps(
    state: State, round_: Round, script: Script, item: int, scans: list[Scan]
) -> Iterator[tuple[int, str, str]]:
    for scan in scans:
        read = _READ[scan.verdict(round_.plan.items[item - 1].part)]
        yield scan.at, scan.by, f"Scan {scan.number}: {read}" + " (set aside)" * scan.aside
    for entry in script.entries:
        if mark := entry.mark(item):
            yield entry.at, entry.by, f"Entered by eye as {WORDS[mark]}"
    for made in script.decisions:
        if made.item == item and not made.final:
            yield made.at, made.by, f"Judged {WORDS[made.mark]}" + " (undone)" * made.undone
    for correction in corrections_of(state, round_.plan.id, item):
        if correction.touches(script.entrant):
            yield correction.at, correction.by, _told(correction, script.entrant)
            if correction.undone:
                by, at = correction.undone
                yield at, by, f"Correction {correction.number} was undone"


def _told(made: Correction, entrant: int) -> str:
    now = f", now {WORDS[made.after[entrant]]}" if entrant in made.after else ""
    return f"Correction {made.number}: {REMEDIES[made.remedy]}{now}. {made.reason}"
