"""Checks of the disk, the network and the system's limits."""

import shutil
import sys
import tempfile
from pathlib import Path


class Lacking(Exception):
    """Says what a check found instead of what it wanted."""


_ROOMY_BYTES = 5_000_000_000
_ROOMY_FILES = 10_000


def _nearest(folder: Path) -> Path:
    folder = folder.resolve()
    return next(it for it in (folder, *folder.parents) if it.is_dir())


def writable(folder: Path) -> str:
    from hall.server.consoles.director import LEAST_FREE_BYTES

    folder = _nearest(folder)
    try:
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise Lacking(f"{folder} cannot be written: {error.strerror}") from None
    if (free := shutil.disk_usage(folder).free) < LEAST_FREE_BYTES:
        raise Lacking(f"{folder} has only {free / 1e6:,.0f} MB free")
    return f"{folder} can be written"


def disk(folder: Path) -> str:
    from hall.server.consoles.director import SHEET_BYTES

    free = shutil.disk_usage(_nearest(folder)).free
    found = f"{free / 1e9:,.1f} GB, for about {free // SHEET_BYTES:,} photos"
    if free < _ROOMY_BYTES:
        raise Lacking(found)
    return found


def network(_: Path) -> str:
    from hall.server.access.address import own_addresses

    if (addresses := own_addresses()) == ["127.0.0.1"]:
        raise Lacking("this machine is on no network")
    return ", ".join(addresses)


def open_files(_: Path) -> str:
    """The server raises its own limit as far as the hard one."""
    if sys.platform != "win32":
        import resource

        if (hard := resource.getrlimit(resource.RLIMIT_NOFILE)[1]) != resource.RLIM_INFINITY:
            if hard < _ROOMY_FILES:
                raise Lacking(f"at most {hard:,}")
            return f"up to {hard:,}"
    return "no fixed limit"
