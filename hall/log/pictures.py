"""Pictures, stored under the SHA-256 of their content."""

import hashlib
import os
import re
import tempfile
from pathlib import Path

from judge.refusal import Refusal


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
            if self.damage(digest):
                write_whole(path, data)
            for folder in (path.parent, self.root, self.root.parent):
                _sync_folder(folder)
        except OSError as error:
            raise Refusal(f"the picture was not stored: {error.strerror or error}") from None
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


def write_whole(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    handle, name = tempfile.mkstemp(dir=path.parent, suffix=".part")
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)


def _sync_folder(folder: Path) -> None:
    if os.name == "nt":
        return  # Windows cannot open a folder, and NTFS journals its names.
    handle = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)
