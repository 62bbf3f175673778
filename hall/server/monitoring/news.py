"""The events that the logbook tells of. A solver may walk past the terminal, so this is an
allow-list: nothing of a scan, a judge's decision, a mark or a draw is on it."""

from collections.abc import Iterable, Iterator
from logging import INFO, WARNING

from display.views.race import verdict_word
from judge.championship import deadlines
from judge.championship.marking import finalising
from judge.championship.messages import Event
from judge.championship.organising import access, outages
from judge.championship.playoff import decisions, heats
from judge.championship.results import freeze
from judge.championship.rounds import round_clock as rounds
from judge.championship.state import Grant, State
from judge.playoff.heat import Phase

_OF_HEATS: dict[type[Event], str] = {
    heats.HeatStarted: "was started",
    heats.StartUndone: "had its start taken back",
    heats.HeatPaused: "was paused",
    heats.HeatResumed: "was resumed",
    heats.HeatEnded: "has ended",
    heats.HeatReopened: "was reopened, and is paused",
}
_OF_ROUNDS: dict[type[Event], str] = {
    rounds.RoundStarted: "was started",
    rounds.RoundStartUndone: "had its start taken back",
    rounds.RoundPaused: "was paused",
    rounds.RoundResumed: "was resumed",
    rounds.RoundEnded: "has ended",
    rounds.RoundReopened: "was reopened, and is paused",
    finalising.RoundFinalised: "has its marking finalised",
}
_DEADLINES = deadlines.VerdictReleased, deadlines.VerdictOverdue, heats.HeatEnded, rounds.RoundEnded
_DOWN = "The server was down during {}. The director's page asks whether the hall played on."


def news(state: State, event: Event) -> tuple[int, str] | None:
    """A level and a sentence."""
    if what := _OF_HEATS.get(type(event)):
        return INFO, f'The heat "{state.heats[vars(event)["heat"]].name}" {what}.'
    if what := _OF_ROUNDS.get(type(event)):
        return INFO, f'The round "{state.rounds[vars(event)["round"]].plan.name}" {what}.'
    match event:
        case deadlines.VerdictReleased(attempt=number, correct=correct, lost_ms=lost_ms):
            lost = f" The wait cost {lost_ms / 1000:.1f} s." if lost_ms else ""
            return INFO, f"{_sheet(state, number)} is {verdict_word(correct)}.{lost}"
        case deadlines.VerdictOverdue(attempt=number):
            return WARNING, f"{_sheet(state, number)} is overdue. A judge must decide it."
        case decisions.VerdictCorrected(attempt=number, correct=correct):
            return INFO, f"{_sheet(state, number)} was overruled as {verdict_word(correct)}."
        case freeze.StandingsFrozen():
            return INFO, "The standings were frozen."
        case freeze.StandingsRevealed():
            return INFO, "The standings were revealed."
        case access.AccessGranted(grant=grant):
            return INFO, f"A link was made for the {device(state.grants[grant])}."
        case access.TokenReplaced(grant=grant):
            return INFO, f"The link of the {device(state.grants[grant])} was replaced."
        case access.AccessRevoked(grant=grant):
            return INFO, f"The link of the {device(state.grants[grant])} was stopped."
        case outages.OutageNoticed(heat=heat):
            return WARNING, _DOWN.format(state.heats[heat].name)
        case rounds.RoundOutageNoticed(round=key):
            return WARNING, _DOWN.format(state.rounds[key].plan.name)
    return None


def on_opening(state: State, just_now: Iterable[Event]) -> Iterator[tuple[int, str]]:
    yield INFO, f'Opened "{state.name}". Its log holds {state.seq:,} events.'
    clocks = [(it.name, it.phase, it.outage) for it in state.heats.values()]
    clocks += [(it.plan.name, it.phase, it.outage) for it in state.rounds.values()]
    for name, phase, outage in clocks:
        if outage:
            yield WARNING, _DOWN.format(name)
        elif phase in (Phase.RUNNING, Phase.PAUSED):
            yield INFO, f'"{name}" is still {phase}.'
    for event in just_now:
        if isinstance(event, _DEADLINES) and (told := news(state, event)):
            yield told


def device(grant: Grant) -> str:
    return f'{grant.role} "{grant.label}"'


def _sheet(state: State, number: int) -> str:
    attempt = state.attempts[number]
    place = state.heats[attempt.heat].place_of(attempt.puzzle) + 1
    return f"Puzzle {place} of {state.name_of(attempt.competitor)}"
