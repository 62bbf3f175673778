"""What a person may change of a booklet's puzzles."""

from typing import Annotated

from pydantic import Field

from hall.paper.booklets.drafts import Draft
from hall.paper.booklets.sources import Sources
from judge.engine.messages import Model
from judge.puzzles.boards.drawing import Box
from judge.puzzles.boards.layers import Kind
from judge.puzzles.boards.sites import Site, Value
from judge.puzzles.genres.keyed._stored import parse_marks
from judge.puzzles.geometries.grid import RING, Grid
from judge.puzzles.puzzle import LONGEST_SIDE
from judge.refusal import Refusal
from judge.setup.pieces import Region
from judge.setup.settings import Name
from scanner.booklets.document import Booklet, Spot
from scanner.booklets.finding import SMALLEST_CELL, overlap
from scanner.booklets.found import FoundGrid, KeyLayer, Need

_Side = Annotated[int, Field(ge=1, le=LONGEST_SIDE)]


class Mark(Model):
    kind: Kind
    site: Site
    value: Value | None
    """None rubs it out. Shading, lines and borders hold 1."""


class LayerChange(Model):
    """A layer that the key lacks is added."""

    kind: Kind
    need: Need | None = None
    becomes: Kind | None = None
    """Its marks stay where they can."""
    remove: bool = False


class Change(Model):
    """To one puzzle. What is left out stays as it was."""

    puzzle: int | None = None
    """None adds one: at `place`, or else as just a title and points."""
    place: Region | None = None
    """Round its cells, to which it snaps, or round what is marked by eye."""
    rows: _Side | None = None
    columns: _Side | None = None
    by_eye: bool | None = None
    """By default, a new box is marked by eye if no grid is found in it."""
    solution: Region | None = None
    """Where its picture is in the solutions."""
    marks: tuple[Mark, ...] = Field(default=(), max_length=10_000)
    layer: LayerChange | None = None
    title: Name | None = None
    points: int | None = Field(default=None, ge=0, le=999_999)
    example: bool | None = None
    joined: int | None = None
    """The puzzle that it becomes one more grid of. 0 parts them again."""
    confirmed: bool | None = None
    """Confirming clears its doubts. Any other change to the key takes that back."""
    remove: bool = False


def changed(
    sources: Sources, drafts: list[Draft], asked: Change, unused: int
) -> tuple[list[Draft], str]:
    """The booklet's puzzles afterwards, and the change in words."""
    old = next((it for it in drafts if it.puzzle == asked.puzzle), None)
    if old is None and asked.puzzle is not None:
        raise Refusal("that puzzle is no longer in the booklet")
    others = [it for it in drafts if it is not old]
    draft = old or Draft(puzzle=unused, title=f"Puzzle {len(drafts) + 1}")
    if asked.remove or asked.example:
        others = [it.but(joined=0) if it.joined == draft.puzzle else it for it in others]
    if asked.remove:
        return others, f"{draft.title} was removed"
    if asked.place or asked.rows or asked.columns or asked.by_eye is not None:
        draft = _placed(sources.booklet, draft, asked, others)
    if asked.solution:
        _check_on_page(sources.solutions, asked.solution)
        draft = draft.but(solution=asked.solution)
    if asked.layer or asked.marks:
        draft = _rekeyed(draft, asked)
    plain = asked.model_dump(include={"title", "points", "example", "joined"}, exclude_none=True)
    draft = draft.but(**plain)
    if asked.joined:
        first = next((it for it in others if it.puzzle == asked.joined and not it.example), None)
        if first is None or first.joined == draft.puzzle:
            raise Refusal("join it to another puzzle of the booklet")
        draft = draft.but(joined=first.joined or first.puzzle)
        others = [it.but(joined=draft.joined) if it.joined == draft.puzzle else it for it in others]
    if asked.confirmed:
        if draft.grid and not (draft.keyed or draft.attached):
            raise Refusal(f"{draft.title} has no key yet")
        draft = draft.but(confirmed=True, doubts=(), unsure=())
    elif asked.confirmed is not None:
        draft = draft.but(confirmed=False)
    if old and old.page == draft.page:
        place = drafts.index(old)
    else:
        place = sum(_in_reading(it) <= _in_reading(draft) for it in others)
    done = "confirmed" if asked.confirmed else "changed" if old else "added"
    return [*others[:place], draft, *others[place:]], f"{draft.title} was {done}"


def _in_reading(draft: Draft) -> tuple[float, float]:
    return (draft.page or 0, draft.box.top) if draft.box else (float("inf"), 0)


def _check_on_page(pdf: Booklet, region: Region) -> None:
    if not 0 <= region.page < len(pdf):
        raise Refusal(f"the last page is {len(pdf)}")
    (width, height), box = pdf.sizes[region.page], region.box
    if not (0 <= box.left < box.right <= width + 1 and 0 <= box.top < box.bottom <= height + 1):
        raise Refusal("the box must lie on the page")
    if min(box.width, box.height) < SMALLEST_CELL:
        raise Refusal(f"a box must be at least {SMALLEST_CELL:g} mm each way")


