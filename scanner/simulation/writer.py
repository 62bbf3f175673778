"""One person's habits with a pencil. Styles have names, so that some can be kept out of tuning."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np

from scanner.simulation.glyphs import FORMS
from scanner.simulation.page import Image


class Tool(NamedTuple):
    colour: tuple[int, int, int]  # Blue, green and red, where it is pressed hardest.
    width: float  # In cells.
    grain: float  # How much of the paper's tooth shows.


class LineStyle(NamedTuple):
    """Lengths are in cells."""

    wobble: float
    rounding: float  # How long before a corner the turn begins.
    overshoot: float  # Below 0, strokes end early.
    edges: int  # The most that are drawn without lifting the pen.
    passes: int
    width: float = 1
    bow: float = 0  # How far each edge bulges to one side.
    drift: float = 0  # How far a whole stroke lies from where it should.
    tremor: float = 0  # A quick shake, several times to a cell.
    hairs: int = 0  # Short flicks that make up each edge, in place of one stroke.


TOOLS = {
    "pencil": Tool((72, 68, 66), 0.045, 0.2),
    "soft-pencil": Tool((45, 43, 42), 0.065, 0.16),
    "faint-pencil": Tool((150, 146, 144), 0.035, 0.24),
    "black-ink": Tool((30, 26, 26), 0.04, 0.04),
    "blue-ink": Tool((160, 62, 32), 0.04, 0.06),
    "red-ink": Tool((52, 44, 200), 0.045, 0.05),
    "green-ink": Tool((70, 125, 28), 0.05, 0.05),
    "ballpoint": Tool((135, 60, 65), 0.022, 0.13),
    "fine-pencil": Tool((95, 92, 90), 0.024, 0.15),
    "felt-tip": Tool((40, 30, 30), 0.075, 0.02),
    "coloured-pencil": Tool((60, 110, 205), 0.07, 0.3),
}
LINES = {
    "neat": LineStyle(0.025, 0.08, 0.03, 8, 1),
    "wobbly": LineStyle(0.06, 0.18, 0.08, 10, 1),
    "rounded": LineStyle(0.04, 0.42, 0.05, 16, 1),
    "dashed-off": LineStyle(0.045, 0.0, 0.16, 2, 1),
    "retraced": LineStyle(0.04, 0.15, 0.08, 6, 2),
    "ruled": LineStyle(0.0, 0.0, 0.0, 30, 1, width=0.7),
    "marker": LineStyle(0.015, 0.05, 0.02, 12, 1, width=2.4),
    "sketched": LineStyle(0.05, 0.1, 0.12, 1, 3, width=0.65),
    "drifting": LineStyle(0.03, 0.28, 0.06, 7, 1, width=1.1, drift=0.075),
    "sweeping": LineStyle(0.07, 0.5, 0.28, 12, 1, width=0.85),
    "dashes": LineStyle(0.04, 0.0, -0.27, 1, 1),
    "hasty": LineStyle(0.085, 0.25, 0.22, 4, 1, width=0.75, drift=0.03),
    "trembling": LineStyle(0.03, 0.12, 0.06, 8, 1, width=0.9, tremor=0.03),
    "light": LineStyle(0.05, 0.05, 0.2, 3, 1, width=0.55, drift=0.1),
    "bowed": LineStyle(0.02, 0.0, 0.04, 5, 1, bow=0.07),
    "hairy": LineStyle(0.03, 0.1, 0.06, 4, 1, width=0.7, hairs=3),
}
SHADINGS = (
    *("solid", "scribble", "hatch", "cross-hatch", "stroke", "flat", "spiral", "zigzag", "blot"),
    *("strokes", "whorl", "squiggle", "scrawl", "smudge", "run-zigzag", "area", "line-through"),
    *("coils", "waves", "chevrons"),
)
SIGNS = (
    *("ring", "blob", "dot", "cross", "star", "solid-star", "asterisk", "triangle"),
    *("solid-triangle", "square", "letter", "tick", "sun", "shading", "heart", "diamond"),
)
"""What may be drawn for a star, bulb, tent or animal."""
KEPT_OUT = frozenset(
    ("bowed", "hairy", "coils", "waves", "chevrons", "heart", "diamond", "coloured-pencil")
)
"""Whole habits that are kept for measuring. Never train on them, or adjust the reader to them."""
SHADED_AS = (
    *("shading", "crosses", "rings", "dots", "outlines", "lassos"),
    *("white-dots", "white-rings"),
)
BORDERS_AS = ("borders", "inside", "borders-and-inside", "joins", "lassos")
CHOICES = ("ring", "tick", "cross", "shading", "round-the-grid")
NOTES = (
    *("dots", "crosses", "circles", "pencil-marks", "erasures", "crossed-out", "dashes"),
    *("shaded-empties", "ticked-clues", "lassos", "rays", "overwritten", "flicks", "margin"),
)
_USUAL = 5  # A random writer has one of the first so many styles.


@dataclass(frozen=True)
class Writer:
    form: str = "american"
    tool: str = "pencil"
    lines: str = "neat"
    shading: str = "scribble"
    second_tool: str | None = None
    second_lines: str | None = None
    second_shading: str | None = None
    """These take over in a part of the sheet."""
    uneven: float = 0
    """How much the pressure comes and goes, from 0 to about 0.6."""
    shaded_as: str = "shading"
    borders_as: str = "borders"
    sign: str | None = None
    """What stands for a lone symbol, if not the one that the sheet asks for."""
    sign_size: float = 1.0
    choice: str = "ring"
    """How one of twin grids is chosen."""
    stops_short: bool = False
    """Whether lines stop at the rims of clues."""
    notes: tuple[str, ...] = ()
    note_rate: float = 0.25
    """The share of sites that get a note, where one fits."""
    note_size: float = 1.0
    """Scales the crosses and rings that mark a site as empty."""
    slant: float = 0.1
    size: float = 0.58
    """The height of a digit, as a share of its cell."""
    aspect: float = 0.6
    wobble: float = 0.025
    weight: float = 1.0
    """Scales the tool's width."""
    habit: int = 0
    """Picks among the ways to write a sign, the same way all over the sheet."""
    glyphs: Mapping[str, Sequence[Image]] = field(default_factory=dict, repr=False)
    """Real handwriting to use in place of paths, by digit, capital or symbol: light on black."""
    fresh: Mapping[str, Iterator[Image]] = field(default_factory=dict, repr=False)
    """Real digits and capitals for answers alone, each to be written once."""

    def __post_init__(self) -> None:
        chosen: list[tuple[str, Collection[str]]] = [(note, NOTES) for note in self.notes]
        chosen += [(self.form, FORMS), (self.tool, TOOLS), (self.lines, LINES)]
        chosen += [(self.shaded_as, SHADED_AS), (self.borders_as, BORDERS_AS)]
        for name, known in [*chosen, (self.shading, SHADINGS), (self.choice, CHOICES)]:
            if name not in known:
                raise ValueError(f"{name!r} is not one of {', '.join(known)}")

    @classmethod
    def random(cls, seed: int, **fixed: Any) -> "Writer":
        """A writer who makes no notes, unless `notes` is among the fixed habits."""
        rng = np.random.default_rng([seed, 1])
        drawn = cls(
            form=str(rng.choice(list(FORMS))),
            tool=str(rng.choice(list(TOOLS)[:7], p=[0.4, 0.2, 0.1, 0.1, 0.1, 0.05, 0.05])),
            lines=str(rng.choice(list(LINES)[:_USUAL])),
            shading=str(rng.choice(SHADINGS[:_USUAL])),
            slant=rng.uniform(-0.08, 0.25),
            size=rng.uniform(0.48, 0.68),
            aspect=rng.uniform(0.5, 0.72),
            wobble=rng.uniform(0.012, 0.035),
            weight=rng.uniform(0.85, 1.25),
            habit=int(rng.integers(1 << 30)),
        )
        return replace(drawn, **fixed)
