"""Each need, with its purpose, its check and its remedy."""

import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from hall.cli.doctor import installation, machine

_REINSTALL = "Install Puzzle Hall again, into a new virtual environment or with pipx or uv."


class Need(NamedTuple):
    name: str
    needed: bool
    purpose: str
    check: Callable[[Path], str]
    remedy: str | dict[str, str]
    """One for all systems, or one for each."""


class Finding(NamedTuple):
    name: str
    ok: bool
    needed: bool
    purpose: str
    found: str
    remedy: str


def examine(folder: Path, platform: str = sys.platform) -> Iterator[Finding]:
    """`folder` is where the event is or will be."""
    system = {"win32": "Windows", "darwin": "macOS"}.get(platform, "Linux")
    for need in NEEDS:
        try:
            ok, found, remedy = True, need.check(folder), ""
        except Exception as error:  # A damaged library may raise anything.
            ok, found = False, " ".join(str(error).split())[:300] or type(error).__name__
            remedy = need.remedy if isinstance(need.remedy, str) else need.remedy[system]
        yield Finding(need.name, ok, need.needed, need.purpose, found, remedy)


NEEDS = (
    Need("Libraries", True, "everything", installation.libraries, _REINSTALL),
    Need(
        "OpenCV",
        True,
        "reading scans",
        installation.opencv,
        "pip uninstall every opencv package, then: pip install opencv-python-headless",
    ),
    Need(
        "SQLite",
        True,
        "the event's log",
        installation.sqlite,
        "Use a Python from python.org or from uv.",
    ),
    Need("Model", True, "reading handwriting", installation.model, _REINSTALL),
    Need("Fonts", True, "printing", installation.fonts, _REINSTALL),
    Need("Bundled files", True, "screens and new events", installation.bundled, _REINSTALL),
    Need(
        "Folder",
        True,
        "keeping the event",
        machine.writable,
        "Make room, or choose another folder.",
    ),
    Need("Free disk", False, "the scans of a large event", machine.disk, "Free 5 GB or more."),
    Need(
        "Network",
        False,
        "phones and other screens",
        machine.network,
        "Join the hall's Wi-Fi, or plug into its router. It needs no internet.",
    ),
    Need(
        "Open files",
        False,
        "thousands of spectators",
        machine.open_files,
        {
            "Linux": "Put `* hard nofile 32768` in /etc/security/limits.conf, and log in again.",
            "macOS": "sudo launchctl limit maxfiles 32768 32768, then open a new terminal.",
        },
    ),
    Need(
        "Tesseract",
        False,
        "reading the printed clues of your own PDFs",
        installation.tesseract,
        {
            "Linux": "sudo apt install tesseract-ocr (Fedora: sudo dnf install tesseract)",
            "macOS": "brew install tesseract",
            "Windows": "winget install UB-Mannheim.TesseractOCR",
        },
    ),
    Need(
        "NATS client",
        False,
        "workers and relays on other machines",
        installation.nats_client,
        "Install Puzzle Hall again with its extra: [nats] after the wheel's or folder's name.",
    ),
    Need(
        "NATS server",
        False,
        "workers and relays; one machine runs it",
        installation.nats_server,
        {
            "Linux": "sudo apt install nats-server",
            "macOS": "brew install nats-server",
            "Windows": "Put nats-server.exe from https://nats.io/download on the PATH.",
        },
    ),
)
