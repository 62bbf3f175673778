"""`hall starts`"""

import tomllib
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import Any

import click
from rich.table import Table

from hall.bundled import CONFIG
from hall.cli.output import Output, json_option
from hall.tables.numbers import readings
from hall.tables.qualifying import name_key, read_qualifying
from judge.playoff.ladder_starts import ladder
from judge.playoff.seeding import Qualifier, points_of_place, qualified, seed_order
from judge.playoff.stagger import round_half_up, start_s
from judge.refusal import Refusal

Rows = list[dict[str, Any]]
_HEADINGS = {"name": "Name", "heat": "Heat", "start_s": "Start", "winner_start_s": "Winner's next"}


def _points(context: click.Context, option: click.Parameter, text: str | None) -> Decimal | None:
    if text is None:
        return None
    meanings = readings(text.strip())
    if "." in meanings and "," not in text:
        return meanings["."]
    if len(set(meanings.values())) != 1:
        raise click.BadParameter(f"{text!r} is not plainly a number; write it like 3644.5")
    return meanings.popitem()[1]


@click.command("starts")
@click.argument("sources", metavar="SCORES.csv...", nargs=-1, required=True)
@click.option(
    "--rule",
    type=click.Choice(["gp", "wpc"], case_sensitive=False),
    required=True,
    help="Whose rule turns points into starts: the Grand Prix's or the WPC's.",
)
@click.option("--tenth", metavar="POINTS", callback=_points, help="Tenth place's, if not listed.")
@click.option("--first", metavar="POINTS", callback=_points, help="First place's, if not listed.")
@click.option("--best", type=click.IntRange(1), metavar="N", help="Count only the best N rounds.")
@click.option("--absent", metavar="NAME", multiple=True, help="The next in line plays instead.")
@json_option
def command(
    sources: tuple[str, ...],
    rule: str,
    tenth: Decimal | None,
    first: Decimal | None,
    best: int | None,
    absent: tuple[str, ...],
    as_json: bool,
) -> None:
    """Work out staggered starts from a table of names and points, or of results by round."""
    if rule == "wpc" and (tenth is not None or first is not None):
        raise click.UsageError("--tenth and --first belong to --rule gp")
    numbers = tomllib.loads((CONFIG / "start-rules.toml").read_text(encoding="utf-8"))[rule]
    output = Output(as_json)
    for source in sources:
        with output.answering(source):
            results = read_qualifying(Path(source), best)
            field = [Qualifier(it.name, it.points, it.position) for it in results]
            playing = _present(field, absent)
            if rule == "wpc":
                rows = _wpc(playing, **numbers)
            else:
                if best or absent:  # The table is then all of qualifying, not only the finalists.
                    playing = [playing[it] for it in qualified(playing, numbers["reference_place"])]
                rows = _gp(field, playing, first, tenth, **numbers)
            for row in rows:
                output.result({"source": source, **row})
            if not as_json:
                output.say(_table(rows))
    output.finish()


def clock_time(seconds: float) -> str:
    minutes, rest = divmod(seconds, 60)
    return f"{minutes:.0f}:{rest:05.2f}" if isinstance(seconds, float) else f"{minutes}:{rest:02}"


def _present(field: list[Qualifier], absent: tuple[str, ...]) -> list[Qualifier]:
    keys = [name_key(it.name) for it in field]
    for name in absent:
        if (count := keys.count(name_key(name))) != 1:
            raise Refusal(f"--absent {name!r} names {count or 'none'} of the official competitors")
    gone = set(map(name_key, absent))
    return [it for it, key in zip(field, keys, strict=True) if key not in gone]


def _gp(
    field: list[Qualifier],
    playing: list[Qualifier],
    first: Decimal | None,
    tenth: Decimal | None,
    reference_place: int,
    spread_s: int,
) -> Rows:
    seed_order(field)  # Refuses positions that contradict the points.
    top = Fraction(points_of_place(field, 1, first, "--first"))
    reference = Fraction(points_of_place(field, reference_place, tenth, "--tenth"))
    return [
        {"name": it.name, "start_s": start_s(Fraction(it.points), top, reference, spread_s)}
        for it in playing
    ]


def _wpc(field: list[Qualifier], qualifiers: int, best_seeds: list[int], spread_s: int) -> Rows:
    if len(field) < qualifiers:
        raise Refusal(f"the ladder needs {qualifiers} qualifiers, and there are {len(field)}")
    order = qualified(field, qualifiers)
    rungs = ladder([Fraction(field[index].points) for index in order], best_seeds, spread_s)
    rows = []
    for index, rung in sorted(zip(order, rungs, strict=True)):
        row = {"name": field[index].name, "heat": rung.heat, "start_s": _hundredths(rung.start_s)}
        if rung.winner_start_s is not None:
            row["winner_start_s"] = _hundredths(rung.winner_start_s)
        rows.append(row)
    return rows


def _hundredths(seconds: Fraction) -> float:
    return round_half_up(seconds * 100) / 100


def _table(rows: Rows) -> Table:
    keys = [key for key in _HEADINGS if any(key in row for row in rows)]
    table = Table(*(_HEADINGS[key] for key in keys))
    for row in rows:
        shown = {k: clock_time(v) if k.endswith("_s") else str(v) for k, v in row.items()}
        table.add_row(*(shown.get(key, "") for key in keys))
    return table
