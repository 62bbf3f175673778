"""Pictures, stored under the SHA-256 of their content."""

import hashlib
import re
from pathlib import Path

from judge.files.writing import sync_folder
from judge.files.writing import write_whole as write_whole
from judge.refusal import Refusal

NOT_STORED = "the picture was not stored"


class Pictures:
    """Safe to use from several threads and processes."""

    def __init__(self, root: Path) -> None:
        self.root = root

    def path(self, digest: str) -> Path:
        if not re.fullmatch(r"[0-9a-f]{64}", digest):
            raise Refusal("that is not the name of a picture")
        return self.root / digest[:2] / digest

    def put(self, data: bytes) -> str:
        """Store a picture so that it outlives a power cut, and give its hash."""
        digest = hashlib.sha256(data).hexdigest()
        path = self.path(digest)
        try:
            self.root.mkdir(exist_ok=True)  # But not the event's folder, if that was moved.
            if self.damage(digest):
                write_whole(path, data, parts=self.root)
            else:  # Whoever stored it may have been killed before this.
                sync_folder(path.parent)
            sync_folder(self.root)
            sync_folder(self.root.parent)
        except OSError as error:
            raise Refusal(f"{NOT_STORED}: {error.strerror or error}") from None
        return digest

    def get(self, digest: str) -> bytes:
        try:
            return self.path(digest).read_bytes()
        except OSError:
            raise Refusal(f"picture {digest[:12]} is missing") from None

    def damage(self, digest: str) -> str | None:
        """What is wrong with a stored picture, if anything."""
        try:
            with self.path(digest).open("rb") as file:
                found = hashlib.file_digest(file, "sha256").hexdigest()
        except OSError:
            return "is missing"
        return None if found == digest else "is damaged"
