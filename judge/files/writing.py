"""Writing files that outlive a power cut: all of the file and its name, or nothing."""

import contextlib
import errno
import os
import secrets
import sys
from pathlib import Path

_PART = ".part"


def write_whole(path: Path, data: bytes, parts: Path | None = None, mode: int = 0o600) -> None:
    """Atomic. The temporary file is beside `path`, or in `parts` on the same disk."""
    path.parent.mkdir(parents=True, exist_ok=True)
    part = (parts or path.parent) / f"tmp{secrets.token_hex(8)}{_PART}"
    try:
        with open(part, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        part.replace(path)
    finally:
        part.unlink(missing_ok=True)
    sync_folder(path.parent)


def replace_whole(path: Path, data: bytes) -> None:
    """A file that the user named. If writing fails, what was there is kept."""
    if path.exists() and not path.is_file():  # Such as a pipe to a printer.
        path.write_bytes(data)
    else:
        mode = path.stat().st_mode & 0o777 if path.exists() else 0o666
        write_whole(path.resolve(), data, mode=mode)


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
