"""Templates and readings as JSON. A pickle from another machine could run anything."""

from dataclasses import astuple
from typing import Annotated, Literal

import pydantic
from pydantic import BaseModel, ConfigDict

from judge.boards.drawing import XY, Box, Circle, Drawing, Polygon, Stroke, Text
from judge.boards.layers import Kind, Layer
from judge.boards.sites import Site, Value
from judge.reading import (
    Candidate,
    Field,
    Original,
    Place,
    Reading,
    Scanned,
    SheetCode,
    Template,
    Unreadable,
)

_JPEG = b"\xff\xd8\xff"
_ROUNDING = 1e-4

_Shape = (
    tuple[Literal["Stroke"], Stroke]
    | tuple[Literal["Polygon"], Polygon]
    | tuple[Literal["Circle"], Circle]
    | tuple[Literal["Text"], Text]
)
_Number = Annotated[int, pydantic.Field(ge=0, lt=2**32)]
_Mark = _Number | Annotated[str, pydantic.Field(max_length=64)] | None
_Chance = Annotated[float, pydantic.Field(ge=0, le=1 + _ROUNDING)]
_Candidates = Annotated[list[tuple[_Mark, _Chance]], pydantic.Field(min_length=1, max_length=256)]


class _Wire(BaseModel):
    model_config = ConfigDict(
        extra="forbid", allow_inf_nan=False, ser_json_bytes="base64", val_json_bytes="base64"
    )


class _Field(_Wire):
    name: str
    kind: Kind
    sites: tuple[Site, ...]
    values: tuple[Value, ...]
    givens: list[tuple[Site, Value]]
    full: bool
    notation: bool
    spots: list[tuple[Site, tuple[XY, ...]]]


class _Template(_Wire):
    shapes: list[_Shape]
    grid: Box
    fields: list[_Field]
    fingerprint: str
    square: tuple[int, int] | None
    original: Original | None


class _Scanned(_Wire):
    code: tuple[_Number, _Number, _Number, _Number, _Number] | None
    unreadable: Annotated[str, pydantic.Field(max_length=500)] | None = None
    sites: list[tuple[str, Site, _Candidates]] = []
    straightened: bytes = b""


def pack_template(template: Template) -> bytes:
    fields = [
        vars(it.layer) | {"givens": [*it.layer.givens.items()], "spots": [*it.spots.items()]}
        for it in template.fields
    ]
    whole = {
        "shapes": [(type(it).__name__, it) for it in template.drawing.shapes],
        "grid": template.drawing.grid,
        "fields": fields,
        "fingerprint": template.fingerprint,
        "square": template.square,
        "original": template.original,
    }
    return _Template.model_validate(whole).model_dump_json().encode()


def unpack_template(packed: bytes) -> Template:
    wire = _Template.model_validate_json(packed)
    fields = tuple(
        Field(
            Layer(it.name, it.kind, it.sites, it.values, dict(it.givens), it.full, it.notation),
            dict(it.spots),
        )
        for it in wire.fields
    )
    drawing = Drawing(tuple(shape for _, shape in wire.shapes), wire.grid)
    return Template(drawing, fields, wire.fingerprint, wire.square, wire.original)


def pack_scanned(scanned: Scanned) -> bytes:
    whole: dict[str, object] = {"code": scanned.code and astuple(scanned.code)}
    if isinstance(scanned, Unreadable):
        whole["unreadable"] = scanned.reason
    else:
        whole["sites"] = [(*place, found) for place, found in scanned.candidates.items()]
        whole["straightened"] = scanned.straightened
    return _Scanned.model_validate(whole).model_dump_json().encode()


def unpack_scanned(packed: bytes, template: Template) -> Scanned:
    """Raises ValueError for anything that could not be a reading of this template."""
    wire = _Scanned.model_validate_json(packed, strict=True)
    code = wire.code and SheetCode(*wire.code)
    if wire.unreadable is not None:
        return Unreadable(wire.unreadable, code)
    candidates = {
        Place(layer, site): tuple(Candidate(*it) for it in found)
        for layer, site, found in wire.sites
    }
    layers = [it.layer for it in template.fields]
    places = {Place(it.name, site) for it in layers for site in it.sites}
    givens = {Place(it.name, site) for it in layers for site in it.givens}
    if not places - givens <= candidates.keys() <= places:
        raise ValueError("its sites are not the puzzle's")
    if wire.straightened and not wire.straightened.startswith(_JPEG):
        raise ValueError("its picture is not a JPEG")
    return Reading(candidates, code, wire.straightened)
