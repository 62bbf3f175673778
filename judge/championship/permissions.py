"""Which role may give which command. An actor with desks is also limited to those desks."""

from collections.abc import Iterator

from judge.championship.marking import corrections, finalising, marks, papers, queries, spares
from judge.championship.messages import Command
from judge.championship.organising import access, outages, people, setup
from judge.championship.playoff import (
    decisions,
    draws,
    hands,
    heats,
    lanes,
    remedies,
    scans,
    stopwatch,
)
from judge.championship.results import ceremony, freeze, show
from judge.championship.rounds import conduct, declarations, floor_draw, floor_runs, round_clock
from judge.championship.state import State
from judge.refusal import Refusal
from judge.roles import Actor, Role

_DIRECTOR = frozenset({Role.DIRECTOR})
_SERVER = frozenset({Role.SERVER})

MAY: dict[type[Command], frozenset[Role]] = {
    hands.RaiseHand: _DIRECTOR | {Role.PROCTOR},
    hands.UndoHand: _DIRECTOR | {Role.PROCTOR},
    lanes.IssueCopy: _DIRECTOR | {Role.PROCTOR},
    scans.SubmitScan: _DIRECTOR | {Role.PROCTOR, Role.STATION},
    decisions.DecideSheet: _DIRECTOR | {Role.JUDGE},
    decisions.UndoDecision: _DIRECTOR | {Role.JUDGE},
    decisions.Overrule: _DIRECTOR,
    hands.SettleTap: _DIRECTOR,
    heats.OpenPuzzles: _DIRECTOR,
    heats.StartHeat: _DIRECTOR,
    heats.UndoStart: _DIRECTOR,
    heats.PauseHeat: _DIRECTOR,
    heats.ResumeHeat: _DIRECTOR,
    heats.EndHeat: _DIRECTOR,
    heats.UndoEnd: _DIRECTOR,
    lanes.Withdraw: _DIRECTOR,
    lanes.Reinstate: _DIRECTOR,
    lanes.CreditTime: _DIRECTOR,
    lanes.DecideTie: _DIRECTOR,
    stopwatch.EnterStopwatch: _DIRECTOR,
    remedies.Remedy: _DIRECTOR,
    remedies.UseReserve: _DIRECTOR,
    draws.DrawPlayoff: _DIRECTOR,
    draws.DiscardDraw: _DIRECTOR,
    draws.WithdrawQualifier: _DIRECTOR,
    draws.ReinstateQualifier: _DIRECTOR,
    draws.BreakSeedingTie: _DIRECTOR,
    spares.GiveSpare: _DIRECTOR,
    spares.TakeBackSpare: _DIRECTOR,
    outages.SettleOutage: _DIRECTOR,
    queries.ReturnBooklets: _DIRECTOR | {Role.JUDGE},
    queries.UndoReturn: _DIRECTOR,
    queries.RaiseQuery: _DIRECTOR | {Role.JUDGE, Role.CAPTAIN},
    queries.AppealQuery: _DIRECTOR | {Role.JUDGE, Role.CAPTAIN},
    queries.WithdrawQuery: _DIRECTOR | {Role.CAPTAIN},
    queries.AnswerQuery: _DIRECTOR | {Role.JUDGE},
    queries.DecideQuery: _DIRECTOR,
    corrections.CorrectPuzzle: _DIRECTOR,
    corrections.UndoCorrection: _DIRECTOR,
    freeze.FreezeStandings: _DIRECTOR,
    freeze.RevealStandings: _DIRECTOR,
    freeze.SetTieBreaks: _DIRECTOR,
    show.CueScene: _DIRECTOR,
    show.ShowMistakes: _DIRECTOR,
    show.Announce: _DIRECTOR,
    show.ClearAnnouncement: _DIRECTOR,
    ceremony.RevealPlace: _DIRECTOR,
    ceremony.HidePlace: _DIRECTOR,
    access.GrantAccess: _DIRECTOR | _SERVER,
    access.ReplaceToken: _DIRECTOR | _SERVER,
    access.RevokeAccess: _DIRECTOR | _SERVER,
    people.ChangePeople: _DIRECTOR | _SERVER,
    marks.EnterMarks: _DIRECTOR | {Role.JUDGE},
    marks.DecideMark: _DIRECTOR | {Role.JUDGE},
    marks.UndoMark: _DIRECTOR | {Role.JUDGE},
    papers.IdentifyPaper: _DIRECTOR | {Role.JUDGE},
    papers.SetPaperAside: _DIRECTOR | {Role.JUDGE},
    marks.SettleMinor: _DIRECTOR,
    finalising.FinaliseRound: _DIRECTOR,
    finalising.ReopenMarking: _DIRECTOR,
    papers.FilePage: _SERVER,
    papers.PutPageBeside: _SERVER,
    round_clock.StartRound: _DIRECTOR,
    round_clock.UndoRoundStart: _DIRECTOR,
    round_clock.PauseRound: _DIRECTOR,
    round_clock.ResumeRound: _DIRECTOR,
    round_clock.SetExtraTime: _DIRECTOR,
    round_clock.EndRound: _DIRECTOR,
    round_clock.ReopenRound: _DIRECTOR,
    round_clock.SettleRoundOutage: _DIRECTOR,
    declarations.DeclareFinished: _DIRECTOR | {Role.PROCTOR},
    declarations.HandInPhase: _DIRECTOR | {Role.PROCTOR},
    declarations.UndoHandIn: _DIRECTOR | {Role.PROCTOR},
    declarations.UndoFinish: _DIRECTOR | {Role.PROCTOR, Role.JUDGE},
    declarations.EnterFinishTime: _DIRECTOR | {Role.JUDGE},
    declarations.SettleFinishTime: _DIRECTOR | {Role.JUDGE},
    conduct.NoteConduct: _DIRECTOR | {Role.PROCTOR, Role.JUDGE},
    conduct.UndoNote: _DIRECTOR | {Role.PROCTOR, Role.JUDGE},
    conduct.Disqualify: _DIRECTOR,
    conduct.UndoDisqualification: _DIRECTOR,
    floor_draw.DrawFloorFinal: _DIRECTOR,
    floor_runs.StartFloorSession: _DIRECTOR,
    floor_runs.UndoFloorSession: _DIRECTOR,
    floor_runs.EndFloorSession: _DIRECTOR,
    floor_runs.TimeFloorRun: _DIRECTOR,
    floor_runs.JudgeFloorStep: _DIRECTOR | {Role.JUDGE},
    floor_runs.UndoFloorStep: _DIRECTOR | {Role.JUDGE},
    setup.SetUp: _SERVER,
    scans.MarkScan: _SERVER,
    outages.AnchorClock: _SERVER,
}


