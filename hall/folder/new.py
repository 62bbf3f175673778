"""Making an event folder from a preset."""

import re
import shutil
from pathlib import Path

from hall.bundled import CONFIG, example_path
from hall.folder.event_file import EVENT_FILE, read_event_file
from judge.refusal import Refusal

PRESETS = CONFIG / "presets"
_LITTER = {".DS_Store", "Thumbs.db", "desktop.ini"}
"""What a file manager leaves in a folder that looks empty."""


def presets() -> list[str]:
    return sorted(path.parent.name for path in PRESETS.glob(f"*/{EVENT_FILE}"))


def create(folder: Path, preset: str = "gp-2018") -> None:
    """Copy a preset, with the bundled example for each puzzle. Nothing is ever overwritten."""
    if preset not in presets():
        raise Refusal(f"there is no preset {preset!r}; there is {', '.join(presets())}")
    copy_event(PRESETS / preset, folder)


def start_if_empty(folder: Path) -> bool:
    """Make a blank event where there is nothing yet, and say whether that was so."""
    if folder.is_file() or any(it.name not in _LITTER for it in folder.glob("*")):
        return False
    try:
        create(folder, "blank")
    except OSError as error:
        raise Refusal(f"cannot be written: {error.strerror}", str(folder)) from None
    return True


def copy_event(bundled: Path, folder: Path) -> None:
    event, _ = read_event_file(bundled)
    files = {name: bundled / name for name in (event.roster, event.teams) if name}
    names = [entry.source for _, entries in event.puzzle_lists() for entry in entries]
    names += [it.example for each in event.rounds.values() for it in each.puzzles if it.example]
    files |= {name: example_path(re.sub(r"^\d+-", "", Path(name).stem)) for name in names}
    files[EVENT_FILE] = bundled / EVENT_FILE  # Last, since it marks a finished folder.

    if folder.exists() and not folder.is_dir():
        raise Refusal("is a file, not a folder", str(folder))
    if (folder / EVENT_FILE).exists():
        raise Refusal("already holds an event; choose another folder", str(folder))
    for name, source in files.items():
        if (folder / name).exists() and (folder / name).read_bytes() != source.read_bytes():
            raise Refusal(f"already has a {name}; choose another folder", str(folder))
    for name, source in files.items():
        target = folder / name
        target.parent.mkdir(parents=True, exist_ok=True)
        part = target.with_name(f"{target.name}.part")
        shutil.copyfile(source, part)
        part.replace(target)
