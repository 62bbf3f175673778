"""What is kept of a person's work when a booklet's PDF is replaced."""

from collections.abc import Iterable

from hall.paper.booklets.drafts import Draft
from hall.paper.booklets.sources import Sources
from scanner.booklets.document import Spot
from scanner.booklets.finding import overlap


def with_earlier_work(
    found: list[Draft], earlier: list[Draft], old: Sources, new: Sources
) -> list[Draft]:
    """What looks as it did is kept whole. A puzzle that has changed keeps its number."""
    moved: dict[int, int] = {}
    for page, digest in enumerate(old.own.pages):
        same = (n for n, it in enumerate(new.own.pages) if it == digest and n not in moved.values())
        if (now := next(same, None)) is not None:
            moved[page] = now
    kept = [it.but(page=moved[it.page]) for it in earlier if it.page in moved]
    left = [it for it in earlier if it.page is not None and it.page not in moved]
    fresh = [it for it in found if it.page not in moved.values()]
    for draft in [it for it in left if it.page not in moved.values() and _untouched(it, old, new)]:
        left.remove(draft)
        if twin := _at_its_place(draft, fresh):
            fresh.remove(twin)
            if twin.points not in (None, draft.points):
                draft = draft.but(doubts=(f"the booklet now gives it {twin.points} points",))
        kept.append(draft)
    resolved = new.own.solutions != old.own.solutions
    drafts = [_with_new_solution(it, _at_its_place(it, found)) if resolved else it for it in kept]
    titles = {it.title for it in fresh}
    for draft in fresh:
        named = [it for it in left if it.title == draft.title]
        renamed = [it for it in left if it.title not in titles]
        was = _at_its_place(draft, named) or next(iter(named), None)
        if was := was or _at_its_place(draft, renamed):
            left.remove(was)
            draft = _in_place_of(was, draft, resolved)
        drafts.append(draft)

    def in_reading(draft: Draft) -> tuple[int, int]:
        twin = None if draft.page in moved.values() else _at_its_place(draft, found)
        return draft.page or 0, found.index(twin) if twin else len(found)

    drafts = sorted(drafts, key=in_reading) + [it for it in earlier if it.page is None]
    numbers = {it.puzzle for it in drafts}
    return [it if it.joined in numbers else it.but(joined=0) for it in drafts]


def _untouched(draft: Draft, old: Sources, new: Sources) -> bool:
    """Whether its own part of a changed page is as it was."""
    place = draft.piece().place
    if not (place and draft.area and place.page < len(new.own.pages)):
        return False
    return len({it.printed(place, draft.area, draft.size) for it in (old, new)}) == 1


def _at_its_place(draft: Draft, others: Iterable[Draft]) -> Draft | None:
    assert draft.box
    own = Spot(draft.page or 0, draft.box)
    return next((it for it in others if it.box and overlap(Spot(it.page or 0, it.box), own)), None)


def _marks(draft: Draft) -> set[object]:
    return {(it.kind, *mark) for it in draft.layers for mark in it.marks}


def _with_new_solution(draft: Draft, twin: Draft | None) -> Draft:
    """A key that a person has confirmed stays, with a doubt if the new solutions differ."""
    draft = draft.but(solution=twin and twin.solution)
    if not (twin and twin.keyed) or twin.size != draft.size or _marks(twin) == _marks(draft):
        return draft
    if draft.confirmed or draft.attached:
        doubt = ("the new solutions differ from its confirmed key",) * (not draft.attached)
        return draft.but(doubts=doubt)
    return draft.but(layers=twin.layers, doubts=twin.doubts, unsure=twin.unsure)


def _in_place_of(was: Draft, draft: Draft, resolved: bool) -> Draft:
    points = was.points if draft.points is None else draft.points
    draft = draft.but(puzzle=was.puzzle, joined=was.joined, points=points, attached=was.attached)
    if draft.keyed or not was.keyed or draft.size != was.size:
        return draft
    solution = draft.solution if resolved else was.solution
    doubts = (*draft.doubts, "its page has changed since its key was made")
    return draft.but(layers=was.layers, solution=solution, doubts=doubts)