class Forbidden(Refusal):
    """A command that this actor may not give, whatever the state."""


def check_role(command: type[Command], role: Role) -> None:
    if role not in MAY.get(command, ()):
        raise Forbidden(f"the {role} role may not {command.kind.replace('_', ' ')}")


def authorise(state: State, command: Command, actor: Actor) -> None:
    check_role(type(command), actor.role)
    if actor.grant in state.grants and state.grants[actor.grant].revoked:
        raise Forbidden("this access was revoked")
    desk = command.desk(state)
    if desk is not None and not actor.covers(desk):
        raise Forbidden(f"desk {desk} is not one of yours")
    if actor.desks and isinstance(command, queries.ReturnBooklets):
        raise Forbidden("that concerns every desk, and this link is for only some")
    for entrant in _booklets(state, command):
        if not covers_entrant(state, actor, entrant):
            raise Forbidden(f"{state.name_of(entrant)} is not at one of your desks")


def covers_entrant(state: State, actor: Actor, entrant: int) -> bool:
    """Someone with no desk is only for staff who cover them all."""
    known = state.competitors.get(entrant) or state.teams.get(entrant)
    return actor.covers(known.desk or 0 if known else 0)


def _booklets(state: State, command: Command) -> Iterator[int]:
    """Whose booklets a marking command changes. A page that is nobody's is any judge's to place."""
    if isinstance(command, papers.IdentifyPaper | papers.SetPaperAside):
        scan = state.scans.get(command.paper)
        if scan and scan.entrant:
            yield scan.entrant
    marking = marks.EnterMarks | marks.DecideMark | marks.UndoMark | papers.IdentifyPaper
    if isinstance(command, marking):
        yield command.entrant
