"""What each screen is to show, as anyone may know it."""

from display.feed import View
from display.views.bulletin import paced_bulletin
from judge.results.ceremony import Revealed
from judge.state import State


def show_view(state: State, now: int | None = None) -> View:
    show, bulletin = state.show, paced_bulletin(state, now)
    return {
        "cues": [
            {"screen": name, "scene": cue.scene.value, "desks": list(cue.desks), "table": cue.table}
            for name, cue in show.cues.items()
        ],
        "mistakes": show.mistakes,
        "announcement": show.announcement and show.announcement._asdict(),
        "edition": bulletin.edition,
        "frozen": state.frozen is not None,
        "playoff": state.playoff.plan is not None,
        "tables": [
            {"key": key, "title": title, "steps": [_step(it) for it in show.podiums.get(key, ())]}
            for key, title in bulletin.awards.items()
        ],
        "schedule": [
            {
                "id": it.plan.id,
                "name": it.plan.name,
                "starts": it.plan.starts,
                "length_ms": it.length_ms,
                "teams": it.plan.teams,
                "phase": it.phase.value,
            }
            for it in state.rounds.values()
        ],
    }


def _step(step: Revealed) -> View:
    winners = [
        {
            "id": it.entrant,
            "name": it.name,
            "country": it.country,
            "points": None if it.points is None else float(it.points),
            "was": it.was,
        }
        for it in step.winners
    ]
    return {"place": step.place, "at": step.at, "winners": winners}
