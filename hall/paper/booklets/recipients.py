"""Who a booklet is printed for: competitors by name, and spares by number."""

from collections.abc import Collection
from pathlib import Path

from hall.folder.templates import PRINTED
from hall.paper.printing.wording import seated, team_of
from judge.files.writing import write_whole
from judge.marking.pages import MOST_SPARES
from judge.playoff.heat import Heat
from judge.puzzles.reading import SheetCode
from judge.refusal import Refusal
from judge.rounds.round import Round
from judge.state import State
from scanner.booklets.stamping import Recipient


def competitors(
    state: State, puzzles: Collection[int], copy: int = 1, only: Round | Heat | None = None
) -> list[Recipient]:
    """Those who play any of the puzzles, desk by desk."""
    desks = {
        lane.competitor: lane.desk
        for heat in state.heats.values()
        if any(puzzle in puzzles for puzzle in heat.puzzles) and (only is None or heat is only)
        for lane in heat.lanes.values()
    }
    seats = {it: f"desk {desk}" for it, desk in sorted(desks.items(), key=lambda pair: pair[1])}
    for round_ in state.rounds.values():
        if any(puzzle in puzzles for puzzle in round_.plan.places):
            for it in seated(state, round_):
                team = "" if round_.plan.teams else team_of(state, it)
                desk = "" if it.desk is None else f"desk {it.desk}"
                seats.setdefault(it.number, " · ".join(filter(None, (team, desk))))
    return [
        Recipient(
            f"{state.name_of(number)} · {'number' if state.rounds else 'competitor'} {number}"
            + f" · {seat}" * bool(seat)
            + f" · copy {copy}" * (copy > 1),
            SheetCode(state.code, number, copy=copy),
        )
        for number, seat in seats.items()
    ]


def last_spare(folder: Path) -> int:
    """Each run of spares leaves a file, named by its last number."""
    runs = (it.name.removeprefix("spares-to-") for it in (folder / PRINTED).glob("spares-to-*"))
    return max((int(last) for last in runs if last.isdecimal()), default=0)


def take_spares(folder: Path, state: State, count: int) -> range:
    """Their numbers are never used again in the event, so each names one paper booklet."""
    first = max([last_spare(folder), *state.spares]) + 1
    if first + count - 1 > MOST_SPARES:
        raise Refusal(f"an event's limit is {MOST_SPARES:,} spares")
    write_whole(folder / PRINTED / f"spares-to-{first + count - 1}", b"")
    return range(first, first + count)


def new_spares(folder: Path, state: State, count: int) -> list[Recipient]:
    return [
        Recipient(f"Spare {number} · Name: {'_' * 40}", SheetCode(state.code, copy=number))
        for number in take_spares(folder, state, count)
    ]
