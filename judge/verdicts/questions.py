"""The smallest questions that would settle a sheet: what should be at a few of its sites."""

from collections.abc import Iterable

from judge.puzzles.boards.layers import Kind
from judge.puzzles.pencil_marks import BORDERS, LINKS
from judge.puzzles.reading import UNCLEAR, Place
from judge.verdicts.interpretation import Interpretation, Values
from judge.verdicts.objections import objections
from judge.verdicts.sheet import Sheet
from judge.verdicts.triage import MOST_ASKED, Ask, Question

_CERTAIN = 0.995
_FEW = 2
_WRITING = Kind.NUMBER, Kind.LETTER


def questions(
    sheet: Sheet, taken: Interpretation, mends: Values, budget: float
) -> tuple[Question, ...] | None:
    """None if no few sites could show that the sheet is right, or that it is wrong.

    `mends` are the values that would make the reading keep the rules.
    """
    if len(mends) > 2 * MOST_ASKED:
        return None
    for place in [*mends]:  # A mark that is optional may differ from the solution.
        rest = {other: value for other, value in mends.items() if other != place}
        if rest and taken.right(taken.likeliest | rest):
            mends = rest
    mended = taken.given(mends)
    if mended.faults or sheet.puzzle.left_open(mended.answer):
        return None
    wanted = mends | {place: mended.likeliest[place] for place in mended.doubts_that_matter(budget)}
    objected = objections(sheet, mended.answer)
    if len(wanted | objected) > 2 * MOST_ASKED or UNCLEAR in objected.values():
        return None
    asked = []
    for place, value in wanted.items():
        layer = mended.layer(place)
        value = value if value in layer.values else None
        others = (other for other in (None, *layer.values) if other != value)
        decisive = not any(mended.right(mended.likeliest | {place: it}) for it in others)
        asked.append(Question(place, Ask(layer.kind, value, mended.name, place in mends, decisive)))
    for place, value in objected.items():
        if place not in wanted:
            asked.append(Question(place, Ask(_kind(sheet, place), value)))
        elif value != wanted[place]:
            return None
    asked.sort(key=lambda it: _chance(taken, it))
    needed = tuple(it for it in asked if not any(_covers(other, it) for other in asked))
    if len(needed) <= MOST_ASKED and not _could_hide_a_mark(sheet, taken, asked):
        return needed
    # One crop may still show a slip. Where many sites differ, it is more likely misread.
    slip = (it for it in needed[:1] if it.ask.suspect and it.ask.decisive and len(mends) <= _FEW)
    return tuple(it._replace(ask=it.ask._replace(enough=False)) for it in slip) or None


def _could_hide_a_mark(sheet: Sheet, taken: Interpretation, asked: list[Question]) -> bool:
    """A scanner that overlooks this solver's marks may overlook an extra one, with no doubt.

    Shading that it can hardly name on bare paper, it does not see at all over writing.
    """
    overlooked = sum(it.ask.suspect and taken.likeliest[it.place] is None for it in asked)
    shadings = (it for it in sheet.layers if it.kind is Kind.SHADE)
    over_writing = any(sheet.kinds_beside(it).intersection(_WRITING) for it in shadings)
    weak = any(
        it.ask.value is None if it.ask.kind in _WRITING else it.ask[:2] == (Kind.SHADE, 1)
        for it in asked
    )
    return overlooked > 1 or (over_writing and weak)


def _covers(one: Question, other: Question) -> bool:
    """Shading strikes out any writing in its cell, so it is enough to ask for the shading."""
    shaded = one.ask.kind is Kind.SHADE and one.ask.value is not None
    unwritten = other.ask.kind in _WRITING and other.ask.value is None
    return shaded and unwritten and one.place.site == other.place.site


def without_zero(asked: Iterable[Question]) -> tuple[Question, ...]:
    """For a sheet that one site cannot show to be wrong."""
    return tuple(it._replace(ask=it.ask._replace(decisive=False)) for it in asked)


def known(taken: Interpretation) -> tuple[Question, ...]:
    """A marked site and an empty one, of a right sheet, by which to check that judges look."""
    if taken.name:
        return ()
    sure = [place for place, read in taken.reads.items() if read[0].confidence > _CERTAIN]
    marked = [place for place in sure if taken.likeliest[place] is not None]
    empty = [place for place in sure if taken.likeliest[place] is None]
    chosen: Iterable[Place] = (places[len(places) // 2] for places in (marked, empty) if places)
    return tuple(Question(it, Ask(taken.layer(it).kind, taken.likeliest[it])) for it in chosen)


def _chance(taken: Interpretation, question: Question) -> float:
    """That the answer is yes. A no ends the asking, so the least likely comes first."""
    return dict(taken.reads.get(question.place, ())).get(question.ask.value, 0) + (
        not question.ask.suspect
    )


def _kind(sheet: Sheet, place: Place) -> Kind:
    if layer := sheet.puzzle.layers.get(place.layer):
        return layer.kind
    return {LINKS: Kind.LINE, BORDERS: Kind.BORDER}.get(place.layer, Kind.SHADE)
