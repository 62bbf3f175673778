"""What `hall mark` prints for a page: a row for scripts, and a line for people."""

from dataclasses import asdict
from typing import TYPE_CHECKING

from rich.text import Text

from hall.paper.stacks.files import Page
from hall.paper.stacks.marking import Result, Status
from judge.verdicts.findings import doubts_of, faults_of
from judge.verdicts.verdict import Verdict

if TYPE_CHECKING:
    from hall.paper.stacks.filing import Outcome
    from judge.state import State

_MOST_SHOWN = 12
_STYLES = {Verdict.CORRECT: "green", Verdict.INCORRECT: "red"}
_TWINS = {
    Status.REPEAT: "the same picture as",
    Status.RESCAN: "the same sheet as",
    Status.CLASH: "held for a person: a different sheet for this answer is",
}


def _doubts(result: Result) -> list[str]:
    return list(dict.fromkeys(doubt.name for doubt in doubts_of(result.finding)))


def row(result: Result) -> dict[str, object]:
    page, finding, twin = result.page, result.finding, result.twin
    extras = {
        "code": result.code and asdict(result.code),
        "twin": twin and {"file": twin.file, "page": twin.number},
        "advice": finding.advice,
        "overlay": result.overlay and str(result.overlay),
    }
    return {
        "source": page.source,
        "file": page.file,
        "page": page.number,
        "verdict": finding.verdict.value,
        "doubts": _doubts(result),
        "faults": [str(fault) for fault in faults_of(finding)],
        "reason": finding.reason,
        "notation": finding.notation,
        "status": result.status.value,
        **(result.entry._asdict() if result.entry else {}),
        **{name: value for name, value in extras.items() if value},
    }


def line(result: Result, word: Verdict | Status) -> Text:
    finding, doubts = result.finding, _doubts(result)
    shown = Text(f"{result.page}: " + f"{result.label}: " * bool(result.label))
    shown.append(word.value, f"bold {_STYLES.get(finding.verdict, 'yellow')}")
    if finding.notation:
        shown.append(f" ({finding.notation})")
    if finding.reason and word is not Status.BLANK:
        shown.append(f": {finding.reason}")
    if finding.verdict is Verdict.REVIEW and doubts:
        more = f" and {len(doubts) - _MOST_SHOWN} more" * (len(doubts) > _MOST_SHOWN)
        shown.append(f". Look at {', '.join(doubts[:_MOST_SHOWN])}{more}.")
    if result.twin:
        shown.append(f" ({_TWINS[result.status]} {result.twin})")
    return shown


def filed(page: Page, outcome: "Outcome", state: "State") -> tuple[dict[str, object], Text]:
    """The output for a puzzle that `--record` has filed, or for a page with none."""
    status, reason, found, findings, scan = outcome
    keys: dict[str, object] = {"source": page.source, "file": page.file, "page": page.number}
    keys |= {"status": status.value, "reason": reason}
    words = [str(page), status.value, reason]
    if found and scan and (found.entrant or scan.verdicts):
        said = [scan.verdict(part).value for part in range(len(scan.verdicts))]
        notation = "; ".join(dict.fromkeys(it.notation for it in findings if it.notation))
        keys |= {"competitor": found.entrant or None, "puzzle": found.puzzle}
        keys |= {"verdicts": said, "notation": notation}
        whose = state.name_of(found.entrant) if found.entrant else "nobody's"
        words.insert(1, f"{whose}, puzzle {found.puzzle}")
        words.insert(3, ", ".join(said) + f" ({notation})" * bool(notation))
    if advice := next((it.advice for it in findings if it.advice), ""):
        keys["advice"] = advice
    return keys, Text(": ".join(filter(None, words)))
