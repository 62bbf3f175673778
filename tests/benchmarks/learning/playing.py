"""Reads one writer's sheets in turn, and counts what a specimen changes."""

from collections import Counter, defaultdict

from hall.workers.examining import examine
from hall.workers.orders import Order
from hall.workers.samples import specimen_of
from judge.puzzles.boards.layers import Kind
from judge.verdicts.findings import answer_of
from scanner.simulation import FAULTY
from tests.benchmarks.learning.careers import sheets
from tests.scanner.sheets.examples import key_of

_KINDS = (Kind.NUMBER, Kind.LETTER)
_TAUGHT = 3


def read(sheet, specimen=None):
    packed = specimen.packed() if specimen else b""
    seen = examine(Order(sheet.picture, key=key_of(sheet.example.board), specimen=packed)).puzzles
    return min(seen, key=lambda it: it.finding.verdict == "unreadable")  # It may show two pages.


def misread(sheet, finding):
    """Sites read as what they are not, however unsurely. Only at such a site can a slip pass."""
    found = answer_of(finding)
    return sum(
        found[name].get(site) != sheet.answer.get(name, {}).get(site)
        for name, layer in sheet.example.board.puzzle.layers.items()
        if layer.kind in _KINDS and not layer.notation and name in found
        for site in layer.sites
        if site not in layer.givens
    )


def play(career):
    """Counts by table row. Each right sheet is accepted, by the scanner or by a judge."""
    rows, accepted = defaultdict(Counter), {}
    for number, (sheet, slipped) in enumerate(sheets(career)):
        first = read(sheet)
        if number:
            specimen, slip = specimen_of(accepted, _KINDS), slipped()
            counts = Counter(sheets=1)
            for learnt, known in enumerate((None, specimen)):
                right, wrong = (read(sheet, known) if known else first), read(slip, known)
                counts["doubts", learnt] += len(right.finding.doubts)
                counts[f"right {right.finding.verdict}", learnt] += 1
                counts[f"slip {wrong.finding.verdict}", learnt] += 1
                counts["misread", learnt] += misread(slip, wrong.finding)
            groups = ["all", career.file + " with quirks" * career.quirky]
            groups += ["sound devices"] * (sheet.device not in FAULTY)
            groups += [f"after {_TAUGHT} sheets or more"] * (number >= _TAUGHT)
            for group in groups:
                rows[career.answers, group] += counts
        if first.samples:
            accepted = {number: first.samples} | accepted
    for counts in rows.values():
        counts["writers"] = 1
    return dict(rows)
