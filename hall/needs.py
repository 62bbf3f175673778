"""What the product needs of this machine, and how to get what is missing. Nothing is sent.

Each check imports for itself, so that one broken library does not hide the other findings.
"""

import importlib
import re
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

_REINSTALL = "Install Puzzle Hall again, into a new virtual environment or with pipx or uv."
_COMPILED = (
    "aiohttp",
    "clingo",
    "cryptography.x509",
    "cv2",
    "numpy",
    "pi_heif",
    "PIL.Image",
    "psutil",
    "pydantic_core",
    "pypdfium2",
    "uharfbuzz",
    "zxingcpp",
)
_OPENCVS = [f"opencv{more}-python{less}" for more in ("", "-contrib") for less in ("-headless", "")]
_LEAST_SQLITE = (3, 24)
"""sqlite-utils writes upserts, which came with this version."""
_ROOMY_BYTES = 5_000_000_000
_ROOMY_FILES = 10_000


class Lacking(Exception):
    """Says what a check found instead of what it wanted."""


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


def _version(distribution: str) -> str | None:
    try:
        return metadata.version(distribution)
    except metadata.PackageNotFoundError:
        return None


def _libraries(_: Path) -> str:
    declared = (it for it in metadata.requires("puzzle-hall") or () if "extra ==" not in it)
    names = [re.split(r"[^\w.-]", it)[0] for it in declared]
    if absent := [name for name in names if not _version(name)]:
        raise Lacking(f"not installed: {', '.join(absent)}")
    for module in _COMPILED:
        try:
            importlib.import_module(module)
        except (ImportError, OSError) as error:
            raise Lacking(f"{module} does not load: {error}") from None
    return f"all {len(names)}, on Python {sys.version.split()[0]}"


def _opencv(_: Path) -> str:
    found = [f"{name} {version}" for name in _OPENCVS if (version := _version(name))]
    if len(found) != 1:
        raise Lacking(f"{' and '.join(found)} overwrite each other" if found else "not installed")
    return found[0]


def _sqlite(_: Path) -> str:
    import sqlite3

    if sqlite3.sqlite_version_info < _LEAST_SQLITE:
        raise Lacking(f"{sqlite3.sqlite_version} is older than 3.{_LEAST_SQLITE[1]}")
    return sqlite3.sqlite_version


def _model(_: Path) -> str:
    import numpy as np

    from scanner.handwriting.network import SIZE, look

    look([np.zeros((SIZE, SIZE), np.float32)])
    return "loads and runs"


def _fonts(_: Path) -> str:
    from importlib.resources import files

    import uharfbuzz as hb

    for package, name in (
        ("manimgx_fonts", "NotoSans[wght].ttf"),
        ("manimgx_fonts_cjk", "NotoSansCJK-VF.otf.ttc"),
    ):
        if not hb.Face((files(package) / name).read_bytes()).glyph_count:
            raise Lacking(f"{name} is damaged")
    return "Noto Sans, with Chinese, Japanese and Korean"


def _bundled(_: Path) -> str:
    from importlib.resources import files

    from hall.bundled import example_path
    from hall.folder.new import presets
    from judge.genres import genre_ids

    if not any(it.name.endswith(".html") for it in (files("display") / "pages").iterdir()):
        raise Lacking("no pages")
    if not presets():
        raise Lacking("no presets")
    if absent := [it for it in genre_ids() if not example_path(it).is_file()]:
        raise Lacking(f"no example of {', '.join(absent)}")
    return f"pages, {len(presets())} presets and {len(genre_ids())} examples"


def _nearest(folder: Path) -> Path:
    folder = folder.resolve()
    return next(it for it in (folder, *folder.parents) if it.is_dir())


def _folder(folder: Path) -> str:
    from hall.server.setup.checks import LEAST_FREE_BYTES

    folder = _nearest(folder)
    try:
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise Lacking(f"{folder} cannot be written: {error.strerror}") from None
    if (free := shutil.disk_usage(folder).free) < LEAST_FREE_BYTES:
        raise Lacking(f"{folder} has only {free / 1e6:,.0f} MB free")
    return f"{folder} can be written"


def _disk(folder: Path) -> str:
    from hall.server.setup.checks import SHEET_BYTES

    free = shutil.disk_usage(_nearest(folder)).free
    found = f"{free / 1e9:,.1f} GB, for about {free // SHEET_BYTES:,} photos"
    if free < _ROOMY_BYTES:
        raise Lacking(found)
    return found


def _network(_: Path) -> str:
    from hall.access.address import own_addresses

    if (addresses := own_addresses()) == ["127.0.0.1"]:
        raise Lacking("this machine is on no network")
    return ", ".join(addresses)


def _open_files(_: Path) -> str:
    """The server raises its own limit as far as the hard one."""
    if sys.platform != "win32":
        import resource

        if (hard := resource.getrlimit(resource.RLIMIT_NOFILE)[1]) != resource.RLIM_INFINITY:
            if hard < _ROOMY_FILES:
                raise Lacking(f"at most {hard:,}")
            return f"up to {hard:,}"
    return "no fixed limit"


def _tesseract(_: Path) -> str:
    from scanner.reading.printed_clues import has_tesseract

    if not has_tesseract():
        raise Lacking("not installed")
    return "installed"


def _nats_client(_: Path) -> str:
    if not (version := _version("nats-py")):
        raise Lacking("not installed")
    return f"nats-py {version}"


def _nats_server(_: Path) -> str:
    if not (path := shutil.which("nats-server") or shutil.which("nats-server", path="/usr/sbin")):
        raise Lacking("not installed")
    return path


NEEDS = (
    Need("Libraries", True, "everything", _libraries, _REINSTALL),
    Need(
        "OpenCV",
        True,
        "reading scans",
        _opencv,
        "pip uninstall every opencv package, then: pip install opencv-python-headless",
    ),
    Need("SQLite", True, "the event's log", _sqlite, "Use a Python from python.org or from uv."),
    Need("Model", True, "reading handwriting", _model, _REINSTALL),
    Need("Fonts", True, "printing", _fonts, _REINSTALL),
    Need("Bundled files", True, "screens and new events", _bundled, _REINSTALL),
    Need("Folder", True, "keeping the event", _folder, "Make room, or choose another folder."),
    Need("Free disk", False, "the scans of a large event", _disk, "Free 5 GB or more."),
    Need(
        "Network",
        False,
        "phones and other screens",
        _network,
        "Join the hall's Wi-Fi, or plug into its router. It needs no internet.",
    ),
    Need(
        "Open files",
        False,
        "thousands of spectators",
        _open_files,
        {
            "Linux": "Put `* hard nofile 32768` in /etc/security/limits.conf, and log in again.",
            "macOS": "sudo launchctl limit maxfiles 32768 32768, then open a new terminal.",
        },
    ),
    Need(
        "Tesseract",
        False,
        "reading the printed clues of your own PDFs",
        _tesseract,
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
        _nats_client,
        "Install Puzzle Hall again with its extra: [nats] after the wheel's or folder's name.",
    ),
    Need(
        "NATS server",
        False,
        "workers and relays; one machine runs it",
        _nats_server,
        {
            "Linux": "sudo apt install nats-server",
            "macOS": "brew install nats-server",
            "Windows": "Put nats-server.exe from https://nats.io/download on the PATH.",
        },
    ),
)
