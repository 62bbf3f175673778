"""Everything that a folder's files ask for, as one command."""

import secrets
from collections.abc import Callable
from pathlib import Path

from hall.folder.entrants import entrants
from hall.folder.event_file import HeatSection, read_event_file
from hall.folder.playoff import playoff_plan
from hall.folder.proofs import Proofs
from hall.folder.puzzles import beside, puzzle_name, read_puzzles
from hall.folder.roster import Seat, read_roster
from hall.folder.rounds import round_plan
from hall.folder.settings_file import SettingsFile
from hall.folder.tables.problems import refuse_any
from judge.championship.organising.setup import HeatPlan, SetUp
from judge.championship.state import State
from judge.people.team import Team
from judge.playoff.heat import Heat
from judge.playoff.settings import Entrant
from judge.refusal import Refusal


def read_plan(
    folder: Path,
    state: State,
    proofs: Proofs | None = None,
    tell: Callable[[str], None] = lambda note: None,
    draft: str | None = None,
) -> SetUp:
    """Read and check the files. The state supplies the numbers that are already on paper.

    A round or heat that has no puzzles or no players yet is left out, and so is a play-off
    with such a heat.
    """
    event, file = read_event_file(folder, draft)
    problems: list[Refusal] = []
    roster: list[Seat] = []
    teams: list[Team] = []
    lanes: dict[str, tuple[Entrant, ...]] = {}
    try:
        if event.roster:
            path = beside(folder, file, event.roster, "roster")
            staggered = any(heat.stagger for heat in event.heats.values())
            listed = beside(folder, file, event.teams, "teams") if event.teams else None
            roster, teams = read_roster(
                path, state, event.ages.limits, listed, tell, needs_points=staggered
            )
            lanes = {key: _entrants(file, key, heat, roster) for key, heat in event.heats.items()}
        else:
            lanes = {key: _entered(file, key, heat, state) for key, heat in event.heats.items()}
    except Refusal as refusal:
        problems.append(refusal)
    puzzles = read_puzzles(folder, event, file, state, proofs or Proofs(folder), problems)
    rounds = []
    for key in () if problems else (key for key, it in event.rounds.items() if it.puzzles):
        try:
            rounds.append(round_plan(folder, event, file, key, puzzles, state))
        except Refusal as refusal:
            problems.append(refusal)
    refuse_any(problems)
    playoff = None
    if event.playoff and all(stage.puzzles for stage in event.playoff.heats.values()):
        people = [seat.competitor for seat in roster] or state.competitors.values()
        playoff = playoff_plan(folder, file, event.playoff, puzzles, people)
    return SetUp(
        name=event.name,
        code=state.code or 1 + secrets.randbelow(2**32 - 1),
        competitors=tuple(seat.competitor for seat in roster),
        puzzles=tuple(puzzles.values()),
        teams=tuple(teams),
        rounds=tuple(rounds),
        playoff=playoff,
        heats=tuple(
            HeatPlan(
                id=key,
                name=heat.name,
                settings=heat.settings,
                puzzles=tuple(puzzles[puzzle_name(entry)].number for entry in heat.puzzles),
                reserves=tuple(puzzles[puzzle_name(entry)].number for entry in heat.reserves),
                entrants=lanes[key],
            )
            for key, heat in event.heats.items()
            if heat.puzzles and lanes[key]
        ),
    )


def _entered(file: SettingsFile, key: str, heat: HeatSection, state: State) -> tuple[Entrant, ...]:
    """With no roster file. Someone who is entered later does not join a heat that has started."""
    logged = state.heats.get(key)
    if logged and logged.started_at is not None and _same_field(heat, logged):
        return logged.entrants
    seats = [Seat(it, it.desk or number) for number, it in sorted(state.competitors.items())]
    if heat.stagger and (bare := [it.name for it, _ in seats if it.points is None]):
        cause = f"a stagger needs everyone's qualifying points, and {bare[0]} has none"
        raise file.refusal(cause, "heats", key, "stagger")
    return _entrants(file, key, heat, seats) if seats else ()


def _same_field(heat: HeatSection, logged: Heat) -> bool:
    return heat.competitors is None or set(heat.competitors) == set(logged.lanes)


def _entrants(
    file: SettingsFile, key: str, heat: HeatSection, roster: list[Seat]
) -> tuple[Entrant, ...]:
    seats = {seat.competitor.number: seat for seat in roster}
    playing = []
    for number in heat.competitors or list(seats):
        if number not in seats:
            cause = f"competitor {number} is not in the roster, or is listed twice"
            raise file.refusal(cause, "heats", key, "competitors")
        playing.append(seats.pop(number))
    try:
        return entrants(playing, roster, heat.stagger)
    except Refusal as refusal:
        setting = next((k for k in ("reference_points", "first_points") if k in refusal.cause), "")
        raise file.refusal(refusal.cause, "heats", key, "stagger", setting) from None
