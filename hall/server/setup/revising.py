"""Taking up the folder's files while the server runs, with or without an edit to them."""

import asyncio
import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from hall.folder.event import consequences
from hall.folder.event_file import EVENT_FILE, EventFile
from hall.folder.plan import read_plan
from hall.folder.proofs import Proofs
from hall.folder.settings_file import SettingsFile
from hall.folder.tables.problems import each_of
from hall.server.guard import Hall
from hall.server.refusals import Refused
from judge.championship.organising.setup import SetUp
from judge.championship.state import State
from judge.files.writing import write_whole
from judge.refusal import Refusal
from judge.roles import SERVER

PROOF_S = 60


async def take_up(hall: Hall, edit: Callable[[str], str] | None = None) -> list[str]:
    """The file is written only once the event is known to take it. Hold `live.preparing`.

    Gives what the organiser should be told.
    """
    live, folder = hall.live, hall.live.ledger.folder
    path = folder / EVENT_FILE
    before, draft, plan = await asyncio.to_thread(_plan, folder, _copy(live.state), edit)
    notices = consequences(live.state, plan)
    if draft is not None:
        if path.read_bytes() != before:
            raise Refusal(f"{EVENT_FILE} was changed by someone else just now; try again")
        write(path, draft.replace("\n", "\r\n" if b"\r\n" in before else "\n").encode())
    try:
        live.execute(plan, SERVER)
    except Refusal:
        if draft is not None:
            write(path, before)
        raise
    hall.keys.solve_ahead()
    return notices


def write(path: Path, content: bytes) -> None:
    try:
        mode = path.stat().st_mode if path.exists() else None
        write_whole(path, content)
        if mode:
            path.chmod(mode)
    except OSError as error:
        raise Refused(507, f"{path.name} cannot be written: {error.strerror}") from None


def told(refusal: Refusal, folder: Path) -> list[str]:
    """Each problem, with files named from the folder."""
    return [str(it).replace(f"{folder}{os.sep}", "") for it in each_of(refusal)]


def _plan(
    folder: Path, state: State, edit: Callable[[str], str] | None
) -> tuple[bytes, str | None, SetUp]:
    file = SettingsFile(folder / EVENT_FILE)
    before = (folder / EVENT_FILE).read_bytes()
    if edit:
        file.read(EventFile)  # An edit counts on the file's shape.
    draft = edit(file.text) if edit else None
    proofs = Proofs(folder, PROOF_S, provers=1)  # The other cores are for scans.
    return before, draft, read_plan(folder, state, proofs, draft=draft)


def _copy(state: State) -> State:
    """The lists that a plan is read against, which the loop may change meanwhile."""
    return replace(
        state,
        competitors=dict(state.competitors),
        teams=dict(state.teams),
        listed=dict(state.listed),
        puzzles=dict(state.puzzles),
        rounds=dict(state.rounds),
        heats=dict(state.heats),
    )
