"""Which puzzles are in the organiser's own booklets, and so get no sheets of ours."""

from contextlib import suppress
from pathlib import Path

from hall.folder.puzzles import portable
from hall.folder.settings_file import SettingsFile
from hall.folder.templates import BOOKLETS, kept_at
from judge.refusal import Refusal
from judge.setup.pieces import OwnBooklet
from judge.state import State

PLACES = "places.toml"


def found_in_booklets(state: State) -> dict[int, OwnBooklet]:
    """The puzzles that have no file of their own."""
    return {it.puzzle: own for own in state.booklets.values() for it in own.pieces}


def in_own_booklets(folder: Path, state: State) -> dict[int, str]:
    """Of puzzles with files, each one's booklet. The name is empty if it was printed from one that
    no longer lists it.
    """
    found = found_in_booklets(state)
    homes: dict[str, str] = {}
    for path in sorted((folder / BOOKLETS).glob(f"*/{PLACES}")):
        with suppress(Refusal):  # `hall booklet` tells of it. Other printing must go on.
            if isinstance(grids := SettingsFile(path).data.get("grids"), dict):
                homes |= dict.fromkeys(map(portable, grids), path.parent.name)
    return {
        number: homes.get(it.file, "")
        for number, it in state.puzzles.items()
        if number not in found and (it.file in homes or kept_at(folder, it.fingerprint).exists())
    }
