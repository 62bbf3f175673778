"""Writing files that outlive a power cut: all of the file and its name, or nothing."""

import contextlib
import errno
import os
import sys
import tempfile
from pathlib import Path

_PART = ".part"


def write_whole(path: Path, data: bytes, parts: Path | None = None) -> None:
    """Atomic. The temporary file is beside `path`, or in `parts` on the same disk."""
    path.parent.mkdir(parents=True, exist_ok=True)
    handle, name = tempfile.mkstemp(dir=parts or path.parent, suffix=_PART)
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)
    sync_folder(path.parent)


def clear_parts(folder: Path) -> None:
    """Remove what `write_whole` had begun when its process was killed."""
    for part in folder.glob(f"tmp*{_PART}"):
        with contextlib.suppress(OSError):
            part.unlink()


def sync_folder(folder: Path) -> None:
    """Flush the folder's entries to disk, so that new and renamed files survive a power cut."""
    if sys.platform == "win32":
        return  # Windows cannot open a folder, and NTFS journals its names.
    handle = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(handle)
        if sys.platform == "darwin":  # There a plain fsync stops at the drive's cache.
            import fcntl

            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
    except OSError as error:
        if error.errno not in (errno.EINVAL, errno.ENOTSUP):  # Some network shares cannot sync.
            raise
    finally:
        os.close(handle)
