"""What a copy says of itself."""

from pathlib import Path

from pydantic import AwareDatetime, BaseModel, ValidationError

from judge.files.versions import refuse_newer

LABEL_FILE = "backup.json"
FORMAT = 1


class Label(BaseModel):
    origin: str
    """The hash of the first event, which tells one event from another."""
    events: int = 0
    head: str | None = None
    """None until the first copy is whole."""
    copied_at: AwareDatetime | None = None


def read_label(folder: Path) -> Label | None:
    try:
        content = (folder / LABEL_FILE).read_bytes()
        refuse_newer(content, FORMAT, str(folder / LABEL_FILE))
        return Label.model_validate_json(content)
    except (FileNotFoundError, NotADirectoryError, ValidationError):
        return None
