"""What a copy says of itself."""

from pathlib import Path

from pydantic import AwareDatetime, BaseModel, ValidationError

LABEL_FILE = "backup.json"


class Label(BaseModel):
    origin: str
    """The hash of the first event, which tells one event from another."""
    events: int = 0
    head: str | None = None
    """None until the first copy is whole."""
    copied_at: AwareDatetime | None = None


def read_label(folder: Path) -> Label | None:
    try:
        return Label.model_validate_json((folder / LABEL_FILE).read_bytes())
    except (FileNotFoundError, NotADirectoryError, ValidationError):
        return None
