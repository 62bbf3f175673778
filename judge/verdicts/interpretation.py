"""A sheet taken in one notation for each layer, and what a judge would have to look at."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property

from judge.puzzles.boards.layers import Answer, Layer
from judge.puzzles.boards.sites import Value
from judge.puzzles.reading import UNCLEAR, Candidate, Place, Read
from judge.puzzles.rules.fault import Fault
from judge.verdicts.notation import Notation
from judge.verdicts.sheet import Sheet

SURE = 0.9
"""A site read with less confidence than this may well hold something else."""
LEAD = 3
"""A value that keeps the rules must still be this many times likelier than any rival."""
RISK = 0.003
"""The most that a sheet may owe to one slip, if one notation is tried: see `_risks`.

More notations get less each. They share their marks, so it falls only as the root of their number.

The share of sheets with one slip that pass is the mean of this over the right sheets, and most of
those are far under the limit.
"""
PLAUSIBLE = 0.02
"""A rival this likely might be what the solver meant."""

_MOST_TRIED = 40  # Doubts whose rivals are put to the rules. With more, a judge looks anyway.
_CONFUSABLE = 8  # A slip is seldom far from the right value, however many the layer allows.
_HINT = 0.05
_ODD = 0.2  # Few slips are illegible, or of a value that the puzzle has no use for.
_UNCLOSED = Fault("outline", "the outlines are not closed")

Values = dict[Place, Value | None]


class Interpretation:
    def __init__(self, sheet: Sheet, notations: Mapping[str, Notation]) -> None:
        self._sheet, self.puzzle, self.notations = sheet, sheet.puzzle, notations
        self.name = "; ".join(filter(None, (notation.name for notation in notations.values())))
        self._layers = {notation.shown.name: notation.shown for notation in notations.values()}
        self.reads: dict[Place, Read] = {
            Place(notation.shown.name, site): read
            for notation in notations.values()
            for site, read in notation.reads.items()
        }
        self.likeliest: Values = {place: read[0].value for place, read in self.reads.items()}

    @cached_property
    def answer(self) -> Answer:
        return self._answer(self.likeliest)[0]

    @cached_property
    def faults(self) -> tuple[Fault, ...]:
        answer, whole = self._answer(self.likeliest)
        return tuple(self.puzzle.check(answer)) if whole else (_UNCLOSED,)

    def unsure(self, sure: float = SURE) -> list[Place]:
        return [
            place
            for place, ((value, confidence), *_) in self.reads.items()
            if confidence < sure or not self._allowed(place, value)
        ]

    def contested(self) -> list[Place]:
        return [place for place in self.unsure() if self._contested(place)]

    def doubts_that_matter(self, budget: float) -> list[Place]:
        """For a reading that keeps the rules. An optional mark may be there or not."""
        risks, doubts = self._risks(), self.contested()
        left = sum(risks.values()) - sum(risks[place] for place in doubts)
        for place in sorted(risks, key=lambda place: -risks[place]):
            if left > budget and place not in doubts:
                doubts.append(place)
                left -= risks[place]
        if len(doubts) > _MOST_TRIED:
            return doubts
        harmless: Values = {}
        for place in doubts:
            options = [value for value, chance in self.reads[place][1:] if chance >= PLAUSIBLE]
            if not options or not all(
                self._allowed(place, v) for v in (self.likeliest[place], *options)
            ):
                options = [None, *self._layers[place.layer].values[:3]]
            beside: list[Values] = [{}, harmless] if harmless else [{}]
            trials = ({place: value} | others for value in options for others in beside)
            if all(self.right(self.likeliest | trial) for trial in trials):
                harmless[place] = options[0]
        return [place for place in doubts if place not in harmless]

    def given(self, values: Values) -> "Interpretation":
        """The same, once a person has said what is at these sites."""
        notations = {}
        for name, it in self.notations.items():
            said = {
                p.site: (Candidate(v, 1.0),) for p, v in values.items() if p.layer == it.shown.name
            }
            notations[name] = replace(it, reads={**it.reads, **said})
        return Interpretation(self._sheet, notations) if values else self

    def layer(self, place: Place) -> Layer:
        """As it is drawn, which may not be as the puzzle has it."""
        return self._layers[place.layer]

    def wanted(self, answer: Answer) -> Values:
        """How this answer would be read in these notations."""
        shown = {
            it.shown.name: it.encode(answer.get(name, {})) for name, it in self.notations.items()
        }
        return {place: shown[place.layer].get(place.site) for place in self.reads}

    def right(self, values: Values) -> bool:
        answer, whole = self._answer(values)
        return whole and not self.puzzle.check(answer)

    def _answer(self, values: Values) -> tuple[Answer, bool]:
        """And whether all of it could be decoded. A value that is not allowed is left out."""
        shown: Answer = {name: {} for name in self._layers}
        for place, value in values.items():
            if value is not None and self._allowed(place, value):
                shown[place.layer][place.site] = value
        answer = {name: dict(layer.givens) for name, layer in self.puzzle.layers.items()}
        decoded = {name: it.decode(shown[it.shown.name]) for name, it in self.notations.items()}
        for name, marks in decoded.items():
            answer[name] |= marks or {}
        return answer, None not in decoded.values()

    def _allowed(self, place: Place, value: Value | None) -> bool:
        return value is None or (value != UNCLEAR and value in self._layers[place.layer].values)

    def _usual(self, place: Place, value: Value | None) -> float:
        """How readily a solver writes it. A faint trace on an empty site may be any mark."""
        written = self.likeliest[place] is not None
        return _ODD if written and not self._allowed(place, value) else 1

    def _contested(self, place: Place) -> bool:
        (value, best), *rivals = self.reads[place]
        unlisted = 1 - best - sum(chance for _, chance in rivals)
        weights = [chance * self._usual(place, other) for other, chance in rivals]
        return best < max(0.5, LEAD * max([unlisted, *weights])) or not self._allowed(place, value)

    def _risks(self) -> dict[Place, float]:
        """For each site, how well a slip there explains the picture, if no slip counts as 1.

        A slip passes only if it is misread as exactly the right mark. So a rival weighs less the
        more sites and values there are that a slip might have fallen on.
        """
        marked = sum(value is not None for value in self.likeliest.values())
        alike = Counter((place.layer, value is None) for place, value in self.likeliest.items())
        risks = {}
        for place, ((value, confidence), *rivals) in self.reads.items():
            if value is None:  # A hint of a faint mark only saves a sheet from being incorrect.
                rivals = [rival for rival in rivals if rival.value != UNCLEAR or rival[1] > _HINT]
            others = min(max(len(self._layers[place.layer].values) - 1, 1), _CONFUSABLE)
            weight = sum(
                p * self._usual(place, v) / (1 if None in (value, v) else others) for v, p in rivals
            )
            sites = min(alike[place.layer, value is None], max(marked, 1))
            risks[place] = weight / max(confidence, PLAUSIBLE) / (2 * sites)
        return risks
