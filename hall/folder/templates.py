"""How the organiser's booklets print each puzzle, kept in the event folder for the scanner."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from hall.log.ledger import PICTURES
from hall.log.pictures import Pictures
from judge.files.versions import refuse_newer
from judge.files.writing import write_whole
from judge.puzzles.boards.drawing import Box
from judge.puzzles.reading import Original
from judge.refusal import Refusal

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


def original_of(folder: Path, fingerprint: str) -> Original | None:
    """The booklet's printing of a puzzle, if it was printed in one."""
    path = kept_at(folder, fingerprint)
    if not path.exists():
        return None
    pictures, remedy = Pictures(folder / PICTURES), "run `hall booklet print` again"
    try:
        refuse_newer(content := path.read_bytes(), 1, str(path))
        kept = _Kept.model_validate_json(content)
    except (OSError, ValidationError):
        raise Refusal(f"is damaged; {remedy}", str(path)) from None
    if damage := pictures.damage(kept.picture):
        raise Refusal(f"its picture {damage}; {remedy}", str(path))
    return Original(pictures.get(kept.picture), Box(*kept.box), kept.aspect)
