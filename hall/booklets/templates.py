"""How the organiser's booklets print each puzzle, kept in the event folder for the scanner."""

from dataclasses import replace
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from hall.log.ledger import PICTURES
from hall.log.pictures import Pictures, write_whole
from judge.boards.drawing import Box
from judge.championship.state import State
from judge.formats import parse
from judge.reading import Original, Template
from judge.refusal import Refusal
from judge.stored_format import refuse_newer

BOOKLETS = "booklets"
PRINTED = Path(BOOKLETS, "printed")


class _Kept(BaseModel):
    format: Literal[1]
    picture: str
    box: tuple[float, float, float, float]
    aspect: float


def kept_at(folder: Path, fingerprint: str) -> Path:
    return folder / PRINTED / f"{fingerprint}.json"


def keep_original(folder: Path, fingerprint: str, original: Original) -> None:
    picture = Pictures(folder / PICTURES).put(original.png)
    kept = _Kept(format=1, picture=picture, box=original.box, aspect=original.aspect)
    write_whole(kept_at(folder, fingerprint), kept.model_dump_json().encode())


def with_original(folder: Path, template: Template) -> Template:
    """The template, with the booklet's printing if the puzzle was printed in one."""
    path = kept_at(folder, template.fingerprint)
    if not path.exists():
        return template
    pictures, remedy = Pictures(folder / PICTURES), "run `hall booklet print` again"
    try:
        refuse_newer(content := path.read_bytes(), 1, str(path))
        kept = _Kept.model_validate_json(content)
    except (OSError, ValidationError):
        raise Refusal(f"is damaged; {remedy}", str(path)) from None
    if damage := pictures.damage(kept.picture):
        raise Refusal(f"its picture {damage}; {remedy}", str(path))
    original = Original(pictures.get(kept.picture), Box(*kept.box), kept.aspect)
    return replace(template, original=original)


def event_templates(folder: Path, state: State) -> dict[int, Template]:
    return {
        number: with_original(folder, parse(it.text, it.file).puzzle.template())
        for number, it in state.puzzles.items()
    }
