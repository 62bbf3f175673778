"""The director's account of what has happened, with the command that undoes each step."""

from collections.abc import Iterator, Reversible

from display.feed import View
from display.views.questions import command_json
from display.views.race import verdict_word
from judge.championship import deadlines
from judge.championship.fold import decide
from judge.championship.marking import spares
from judge.championship.messages import Command, Event, Record
from judge.championship.organising import outages
from judge.championship.playoff import decisions, draws, hands, heats, lanes, remedies, stopwatch
from judge.championship.results import ceremony, freeze, show
from judge.championship.state import State
from judge.refusal import Refusal
from judge.roles import Actor

SHOWN = 40


def history(state: State, records: Reversible[Record], actor: Actor, now: int) -> Iterator[View]:
    """Newest first. An undo is offered once, and only while the rules would accept it."""
    offered: list[Command] = []
    count = 0
    for record in reversed(records):
        if not (told := _told(state, record.event)):
            continue
        text, undo = told
        if undo is not None and (undo in offered or not _accepted(state, undo, actor, now)):
            undo = None
        offered += [undo] if undo else []
        yield {
            "seq": record.seq,
            "at": record.at,
            "by": record.actor.name,
            "text": text,
            "undo": undo and command_json(undo),
        }
        if (count := count + 1) == SHOWN:
            return


def _accepted(state: State, command: Command, actor: Actor, now: int) -> bool:
    try:
        return bool(decide(state, command, actor, now))
    except Refusal:
        return False


def _told(state: State, event: Event) -> tuple[str, Command | None] | None:
    def sheet(number: int) -> str:
        attempt = state.attempts[number]
        return f"{state.name_of(attempt.competitor)}'s {state.puzzles[attempt.puzzle].title}"

    match event:
        case hands.HandRaised(attempt=number):
            return f"Hand raised on {sheet(number)}", hands.UndoHand(attempt=number)
        case hands.HandUndone(attempt=number):
            return f"The hand on {sheet(number)} was taken back", None
        case hands.TapSettled(attempt=number):
            return f"The late tap on {sheet(number)} was settled", None
        case decisions.SheetDecided(attempt=number, correct=correct):
            text = f"{sheet(number)} was judged {verdict_word(correct)}"
            return text, decisions.UndoDecision(attempt=number)
        case decisions.DecisionUndone(attempt=number):
            return f"The decision on {sheet(number)} was taken back", None
        case decisions.VerdictCorrected(attempt=number, correct=correct):
            text = f"{sheet(number)} was overruled as {verdict_word(correct)}"
            return text, decisions.Overrule(attempt=number, correct=not correct)
        case deadlines.VerdictReleased(attempt=number, correct=correct):
            return f"{sheet(number)} was {'accepted' if correct else 'handed back'}", None
        case deadlines.VerdictOverdue(attempt=number):
            return f"The minute on {sheet(number)} ended with no verdict", None
        case lanes.Withdrew(heat=heat, competitor=who):
            return f"{state.name_of(who)} withdrew", lanes.Reinstate(heat=heat, competitor=who)
        case lanes.Reinstated(competitor=who):
            return f"{state.name_of(who)} was reinstated", None
        case lanes.TimeCredited(heat=heat, competitor=who, credit_ms=credit):
            text = f"{state.name_of(who)}'s credit was set to {credit / 1000:g} s"
            return text, lanes.CreditTime(
                heat=heat, competitor=who, credit_ms=0
            ) if credit else None
        case lanes.TieDecided(order=order):
            return f"A tie was decided: {', then '.join(map(state.name_of, order))}", None
        case spares.SpareGiven(spare=spare, competitor=who):
            text = f"Spare booklet {spare} was given to {state.name_of(who)}"
            return text, spares.TakeBackSpare(spare=spare)
        case spares.SpareTakenBack(spare=spare):
            return f"Spare booklet {spare} was taken back", None
        case remedies.SheetLetStand(attempt=number, penalty_ms=ms):
            cost = f"a penalty of {ms / 1000:g} s" if ms else "no penalty"
            undo = remedies.Remedy(attempt=number, remedy="let_stand") if ms else None
            stands = ms == state.attempts[number].penalty_ms
            return f"{sheet(number)} stands, with {cost}", undo if stands else None
        case remedies.ReserveUsed(puzzle=broken, reserve=reserve):
            return f"{state.puzzles[reserve].title} replaced {state.puzzles[broken].title}", None
        case draws.PlayoffDrawn():
            return "The play-off was drawn", draws.DiscardDraw()
        case draws.DrawDiscarded():
            return "The draw was taken back", None
        case draws.QualifierWithdrew(competitor=who):
            text = f"{state.name_of(who)} withdrew from the play-off"
            return text, draws.ReinstateQualifier(competitor=who)
        case draws.SeedingTieBroken(order=order):
            return f"Seeding was decided: {', then '.join(map(state.name_of, order))}", None
        case stopwatch.StopwatchEntered(hands=entered):
            return f"Stopwatch times were entered: {len(entered)} new or changed", None
        case heats.PuzzlesOpened():
            return "The puzzles were opened to the judges", None
        case heats.HeatStarted(heat=heat):
            return "The heat was started", heats.UndoStart(heat=heat)
        case heats.StartUndone():
            return "The start was taken back", None
        case heats.HeatPaused():
            return "The heat was paused", None
        case heats.HeatResumed():
            return "The heat was resumed", None
        case heats.HeatEnded(heat=heat):
            return "The heat ended", heats.UndoEnd(heat=heat)
        case heats.HeatReopened():
            return "The heat was reopened, and is paused", None
        case freeze.StandingsFrozen():
            return "The standings were frozen", None
        case freeze.StandingsRevealed():
            return "The standings were revealed", None
        case ceremony.PlaceRevealed(table=table, place=place, winners=winners):
            text = f"Place {place} was revealed: {', '.join(it.name for it in winners)}"
            return text, ceremony.HidePlace(table=table, place=place)
        case ceremony.PlaceHidden(place=place):
            return f"Place {place} was hidden again", None
        case show.Announced(text=text):
            return f"Announced: {text}", show.ClearAnnouncement()
        case freeze.TieBreaksSet():
            return "The tie-breaks were changed", None
        case outages.OutageNoticed():
            return "The server came back after time down", None
        case outages.OutageSettled(played_on=played_on):
            return f"The hall {'played on' if played_on else 'paused'} during the time down", None
    return None
