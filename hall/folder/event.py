"""Opening an event. The log is the record; the files only propose changes to it.

Until a round or heat starts, edited files are taken up whenever the event is opened, and broken
ones are refused. From then on, files that are broken or would change what has started are ignored
with a notice, so that nothing in the folder can keep a server from coming back.
"""

from collections.abc import Callable
from pathlib import Path

from hall.folder.event_file import read_event_file
from hall.folder.numbering import left_out
from hall.folder.plan import read_plan
from hall.folder.proofs import PROOF_TIMEOUT_S, Proofs
from hall.folder.puzzles import told_as
from hall.folder.tables.roster.cells import Ages
from hall.log.clock import SYSTEM_TIME, TimeSource
from hall.log.ledger import LOG_FILE, Ledger, read_state
from hall.log.store import InUse
from judge.championship.fold import decide
from judge.championship.messages import Event
from judge.championship.organising.setup import PuzzleSet, SetUp
from judge.championship.playoff.planning import PlayoffSet
from judge.championship.state import State
from judge.refusal import Refusal
from judge.roles import SERVER


def open_event(
    folder: Path,
    *,
    speed: float = 1,
    count_down_time: bool = True,
    source: TimeSource = SYSTEM_TIME,
) -> Ledger:
    """Become the event's one writer, with the log brought up to date from the files."""
    if not (folder / LOG_FILE).exists():
        read_event_file(folder)  # Leave nothing behind in a folder that is not an event's.
    ledger = Ledger(folder, speed=speed, count_down_time=count_down_time, source=source)
    try:
        if plan := _usable_plan(folder, ledger.state, ledger.notices.append):
            edits = changes(ledger.state, plan)
            ledger.notices += consequences(ledger.state, plan)
            try:
                ledger.execute(plan, SERVER)
            except Refusal as refusal:
                if edits or not refusal.source:
                    raise
                ledger.notices.append(f"Commands are refused until this is mended: {refusal}")
    except BaseException:
        ledger.close()
        raise
    return ledger


def for_printing(folder: Path, tell: Callable[[str], None] = lambda notice: None) -> State:
    """The state to print from: its puzzles are proved unique, and their revisions are logged."""
    state = read_state(folder)
    if state.code:
        plan = _usable_plan(folder, state, tell)
        if plan is None or not changes(state, plan):
            return state
    try:
        with open_event(folder) as ledger:
            for notice in ledger.notices:
                tell(notice)
            return ledger.state
    except InUse:
        cause = (
            "was edited after its server started; restart the server, "
            "or press Read the files again on its Setup page, then print"
        )
        raise Refusal(cause, str(folder)) from None


def event_ages(folder: Path) -> Ages:
    return read_event_file(folder)[0].ages.limits


def changes(state: State, plan: SetUp) -> list[Event]:
    """What taking up a plan would log. It is refused if it would change a started heat."""
    return decide(state, plan, SERVER, state.at)


def consequences(state: State, plan: SetUp) -> list[str]:
    """What taking up a plan does to the paper that is printed, and to the draw."""
    events = changes(state, plan)
    told = [
        f"{told_as(new)} changed and becomes revision {new.revision}: print its sheets again."
        for new in (it.puzzle for it in events if isinstance(it, PuzzleSet))
        if new.number in state.puzzles and new.revision != state.puzzles[new.number].revision
    ]
    gone = {it.genre for it in left_out(state, {it.number for it in plan.puzzles})}
    told += [
        f"{told_as(it)} is a new puzzle: print its sheets. "
        "Those of a puzzle that was taken out will not be marked."
        for it in plan.puzzles
        if it.number not in state.puzzles and it.genre in gone
    ]
    if state.playoff.draw and any(
        isinstance(it, PlayoffSet) and it.undoes_the_draw(state) for it in events
    ):
        told.append("The play-off's draw is undone.")
    return told


def _usable_plan(folder: Path, state: State, tell: Callable[[str], None]) -> SetUp | None:
    clocks = [(it.started_at, it.ended_at) for it in state.heats.values()]
    clocks += [(it.started_at, it.ended_at) for it in state.rounds.values()]
    started = any(start is not None for start, _ in clocks)
    started |= any(it.scripts for it in state.rounds.values())
    racing = any(start is not None and end is None for start, end in clocks)
    try:
        # A restart in mid-race must not wait for the proof of some puzzle that was edited.
        plan = read_plan(folder, state, Proofs(folder, 1 if racing else PROOF_TIMEOUT_S))
        changes(state, plan)
    except Refusal as refusal:
        if not started:
            raise
        tell(f"The event goes on as logged, and edits to its files are ignored: {refusal}")
        return None
    return plan
