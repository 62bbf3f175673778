"""Places and bonuses in the team final."""

from judge.rounds.round import Round


def floor_places(round_: Round) -> dict[int, int]:
    """By time across both sessions, for completed runs only. Equal times share a place."""
    floor = round_.floor
    times = {
        team: ms
        for team, run in floor.runs.items()
        if (ms := floor.time_ms(run)) is not None
        and not (team in round_.scripts and round_.scripts[team].zeroed)
    }
    return {team: 1 + sum(other < ms for other in times.values()) for team, ms in times.items()}


def floor_bonus(round_: Round, team: int) -> int:
    """Nothing until every run is over, so the standings tell the second session no times."""
    floor, final = round_.floor, round_.plan.floor_final
    if final is None or team not in floor.runs or not all(map(floor.over, floor.runs.values())):
        return 0
    place = floor_places(round_).get(team)
    return final.bonuses[place - 1] if place and place <= len(final.bonuses) else 0
