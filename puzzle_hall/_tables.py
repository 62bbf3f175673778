"""Starts and standings from a CSV or xlsx file."""

from dataclasses import dataclass
from decimal import Decimal
from os import PathLike
from typing import Literal

from judge.refusal import Refusal


@dataclass(frozen=True, kw_only=True)
class Start:
    name: str
    start_s: float
    heat: int | None = None
    """On the ladder, the heat that they enter."""
    winner_start_s: float | None = None
    """On the ladder, their start in the next heat if they win this one."""


@dataclass(frozen=True, kw_only=True)
class Standing:
    name: str
    total: Decimal
    rank: int
    mismatch: str | None
    """What is wrong, if the file states another total than the sum of the rounds."""


def starts(
    scores: str | PathLike[str],
    *,
    rule: Literal["gp", "wpc"],
    tenth: Decimal | float | None = None,
) -> tuple[Start, ...]:
    """Staggered starts in the order of the file, as `hall starts` gives them."""
    from pathlib import Path

    from hall.folder.tables.starts import read_starts

    if rule not in ("gp", "wpc"):
        raise Refusal(f"the rule is 'gp' or 'wpc', not {rule!r}")
    points = None if tenth is None else Decimal(str(tenth))
    if points is not None and (rule != "gp" or not points.is_finite()):
        raise Refusal("tenth is a number of points, and belongs to the rule 'gp'")
    return tuple(Start(**it._asdict()) for it in read_starts(Path(scores), rule, tenth=points))


def standings(results: str | PathLike[str]) -> tuple[Standing, ...]:
    """Totals and ranks in the order of the file, as `hall standings` gives them."""
    from pathlib import Path

    from hall.folder.tables.results import read_results

    return tuple(
        Standing(
            name=it.name,
            total=it.total,
            rank=it.rank,
            mismatch=str(it.mismatch) if it.mismatch else None,
        )
        for it in read_results(Path(results)).entries
    )
