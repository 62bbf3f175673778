"""Draws whole solvers at random, with all the habits that the simulated pen knows."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from scanner.simulation.writer import (
    BORDERS_AS,
    CHOICES,
    KEPT_OUT,
    LINES,
    NOTES,
    SHADED_AS,
    SHADINGS,
    SIGNS,
    TOOLS,
    Writer,
)

_PENCILS = ("pencil", "pencil", "soft-pencil", "fine-pencil", "ballpoint")  # The commonest.


def any_writer(seed: int, kept_out: bool = False) -> Writer:
    """With `kept_out`, the lines, shading and signs are all of kinds that training never sees."""
    rng = np.random.default_rng([seed, 8])

    def pick(names: Iterable[str], unseen: bool = False) -> str:
        return str(rng.choice([name for name in names if (name in KEPT_OUT) == unseen]))

    def sometimes(share: float) -> bool:
        return bool(rng.random() < share)

    tools = (*TOOLS, *_PENCILS)
    rate = rng.choice([0.15, 0.3]) if sometimes(0.5) else rng.choice([0.6, 1.0])
    writer = Writer.random(
        seed,
        tool=pick(tools, kept_out and sometimes(0.25)),
        second_tool=pick(tools) if sometimes(0.15) else None,
        lines=pick(LINES, kept_out),
        second_lines=pick(LINES) if sometimes(0.2) else None,
        shading=pick(SHADINGS, kept_out),
        second_shading=pick(SHADINGS) if sometimes(0.25) else None,
        uneven=rng.uniform(0, 0.45) * sometimes(0.6),
        weight=rng.uniform(0.75, 1.3),
        sign=pick(SIGNS, kept_out) if kept_out or sometimes(0.6) else None,
        sign_size=rng.uniform(0.45, 0.8) if sometimes(0.25) else rng.uniform(0.8, 1.25),
        choice=pick(CHOICES),
        stops_short=sometimes(0.3),
        notes=tuple(note for note in NOTES if sometimes(0.3)) if sometimes(0.7) else (),
        note_rate=float(rate),
        note_size=rng.uniform(0.8, 2.4) if sometimes(0.4) else rng.uniform(0.8, 1.4),
    )
    if kept_out or sometimes(0.55):  # Another notation would leave a kept-out style unused.
        return writer
    return replace(writer, shaded_as=pick(SHADED_AS[1:]), borders_as=pick(BORDERS_AS[1:]))
