"""A worker's part in learning handwriting: it takes samples, and reads beside a specimen."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace

from hall.workers.orders import Key
from hall.workers.samples import MOST_SAMPLES, Sample, Samples
from judge.puzzles.boards.layers import Answer, Layer
from judge.puzzles.boards.sites import site_name
from judge.puzzles.reading import Place, Read, Reading, Scanned
from judge.verdicts.findings import Finding, answer_of
from judge.verdicts.verdict import Judgement, Verdict
from scanner.handwriting.network import weights_name
from scanner.handwriting.specimen import Known, beside_specimen, is_bare
from scanner.reading.marks.second_opinion import beside_writing

_MOST_MISREAD = 0.25  # A sheet further than this from the solution may hold another answer.
_ODD = "right as read, but unlike this competitor's other sheets"
_SHAKEN = 0.8  # A mark that keeps more than this of its chance is as it was.


Judged = tuple[Judgement, Finding]


def learnt(
    scanned: Scanned, key: Key, specimen: bytes, judge: Callable[[Scanned], list[Judged]]
) -> tuple[list[Judged], Samples | None]:
    """What is said of a sheet, and its samples. `judge` takes the whole, and then any parts."""
    judged = judge(scanned)
    verdicts = {it.verdict for it, _ in judged[1:] or judged}
    if not isinstance(scanned, Reading) or verdicts == {Verdict.INCORRECT}:
        return judged, None
    samples = _samples(scanned, key, judged[0][1])
    if not (samples and specimen):
        return judged, samples
    known = Samples.model_validate_json(specimen)
    agreed = verdicts == {Verdict.CORRECT} and not is_shaken(samples, key, known)
    if agreed or known.network != samples.network:
        return judged, samples
    pairs = zip(judged, judge(_with_specimen(scanned, key, known)), strict=True)
    return [_taught(first, again, known) for first, again in pairs], samples


def _taught(first: Judged, again: Judged, specimen: Samples) -> Judged:
    """A specimen can pass a sheet or send it to a judge, but is no evidence against it."""
    before, (judgement, finding) = first[0].verdict, again
    if before is Verdict.INCORRECT:
        return first
    if judgement.verdict is Verdict.INCORRECT or judgement.glance:
        if before is Verdict.REVIEW:
            return first
        judgement = Judgement(Verdict.REVIEW, first[0].answer, reason=_ODD)
        finding = first[1].model_copy(update={"verdict": Verdict.REVIEW, "reason": _ODD})
    return judgement, finding.model_copy(update={"taught_by": specimen.scans})


def _samples(reading: Reading, key: Key, finding: Finding) -> Samples | None:
    places = [*_inked(reading, key)][:MOST_SAMPLES]
    if not places:
        return None
    meant = _meant(key, finding, places)
    marks = (
        Sample(
            layer=place.layer,
            site=site_name(place.site),
            kind=key.puzzle.layers[place.layer].kind,
            look=reading.looks[place],
            read=reading.candidates[place],
            value=(meant or {}).get(place.layer, {}).get(place.site),
            labelled=meant is not None,
        )
        for place in places
    )
    return Samples(network=weights_name(), marks=tuple(marks))


def _inked(reading: Reading, key: Key) -> Iterable[Place]:
    """A layer that only helps the solver may hold anything on a right sheet."""
    for place, look in reading.looks.items():
        helping = key.puzzle.layers[place.layer].notation
        if not (helping or is_bare(look, reading.candidates[place])):
            yield place


def _meant(key: Key, finding: Finding, places: list[Place]) -> Answer | None:
    """What the sheet holds if it is right. This labels its samples, for other sheets alone."""
    read = answer_of(finding)
    if not finding.faults:
        return read or None
    if key.solution is None or not key.proved:
        return None

    def misread(way: Answer, among: list[Place] = places) -> int:
        return sum(read.get(n, {}).get(site) != way.get(n, {}).get(site) for n, site in among)

    nearest = min(key.puzzle.notations(key.solution), key=misread)
    marked = [it for it in places if it.site in nearest.get(it.layer, {})]
    return nearest if misread(nearest, marked) <= _MOST_MISREAD * len(marked) else None


def _with_specimen(reading: Reading, key: Key, specimen: Samples) -> Reading:
    """Only the key's layers are used, and never its solution."""
    by_layer: dict[str, list[Place]] = defaultdict(list)
    for place in _inked(reading, key):
        by_layer[place.layer].append(place)
    candidates = dict(reading.candidates)
    for name, places in by_layer.items():
        reads, looks = [candidates[it] for it in places], [reading.looks[it] for it in places]
        again = _again(reads, looks, key.puzzle.layers[name], specimen)
        candidates.update(zip(places, again, strict=True))
    cells = beside_writing(reading.seen.cells, candidates, instead_of=reading.candidates)
    return replace(reading, candidates=candidates, seen=replace(reading.seen, cells=cells))


def is_shaken(samples: Samples, key: Key, specimen: Samples) -> bool:
    """Whether the specimen casts doubt on a mark. This needs no picture, so it is quick."""
    for name, layer in key.puzzle.layers.items():
        marks = [it for it in samples.marks if it.layer == name]
        again = _again([it.read for it in marks], [it.look for it in marks], layer, specimen)
        for mark, read in zip(marks, again, strict=True):
            before = dict(mark.read).get(mark.value, 0)
            if dict(read).get(mark.value, 0) < _SHAKEN * before:
                return True
    return False


def _again(reads: list[Read], looks: list[bytes], layer: Layer, specimen: Samples) -> list[Read]:
    marks = specimen.marks if specimen.network == weights_name() else ()
    known = [Known(it.look, it.value) for it in marks if it.kind is layer.kind]
    return beside_specimen(reads, looks, known, layer.values)
