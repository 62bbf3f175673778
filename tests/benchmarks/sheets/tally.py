"""Counts of verdicts, and the targets that they are held to."""

from collections import Counter
from typing import NamedTuple

from tests.benchmarks.sheets.trials import HALF, KINDS, MISTAKE, RIGHT

VERDICTS = ("correct", "review", "incorrect", "unreadable")


class Target(NamedTuple):
    name: str
    count: int
    sheets: int
    least: float = 0
    most: float = 1

    @property
    def met(self):
        return self.least * self.sheets <= self.count <= self.most * self.sheets

    def row(self):
        goal = f"at least {self.least:g}" if self.least else f"at most {self.most:g}"
        result = f"{self.count:,} in {self.sheets:,} | {self.count / self.sheets:.4f}"
        return f"| {self.name} | {result} | {goal} | {'met' if self.met else 'MISSED'} |"


def targets(outcomes):
    right, mistaken, half = ([o for o in outcomes if o.trial.kind == kind] for kind in KINDS)
    written, drawn = ([o for o in right if o.written == wanted] for wanted in (True, False))

    def called(verdict, sheets):
        return sum(sheet.verdict == verdict for sheet in sheets), len(sheets)

    found = [
        Target("One mistake, called correct", *called("correct", mistaken), most=0.001),
        Target("Half finished, called correct", *called("correct", half), most=0),
        Target("Right, called incorrect", *called("incorrect", right), most=0),
        Target("Right and written, no review", *called("correct", written), least=0.8),
        Target("Right and drawn, no review", *called("correct", drawn), least=0.95),
        Target("Doubts on right sheets", sum(sheet.doubts for sheet in right), len(right)),
        Target("Half finished, called incorrect", *called("incorrect", half), least=0.9),
    ]
    return [target for target in found if target.sheets]


def wrong(outcome):
    return outcome.verdict == ("incorrect" if outcome.trial.kind == RIGHT else "correct")


def table(outcomes, by):
    yield f"| By {by} | {RIGHT} | doubts a right sheet | {MISTAKE} | {HALF} |"
    yield "|---|---|---|---|---|"
    for group in sorted({o.groups[by] for o in outcomes if by in o.groups}):
        members = [o for o in outcomes if o.groups.get(by) == group]
        counts = [Counter(o.verdict for o in members if o.trial.kind == kind) for kind in KINDS]
        right, *rest = (" / ".join(str(c[v]) for v in VERDICTS) if c else "" for c in counts)
        doubts = [o.doubts for o in members if o.trial.kind == RIGHT]
        mean = f"{sum(doubts) / len(doubts):.2f}" if doubts else ""
        yield f"| {' | '.join([group, right, mean, *rest])} |"
