"""Opening an event. The log is the record; the files only propose changes to it.

Once the log holds an event, nothing in the folder can keep a server from opening it. While a file
cannot be read, no edit is taken up. An edit that the event refuses holds up no other.
"""

import secrets
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from hall.folder.edits import Edits, Proposal
from hall.folder.event_file import read_event_file
from hall.folder.numbering import in_play
from hall.folder.proofs import PROOF_TIMEOUT_S, Proofs
from hall.folder.puzzles import told_as
from hall.folder.tables.problems import each_of, refuse_any
from hall.folder.tables.roster.cells import Ages
from hall.log.clock import SYSTEM_TIME, TimeSource
from hall.log.ledger import LOG_FILE, Ledger, read_state
from hall.log.store import InUse
from judge.engine.actors import SERVER
from judge.engine.clock import IN_PLAY
from judge.engine.fold import play
from judge.engine.messages import Command
from judge.refusal import Refusal
from judge.setup.lists import NoteFiles
from judge.setup.programme import AlreadyStarted, SetPuzzle
from judge.state import State


class Sifted(NamedTuple):
    commands: list[Command]
    """Those that the event takes, in order."""
    changes: bool
    refused: list[Refusal]
    notices: list[str]
    """The rows left out of changed tables, and what is done to the printed paper and the draw."""


def sift(state: State, edits: Edits) -> Sifted:
    """Try the proposals, and leave the state as it was."""
    taken: list[Proposal] = []
    notices: list[str] = []
    before, playing, draw, seq = dict(state.puzzles), in_play(state), state.playoff.draw, state.seq

    def refused_of(proposals: list[Proposal]) -> list[tuple[Refusal, Proposal]]:
        found = []
        for proposal in proposals:
            try:
                last = state.seq
                play(state, proposal.command, SERVER, state.at)
                if state.seq > last:  # `hall validate` tells the rest, which is about no one row.
                    notices.extend(it for it in proposal.notes if "Line " in it)
                taken.append(proposal)
            except Refusal as refusal:
                found.append((refusal, proposal))
        return found

    with state.journal.transaction(keep=False):
        # One may need another that comes later in the file.
        refused = refused_of([proposal for _, proposal in refused_of(edits.proposals)])
        notices += _reprints(state, before, playing)
        notices += ["The play-off's draw is undone."] * bool(draw and not state.playoff.draw)
        changes = state.seq > seq
    # What follows from a refusal says nothing new, and is proposed again next time.
    first = {
        it.keys[:2] or n: edits.placed(why, it) for n, (why, it) in [*enumerate(refused)][::-1]
    }
    causes = [it for it in reversed(first.values()) if "no longer in" not in it.cause]
    said = {subject: words for it in taken for subject, words in it.said.items()}
    note = NoteFiles(code=1 + secrets.randbelow(2**32 - 1), said=said)
    return Sifted([*(it.command for it in taken), note], changes, causes, notices)


def _reprints(state: State, before: Mapping[int, SetPuzzle], were_playing: set[int]) -> list[str]:
    told = [
        f"{told_as(it)} changed and becomes revision {it.revision}: print its sheets again."
        for number, it in state.puzzles.items()
        if number in before and it.revision != before[number].revision
    ]
    gone = {before[number].genre for number in were_playing - in_play(state)}
    return told + [
        f"{told_as(it)} is a new puzzle: print its sheets. "
        "Those of a puzzle that was taken out will not be marked."
        for number, it in state.puzzles.items()
        if number not in before and it.genre in gone
    ]


def read_edits(folder: Path, state: State) -> Edits:
    # A restart in mid-race must not wait for the proof of some puzzle that was edited.
    racing = any(it.phase in IN_PLAY for it in state.clocks())
    return Edits(folder, state, Proofs(folder, 1 if racing else PROOF_TIMEOUT_S))


def not_taken_up(refusal: Refusal) -> list[str]:
    return [f"The event goes on as logged, and ignores this edit: {it}" for it in each_of(refusal)]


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
        _take_up(ledger)
    except BaseException:
        ledger.close()
        raise
    return ledger


def _take_up(ledger: Ledger) -> None:
    known = bool(ledger.state.code)
    try:
        sifted = sift(ledger.state, read_edits(ledger.folder, ledger.state))
        refuse_any([] if known else sifted.refused)
    except Exception as error:  # Whatever the files hold, the log is enough to go on with.
        if not known:
            raise
        unread = Refusal(f"could not be read: {error!r}", str(ledger.folder))
        ledger.notices += not_taken_up(error if isinstance(error, Refusal) else unread)
        return
    ledger.notices += [line for it in sifted.refused for line in not_taken_up(it)] + sifted.notices
    try:
        ledger.execute_all(sifted.commands, SERVER)
    except Refusal as refusal:
        if not known:
            raise
        ledger.notices.append(f"Commands are refused until this is mended: {refusal}")


def for_printing(folder: Path, tell: Callable[[str], None] = lambda notice: None) -> State:
    """The state to print from. It is refused while an edit that could be taken up is at fault."""
    state = read_state(folder)
    sifted = sift(state, read_edits(folder, state))
    refuse_any([it for it in sifted.refused if not isinstance(it, AlreadyStarted)])
    if state.code and not sifted.changes:
        for line in (line for it in sifted.refused for line in not_taken_up(it)):
            tell(line)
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
