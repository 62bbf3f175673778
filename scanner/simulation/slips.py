"""Answers that are nearly right, or not finished."""

from typing import Literal, NamedTuple, get_args

import numpy as np

from judge.puzzles.boards.layers import Answer, Kind, Layer
from judge.puzzles.boards.sites import Site
from judge.puzzles.geometries.grid import border_between
from judge.puzzles.reading import Place, Template
from scanner.simulation.notations import between, inside, regions, used
from scanner.simulation.writer import Writer

SlipKind = Literal["wrong", "missing", "extra"]
SLIPS: tuple[SlipKind, ...] = get_args(SlipKind)


class Slip(NamedTuple):
    answer: Answer
    kind: SlipKind
    place: Place


def possible_slips(template: Template, answer: Answer) -> tuple[SlipKind, ...]:
    """A full grid has no room for an extra mark, and a line cannot have a wrong value."""
    return tuple(kind for kind in SLIPS if _chances(template, answer, kind))


def slip(template: Template, answer: Answer, seed: int, kind: SlipKind | None = None) -> Slip:
    """The answer with exactly one site changed. Only the rules can say if it is then incorrect."""
    rng = np.random.default_rng([seed, 3])
    kinds = [k for k in possible_slips(template, answer) if kind in (k, None)]
    if not kinds:
        raise ValueError(f"this answer has no place for a {kind or 'changed'} mark")
    kind = kinds[rng.integers(len(kinds))]
    chances = _chances(template, answer, kind)
    layer, site = chances[rng.integers(len(chances))]
    changed = {name: dict(marks) for name, marks in answer.items()}
    old = changed.setdefault(layer.name, {}).pop(site, None)
    if kind != "missing":
        others = [value for value in layer.values if value != old]
        changed[layer.name][site] = others[rng.integers(len(others))]
    return Slip(changed, kind, Place(layer.name, site))


def slip_in_notation(template: Template, answer: Answer, writer: Writer, seed: int) -> Slip:
    """The least mistake that this writer's notation can show: perhaps a cell, not a border."""
    way = writer.borders_as
    if way in ("borders", "borders-and-inside"):
        slipped, clued = slip(template, answer, seed), template.surface.clued
        plain = clued if len(clued) < len(template.surface.cells) / 2 else ()  # These get no mark.
        hidden = writer.shaded_as.startswith("white-") and slipped.place.site in plain
        return slip_in_notation(template, answer, writer, seed + 1009) if hidden else slipped
    (field,) = used(template, answer)
    name, rng = field.layer.name, np.random.default_rng([seed, 3])
    walls = answer[name].keys() | field.layer.givens.keys()
    links = [link for link in template.surface.links if border_between(*link) in walls]
    cell, neighbour = links[rng.integers(len(links))][:: rng.choice([1, -1])]
    if way == "inside":
        changed = between([set(inside(template, walls)) ^ {cell}], template)
    else:
        parts = [set(part) - {cell} for part in regions(template, walls)]
        next(part for part in parts if neighbour in part).add(cell)
        changed = between(parts, template)
    return Slip({name: changed}, "wrong", Place(name, border_between(cell, neighbour)))


def half_finished(template: Template, answer: Answer, seed: int, share: float = 0.5) -> Answer:
    """The givens, and the share of the other marks that lies nearest to where solving began."""
    rng = np.random.default_rng([seed, 4])
    grid = template.drawing.grid
    start = rng.uniform((grid.left, grid.top), (grid.right, grid.bottom))
    kept: Answer = {}
    for field in template.fields:
        marks, givens = answer.get(field.layer.name, {}), field.layer.givens
        own = sorted(site for site in marks if site not in givens)
        far = [np.hypot(*(np.mean(field.spots[site], axis=0) - start)) for site in own]
        order = np.argsort(far + rng.normal(0, 0.7, len(own)))
        done = {own[i] for i in order[: int(len(own) * share)]}
        kept[field.layer.name] = {s: v for s, v in marks.items() if s in done or s in givens}
    return kept


def _chances(template: Template, answer: Answer, kind: SlipKind) -> list[tuple[Layer, Site]]:
    chances = []
    # What is written under shading cannot be seen, and counts as struck out.
    shadings = (f.layer.name for f in template.fields if f.layer.kind is Kind.SHADE)
    shaded = {site for name in shadings for site in answer.get(name, {})}
    for field in template.fields:
        layer, marks = field.layer, answer.get(field.layer.name, {})
        if (layer.notation and not marks) or (kind == "wrong" and len(layer.values) < 2):
            continue
        free = (site for site in field.spots if site not in layer.givens)
        if layer.kind.written and kind == "extra":
            free = (site for site in free if site not in shaded)
        chances += [(layer, site) for site in free if (site in marks) != (kind == "extra")]
    return chances
