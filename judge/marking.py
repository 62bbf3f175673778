"""From a reading to a verdict. A wrong verdict costs a title, and a review three seconds."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from judge.boards.layers import Answer, Layer
from judge.boards.sites import Value
from judge.puzzle import Puzzle
from judge.reading import UNCLEAR, Candidate, Place, Reading, Scanned, Unreadable
from judge.verdict import Marking, Verdict

SURE = 0.9
"""A site read with less confidence than this may well hold something else."""
LEAD = 3
"""A value that keeps the rules must still be this many times likelier than any rival."""
RISK = 0.003
"""The most that a reading may owe to one slip: see `_Sheet.risks`.

The share of sheets with one slip that pass is the mean of this over the right sheets, and most of
those are far under the limit.
"""
PLAUSIBLE = 0.02
"""A rival this likely might be what the solver meant."""

_MOST_TRIED = 24  # Doubts whose rivals are put to the rules. With more, a judge looks anyway.
_MOST_CHANGES = 2000
_MOST_VALUES = 26
_CONFUSABLE = 8  # A slip is seldom far from the right value, however many the layer allows.
_CONCEIVABLE = 0.002
_HINT = 0.05
_ODD = 0.2  # Few slips are illegible, or of a value that the puzzle has no use for.

_Values = dict[Place, Value | None]


def mark(puzzle: Puzzle, scanned: Scanned, solution: Answer | None = None) -> Marking:
    """Only the rules make a sheet correct. The solution tells how near a wrong one came."""
    if isinstance(scanned, Unreadable):
        return Marking(Verdict.UNREADABLE, reason=scanned.reason)
    if puzzle.solution_picture():
        return Marking(Verdict.REVIEW, reason="this puzzle is marked by eye")
    sheet = _Sheet(puzzle, scanned)
    answer = sheet.answer(sheet.likeliest)
    faults = tuple(puzzle.check(answer))
    if not faults:
        doubts = sheet.doubts_that_matter()
        if not doubts:
            return Marking(Verdict.CORRECT, answer)
        return Marking(Verdict.REVIEW, answer, doubts, reason="right as read, but with doubts")
    if sheet.untouched:
        return Marking(Verdict.INCORRECT, answer, sheet.doubts, faults, "the sheet is untouched")
    suspects = sheet.near_miss(solution)
    if suspects is None:
        return Marking(Verdict.INCORRECT, answer, sheet.doubts, faults, str(faults[0]))
    doubts = tuple(dict.fromkeys((*suspects, *sheet.doubts)))
    return Marking(Verdict.REVIEW, answer, doubts, faults, "a near miss, which may be a misreading")


class _Sheet:
    def __init__(self, puzzle: Puzzle, reading: Reading) -> None:
        self.puzzle = puzzle
        self.layers = puzzle.layers
        self.candidates: Mapping[Place, Sequence[Candidate]] = {
            place: reading.candidates.get(place) or _unread(layer, place)
            for layer in self.layers.values()
            for place in (Place(layer.name, site) for site in layer.sites)
        }
        self.likeliest: _Values = {
            place: found[0].value
            for place, found in self.candidates.items()
            if not self.given(place)
        }
        self.doubts = tuple(place for place in self.candidates if self.doubtful(place))

    def given(self, place: Place) -> bool:
        return place.site in self.layers[place.layer].givens

    def allowed(self, place: Place, value: Value | None) -> bool:
        return value is None or (value != UNCLEAR and value in self.layers[place.layer].values)

    def usual(self, place: Place, value: Value | None) -> float:
        """How readily a solver writes it. A faint trace on an empty site may be any mark."""
        written = self.candidates[place][0].value is not None
        return _ODD if written and not self.allowed(place, value) else 1

    def doubtful(self, place: Place, sure: float = SURE) -> bool:
        value, confidence = self.candidates[place][0]
        if self.given(place):  # The clue is known, so seeing it at all is enough.
            return value != self.layers[place.layer].givens[place.site]
        return confidence < sure or not self.allowed(place, value)

    def contested(self, place: Place) -> bool:
        best, *rivals = (candidate.confidence for candidate in self.candidates[place])
        unlisted = 1 - best - sum(rivals)
        rivals = [p * self.usual(place, value) for value, p in self.candidates[place][1:]]
        close = not self.given(place) and best < LEAD * max([unlisted, *rivals])
        return close or self.doubtful(place, 0.5)

    @property
    def untouched(self) -> bool:
        return all(value is None for value in self.likeliest.values()) and not any(
            self.doubtful(place) for place in self.likeliest
        )

    def answer(self, values: _Values) -> Answer:
        """A value that is not allowed is left out, never rounded to one that is."""
        answer = {name: dict(layer.givens) for name, layer in self.layers.items()}
        for place, value in values.items():
            if value is not None and self.allowed(place, value):
                answer[place.layer][place.site] = value
        return answer

    def faults(self, values: _Values) -> tuple[int, int]:
        faults = self.puzzle.check(self.answer(values))
        return len(faults), sum(len(fault.sites) for fault in faults)

    def right(self, values: _Values) -> bool:
        return not self.faults(values)[0]

    def rivals(self, place: Place, least: float = PLAUSIBLE) -> list[Value | None]:
        return [value for value, chance in self.candidates[place][1:] if chance >= least]

    def doubts_that_matter(self) -> tuple[Place, ...]:
        """Where a mark is optional, the sheet is right whether or not it is there."""
        risks = self.risks()
        doubts = [place for place in self.doubts if self.contested(place)]
        left = sum(risk for place, risk in risks.items() if place not in doubts)
        for place in sorted(risks, key=lambda place: -risks[place]):
            if left > RISK and place not in doubts:
                doubts.append(place)
                left -= risks[place]
        if len(doubts) > _MOST_TRIED:
            return tuple(doubts)
        harmless: _Values = {}
        for place in doubts:
            rivals = self.rivals(place)
            options = [self.candidates[place][0].value, *rivals]
            if self.given(place) or not rivals or not all(self.allowed(place, v) for v in options):
                continue
            beside: list[_Values] = [{}, harmless] if harmless else [{}]
            trials = [{place: v} | others for v in rivals for others in beside]
            if all(self.right(self.likeliest | trial) for trial in trials):
                harmless[place] = rivals[0]
        return tuple(place for place in doubts if place not in harmless)

    def risks(self) -> dict[Place, float]:
        """For each site, how well a slip there explains the picture, if no slip counts as 1.

        A slip passes only if it is misread as exactly the right mark. So a rival weighs less the
        more sites and values there are that a slip might have fallen on.
        """
        marked = sum(value is not None for value in self.likeliest.values())
        alike = Counter((place.layer, value is None) for place, value in self.likeliest.items())
        risks = {}
        for place, value in self.likeliest.items():
            (_, confidence), *rivals = self.candidates[place]
            if value is None:  # A hint of a faint mark only saves a sheet from being incorrect.
                rivals = [rival for rival in rivals if rival.value != UNCLEAR or rival[1] > _HINT]
            others = min(max(len(self.layers[place.layer].values) - 1, 1), _CONFUSABLE)
            weight = sum(
                p * self.usual(place, v) / (1 if None in (value, v) else others) for v, p in rivals
            )
            sites = min(alike[place.layer, value is None], max(marked, 1))
            risks[place] = weight / max(confidence, PLAUSIBLE) / (2 * sites)
        return risks

    def near_miss(self, solution: Answer | None) -> list[Place] | None:
        """The sites whose misreading would make the sheet right, if that is believable."""
        if solution is None:
            return self._search(None)
        notations = self.puzzle.notations(solution)
        whole: _Values = {}
        for notation in notations:
            wanted = {p: notation.get(p.layer, {}).get(p.site) for p in self.likeliest}
            whole |= {place: value for place, value in wanted.items() if value is not None}
            differences = [p for p, value in self.likeliest.items() if value != wanted[p]]
            if differences and self._misread(differences, wanted):
                return differences
        return self._search(whole) if len(notations) > 1 else None  # Notations may be mixed.

    def _misread(self, differences: list[Place], wanted: _Values) -> bool:
        sure = [
            place
            for place in differences
            if not self.doubtful(place) and not {wanted[place], UNCLEAR} & set(self.rivals(place))
        ]
        # A reader that takes this writer's 1 for a 7 will do so all over the sheet.
        pairs = {place: (self.likeliest[place], wanted[place]) for place in sure}
        swapped = [place for place, pair in pairs.items() if None not in pair]
        habits = {pairs[p] for p in swapped if wanted[p] not in self.rivals(p, _CONCEIVABLE)}
        # Where many marks are hard to read, a few more will have vanished or been misread.
        lost = len(sure) - len(swapped)
        hard = {place for place in self.doubts if self.likeliest.get(place) is not None}
        hard.update(filter(self.doubtful, differences))
        return lost <= 1 + len(hard) // 2 and len(habits) + lost <= 2 + len(hard) // 2

    def _search(self, solution: _Values | None) -> list[Place] | None:
        """With no one answer to compare with, settle the doubts by the rules and try one change."""
        doubts = [place for place in self.doubts if not self.given(place)]
        if len(doubts) > _MOST_TRIED // 2:
            return doubts
        values = self.likeliest
        for place in doubts * 2:
            options = [values[place], *self._options(place, solution)]
            values = min((values | {place: option} for option in options), key=self.faults)
        changed = [place for place in doubts if values[place] != self.likeliest[place]]
        if self.right(values):
            return changed
        # One way of showing the answer may be whole, and only the other misread.
        for name in self.layers if len(self.layers) > 1 else ():
            if self.right({p: v for p, v in values.items() if p.layer != name}):
                return changed + self._blamed(values, name)
        for start in (values, self.likeliest) if changed else (values,):
            for place, value in islice(self._changes(start, solution), _MOST_CHANGES):
                if self.right(start | {place: value}):
                    return [place, *changed]
        return None

    def _options(self, place: Place, solution: _Values | None) -> list[Value | None]:
        if solution is not None:
            return [solution.get(place), None]
        return [None, *self.layers[place.layer].values[:_MOST_VALUES]]

    def _changes(
        self, values: _Values, solution: _Values | None
    ) -> Iterator[tuple[Place, Value | None]]:
        for place in sorted(values, key=lambda place: self.candidates[place][0].confidence):
            for value in dict.fromkeys(self._options(place, solution)):
                if value != values[place]:
                    yield place, value

    def _blamed(self, values: _Values, name: str) -> list[Place]:
        """The marks of that layer that the rules point at, or else the least sure of them."""
        named = {site for fault in self.puzzle.check(self.answer(values)) for site in fault.sites}
        marked = [p for p, value in values.items() if p.layer == name and value is not None]
        marked.sort(key=lambda place: self.candidates[place][0].confidence)
        return [place for place in marked if place.site in named] or marked[:1]


def _unread(layer: Layer, place: Place) -> tuple[Candidate, ...]:
    """A site that the reading leaves out holds what was printed there."""
    return (Candidate(layer.givens.get(place.site), 1.0),)
