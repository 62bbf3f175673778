"""The scanner's count of a sheet's parts, by the parts that its round has now."""

from typing import NamedTuple

from judge.rounds.booklet import Mark, Outcome
from judge.rounds.round import Round
from judge.verdicts.scan import Scan
from judge.verdicts.triage import WHOLE, Reply, Seen


class Count(NamedTuple):
    mark: Mark
    doubtful: tuple[int, ...]
    """The parts that it is not sure of, from 1."""
    caution: str
    """Why else a judge must look."""

    @property
    def sure(self) -> bool:
        return not (self.doubtful or self.caution)


def count_of(round_: Round, scan: Scan, part: int) -> Count | None:
    if not (tally := scan.triage_of(part).tally) or scan.puzzle not in round_.plan.places:
        return None
    parts = round_.plan.counted.get(round_.plan.places[scan.puzzle][part])
    if not (parts and parts.scanned):
        return None
    seen = [*map(Seen, tally.of(parts.of))]
    right = tuple(n for n, it in enumerate(seen, 1) if it in (Seen.RIGHT, Seen.LIKELY))
    if len(seen) != len(parts.steps) or not parts.fits(right):
        return None
    mark = Mark(Outcome.WRONG, solved=right if parts.which else len(right), of=parts.of)
    doubtful = tuple(n for n, it in enumerate(seen, 1) if not it.sure)
    return Count(mark, doubtful, _caution(round_, scan, part) or tally.caution)


def _caution(round_: Round, scan: Scan, part: int) -> str:
    if scan.flags:
        return scan.flags[0]
    if scan.beside:
        return "the answer may be drawn on the page next to it"
    if scan.puzzle in round_.distrusted:
        return "the director has sent this puzzle to judges"
    # A glance that found it wrong agrees with any count.
    editions = (scan, *(it.scan for it in scan.earlier))
    said = {(at, it.reply) for each in editions for at, it in each.replies.items() if at[0] == part}
    return "a judge has looked at a part of it" if said - {((part, WHOLE), Reply.WRONG)} else ""


def counted_anew(scan: Scan, part: int, mark: Mark, seq: int) -> bool:
    """Whether a person counted its parts by a key under which others were right."""
    then = next((it.scan for it in scan.earlier if it.seq > seq), None)
    if not (then and mark.of):
        return False
    old, new = (it.triage_of(part).tally for it in (then, scan))
    return (old and old.of(mark.of)) != (new and new.of(mark.of))
