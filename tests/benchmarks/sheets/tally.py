"""Counts of verdicts, and the targets that they are held to."""

from collections import Counter, defaultdict
from typing import NamedTuple

from tests.benchmarks.sheets.trials import (
    HABITS,
    HALF,
    KEPT_OUT,
    KINDS,
    MISTAKE,
    RIGHT,
    SEEN,
    UNTOUCHED,
)

VERDICTS = ("correct", "review", "incorrect", "unreadable")
_DRAWN = {SEEN: 0.97, KEPT_OUT: 0.85}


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
        if (self.least, self.most) == (0, 1):
            goal = "none"
        result = f"{self.count:,} in {self.sheets:,} | {self.count / self.sheets:.4f}"
        return f"| {self.name} | {result} | {goal} | {'met' if self.met else 'MISSED'} |"


def targets(outcomes):
    found = []
    for habits in HABITS:
        own = [o for o in outcomes if o.trial.habits == habits]
        right, mistaken, half, untouched = ([o for o in own if o.trial.kind == k] for k in KINDS)
        drawn, digits, capitals = (
            [o for o in right if o.groups.get("answer") == answer]
            for answer in ("drawn", "digits", "capitals")
        )
        noted = [o for o in digits if o.groups.get("habit") == "with candidates"]
        rows = [
            Target("Right, called incorrect", *_called("incorrect", right), most=0),
            Target("One mistake, called correct", *_called("correct", mistaken), most=0.0002),
            Target("Half finished, called correct", *_called("correct", half), most=0),
            Target("Right and drawn, no review", *_called("correct", drawn), _DRAWN[habits]),
            Target("Right digits, no review", *_called("correct", digits), 0.88),
            Target("The same, with candidates", *_called("correct", noted), 0.88),
            Target("Right capitals, no review", *_called("correct", capitals)),
            Target("Half finished, called incorrect", *_called("incorrect", half), 0.95),
            Target("Untouched, called incorrect", *_called("incorrect", untouched), 1),
        ]
        found += [it._replace(name=f"{it.name} ({habits})") for it in rows if it.sheets]
    passed = defaultdict(list)
    for o in outcomes:
        if o.trial.kind == RIGHT and o.groups.get("answer") == "drawn":
            passed[o.trial.genre].append(o)
    if passed:
        rates = {genre: _called("correct", sheets) for genre, sheets in passed.items()}
        worst = min(rates, key=lambda genre: rates[genre][0] / rates[genre][1])
        found.append(Target(f"The worst drawn genre ({worst})", *rates[worst], 0.8))
    return found


def _called(verdict, sheets):
    return sum(sheet.verdict == verdict for sheet in sheets), len(sheets)


def wrong(outcome):
    return outcome.verdict == ("incorrect" if outcome.trial.kind == RIGHT else "correct")


def table(outcomes, by):
    yield f"| By {by} | {RIGHT} | doubts a right sheet | {MISTAKE} | {HALF} | {UNTOUCHED} |"
    yield "|---|---|---|---|---|---|"
    for group in sorted({o.groups[by] for o in outcomes if by in o.groups}):
        members = [o for o in outcomes if o.groups.get(by) == group]
        counts = [Counter(o.verdict for o in members if o.trial.kind == kind) for kind in KINDS]
        right, *rest = (" / ".join(str(c[v]) for v in VERDICTS) if c else "" for c in counts)
        doubts = [o.doubts for o in members if o.trial.kind == RIGHT]
        mean = f"{sum(doubts) / len(doubts):.2f}" if doubts else ""
        yield f"| {' | '.join([group, right, mean, *rest])} |"