def _placed(pdf: Booklet, draft: Draft, asked: Change, others: list[Draft]) -> Draft:
    from scanner.booklets.survey import grid_at

    place = asked.place or draft.piece().place
    if place is None:
        raise Refusal("draw a box round it first")
    _check_on_page(pdf, place)
    was, sized = draft.grid, bool(asked.rows or asked.columns)
    by_eye = asked.by_eye
    if by_eye is None and draft.area and not sized:
        by_eye = not was
    grid = None
    if not by_eye:
        rows = asked.rows or (was.rows if was and sized else None)
        columns = asked.columns or (was.columns if was and sized else None)
        grid = grid_at(pdf, place.page, place.box, rows, columns)
        if was:
            rows, columns = rows or was.rows, columns or was.columns
        if not grid and rows and columns:
            grid = FoundGrid(box=place.box, rows=rows, columns=columns)
        if not grid and (sized or by_eye is False):
            raise Refusal("no grid was found in that box; give its rows and columns")
    if grid and min(grid.box.width / grid.columns, grid.box.height / grid.rows) < SMALLEST_CELL:
        raise Refusal(f"its cells would be under {SMALLEST_CELL:g} mm")
    box = grid.box if grid else place.box
    spot = Spot(place.page, box)
    for other in others:
        if other.box and overlap(spot, Spot(other.page or 0, other.box)):
            raise Refusal(f"that box lies on {other.title}")
    area, same = box, False
    if grid and was and draft.area and overlap(spot, Spot(draft.page or 0, was.box)):
        outside = (wide - own for wide, own in zip(draft.area, was.box, strict=True))
        area = Box(*(at + by for at, by in zip(box, outside, strict=True)))
        same = (grid.rows, grid.columns) == draft.size
    draft = draft.but(page=place.page, area=area, grid=grid)
    if same or draft.attached:
        return draft
    layers = tuple(it.model_copy(update={"marks": ()}) for it in draft.layers if grid)
    return draft.but(layers=layers, confirmed=False, unsure=())


def _rekeyed(draft: Draft, asked: Change) -> Draft:
    if not draft.grid or draft.attached:
        raise Refusal(f"{draft.title} is not marked by a key")
    layers = {it.kind: it for it in draft.layers}
    if asked.marks and not draft.keyed:  # The others were only a guess at what to read.
        layers = {kind: it for kind, it in layers.items() if kind is asked.marks[0].kind}
    if wanted := asked.layer:
        layer = layers.get(wanted.kind) or KeyLayer(kind=wanted.kind, marks=())
        layer = layer.model_copy(update={"need": wanted.need or layer.need})
        layers[wanted.kind] = layer
        if wanted.becomes and wanted.becomes in layers:
            raise Refusal(f"the key has a layer of kind {wanted.becomes} already")
        if wanted.remove or wanted.becomes:
            del layers[wanted.kind]
        if wanted.becomes:
            layers[wanted.becomes] = _of_kind(layer, wanted.becomes)
    for mark in asked.marks:
        layer = layers.get(mark.kind) or KeyLayer(kind=mark.kind, marks=())
        marks = {site: value for site, value in layer.marks if site != mark.site}
        if mark.value is not None and not _on_the_grid(mark, draft.grid):
            raise Refusal(f"a {mark.kind} cannot go there")
        if mark.value is not None:
            marks[mark.site] = _allowed(mark.kind, mark.value)
        layers[mark.kind] = layer.model_copy(update={"marks": tuple(sorted(marks.items()))})
    needed = [it for it in layers.values() if it.need is not Need.OPTIONAL]
    if any(it.marks for it in layers.values()) and not any(it.marks for it in needed):
        raise Refusal("some of the key must be required, or a blank sheet would be right")
    unsure = tuple(it for it in draft.unsure if all(it != mark.site for mark in asked.marks))
    return draft.but(layers=tuple(layers.values()), confirmed=False, unsure=unsure)


def _on_the_grid(mark: Mark, grid: FoundGrid) -> bool:
    board = Grid(grid.rows, grid.columns)
    if mark.kind is Kind.BORDER:
        return mark.site in board.borders
    return mark.site in (board.pairs(*RING) if mark.kind is Kind.LINE else board.cells)


def _allowed(kind: Kind, value: Value) -> Value:
    try:
        (only,) = parse_marks(f"{kind} {value}")
        (allowed,) = only.values
    except ValueError:
        raise Refusal(f"{str(value)[:20]!r} is not a {kind}") from None
    return allowed


def _of_kind(layer: KeyLayer, kind: Kind) -> KeyLayer:
    """Marks that are all alike can be any other plain mark in a cell."""
    value = {Kind.SHADE: 1, Kind.STICKER: 1, Kind.SYMBOL: "circle"}.get(kind)
    alike = len({it for _, it in layer.marks}) == 1 and not layer.kind.on_edges
    marks = [(site, value) for site, _ in layer.marks if value and alike]
    return KeyLayer(kind=kind, marks=marks, need=layer.need)  # type: ignore[arg-type]
