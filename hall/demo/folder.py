"""The demo's event folder, marked so that simulated people never play in a real event."""

import json
from pathlib import Path

from hall.bundled import CONFIG
from hall.demo.script import Script
from hall.folder.event_file import EVENT_FILE
from hall.folder.new import copy_event, create
from hall.log.ledger import LOG_FILE
from judge.files.text import read_text
from judge.refusal import Refusal

MARK_FILE = "demo.json"
FORMAT = 1
DEFAULT_SEED = 2018
PLAY_OFF, SWISS, CHAMPIONSHIP = DEMOS = "gp-2018", "gp-swiss", "wpc-2014"


def prepare_folder(folder: Path, seed: int | None = None, preset: str | None = None) -> Script:
    """Make the folder, or finish making it, or find the demo that is under way in it."""
    mark = folder / MARK_FILE
    if folder.exists() and not folder.is_dir():
        raise Refusal("is a file, not a folder", str(folder))
    if not mark.exists():
        if (folder / EVENT_FILE).exists() or (folder / LOG_FILE).exists():
            raise Refusal("holds an event that is not a demo; choose another folder", str(folder))
        folder.mkdir(parents=True, exist_ok=True)
        part = mark.with_suffix(".part")
        chosen = DEFAULT_SEED if seed is None else seed
        content = {"format": FORMAT, "seed": chosen, "preset": preset or PLAY_OFF}
        part.write_text(json.dumps(content), encoding="utf-8")
        part.replace(mark)
    kept, playing = _read_mark(mark)
    if seed not in (None, kept):
        raise Refusal(f"holds a demo with seed {kept}; choose another folder", str(folder))
    if preset not in (None, playing):
        raise Refusal(f"holds a demo of {playing}; choose another folder", str(folder))
    if not (folder / EVENT_FILE).exists():
        if playing != CHAMPIONSHIP:
            create(folder, playing)
        else:
            copy_event(CONFIG / "demos" / playing, folder)
    return Script(kept)


def _read_mark(mark: Path) -> tuple[int, str]:
    try:
        content = json.loads(read_text(mark, 500))
    except ValueError:
        content = None
    match content:
        case {"format": version, "seed": int(seed), "preset": str(preset)}:
            if version == FORMAT and preset in DEMOS:
                return seed, preset
    raise Refusal("is damaged, or from a later version; choose another folder", str(mark))
