"""A judgement as the plain data that the log keeps, and back again."""

from typing import Any, NamedTuple, TypeAlias, cast

from pydantic import BaseModel, ConfigDict, JsonValue

from judge.puzzles.boards.drawing import Box, box_around
from judge.puzzles.boards.layers import Answer
from judge.puzzles.boards.sites import Site, Value, parse_cell, site_name
from judge.puzzles.reading import Place, SheetCode, Template
from judge.puzzles.rules.fault import Fault
from judge.refusal import Refusal
from judge.verdicts.verdict import Judgement, Verdict

Written: TypeAlias = dict[str, dict[str, Value]]
"""An answer as JSON, with its sites by name."""


class Finding(BaseModel):
    """What the scanner made of one puzzle in one picture."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    verdict: Verdict
    reason: str = ""
    doubts: tuple[JsonValue, ...] = ()
    faults: tuple[JsonValue, ...] = ()
    reading: JsonValue = None
    code: SheetCode | None = None
    straightened: str | None = None
    """The hash of the straightened picture, once that is stored."""
    notation: str = ""
    """How the marks were taken, such as "crosses are shaded". Empty for the usual way."""
    distance: int | None = None
    """At how many places the reading differs from the solution, if that is known."""
    advice: str = ""
    """What the operator should do for better pictures. It tells nothing of the answer."""
    taught_by: tuple[int, ...] = ()
    """The scans of the same writer whose handwriting it was compared with."""


class Doubt(NamedTuple):
    name: str
    box: Box
    """As fractions of the drawing's bounds, which the straightened picture covers."""


def by_eye(why: object, code: SheetCode | None = None) -> Finding:
    """Whatever goes wrong with the scanner, the sheet goes to a judge."""
    return Finding(verdict=Verdict.REVIEW, reason=f"judge this by eye: {why}", code=code)


def finding_of(judgement: Judgement, template: Template, code: SheetCode | None) -> Finding:
    return Finding(
        verdict=judgement.verdict,
        reason=judgement.reason,
        notation=judgement.notation,
        code=code,
        doubts=tuple(
            {"layer": it.layer, "site": site_name(it.site), "box": [*_box(template, it)]}
            for it in judgement.doubts
        ),
        faults=tuple(
            {
                "rule": fault.rule,
                "message": fault.message,
                "sites": [site_name(site) for site in fault.sites],
                "at_points": fault.at_points,
            }
            for fault in judgement.faults
        ),
        reading=cast("JsonValue", written_out(judgement.answer)),
    )


def written_out(answer: Answer) -> Written:
    return {
        layer: {site_name(site): value for site, value in marks.items()}
        for layer, marks in answer.items()
    }


def doubts_of(finding: Finding) -> list[Doubt]:
    stored: Any = finding.doubts
    return [Doubt(doubt["site"], Box(*doubt["box"])) for doubt in stored]


def faults_of(finding: Finding) -> list[Fault]:
    stored: Any = finding.faults
    return [
        Fault(it["rule"], it["message"], tuple(map(_site, it["sites"])), it["at_points"])
        for it in stored
    ]


def answer_of(finding: Finding) -> Answer:
    return read_back(cast("Written", finding.reading or {}))


def read_back(stored: Written) -> Answer:
    return {
        layer: {_site(name): value for name, value in marks.items()}
        for layer, marks in stored.items()
    }


def check_finding(finding: Finding) -> None:
    """Raises ValueError unless a finding from another machine can be stored and shown."""
    try:
        doubts: Any = finding.doubts
        layers = [doubt["layer"] for doubt in doubts]
        boxes = [float(at) for doubt in doubts_of(finding) for at in doubt.box]
        shown = [*layers, *boxes, *map(str, faults_of(finding)), answer_of(finding)]
    except (KeyError, TypeError, AttributeError, ValueError, Refusal):
        shown = []
    if not shown or finding.straightened is not None:
        raise ValueError("a finding is malformed")


def _site(name: str) -> Site:
    first, _, second = name.partition("-")
    return (parse_cell(first), parse_cell(second)) if second else parse_cell(first)


def _box(template: Template, place: Place) -> list[float]:
    """A cell's own box, or some paper round a line or border."""
    bounds, spot = template.drawing.bounds, template.spot(place)
    box = box_around(spot).grown(0.25 * (len(spot) == 2)) if spot else bounds
    starts, spans = (bounds.left, bounds.top) * 2, (bounds.width, bounds.height) * 2
    return [
        round((at - start) / span, 4) for at, start, span in zip(box, starts, spans, strict=True)
    ]
