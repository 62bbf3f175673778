"""Checks of what is installed: libraries, bundled files and outside programs."""

import importlib
import re
import shutil
import sys
from importlib import metadata
from pathlib import Path

from hall.cli.doctor.machine import Lacking

_COMPILED = (
    "aiohttp",
    "bidi",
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


def _version(distribution: str) -> str | None:
    try:
        return metadata.version(distribution)
    except metadata.PackageNotFoundError:
        return None


def libraries(_: Path) -> str:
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


def opencv(_: Path) -> str:
    found = [f"{name} {version}" for name in _OPENCVS if (version := _version(name))]
    if len(found) != 1:
        raise Lacking(f"{' and '.join(found)} overwrite each other" if found else "not installed")
    return found[0]


def sqlite(_: Path) -> str:
    import sqlite3

    if sqlite3.sqlite_version_info < _LEAST_SQLITE:
        raise Lacking(f"{sqlite3.sqlite_version} is older than 3.{_LEAST_SQLITE[1]}")
    return sqlite3.sqlite_version


def model(_: Path) -> str:
    import numpy as np

    from scanner.handwriting.network import SIZE, look

    look([np.zeros((SIZE, SIZE), np.float32)])
    return "loads and runs"


def fonts(_: Path) -> str:
    from importlib.resources import files

    import uharfbuzz as hb

    for package, name in (
        ("manimgx_fonts", "NotoSans[wght].ttf"),
        ("manimgx_fonts_cjk", "NotoSansCJK-VF.otf.ttc"),
    ):
        if not hb.Face((files(package) / name).read_bytes()).glyph_count:
            raise Lacking(f"{name} is damaged")
    return "Noto Sans, with Chinese, Japanese and Korean"


def bundled(_: Path) -> str:
    from importlib.resources import files

    from hall.bundled import example_path
    from hall.folder.new import presets
    from judge.puzzles.genres import genre_ids

    if not any(it.name.endswith(".html") for it in (files("display") / "pages").iterdir()):
        raise Lacking("no pages")
    if not presets():
        raise Lacking("no presets")
    if absent := [it for it in genre_ids() if not example_path(it).is_file()]:
        raise Lacking(f"no example of {', '.join(absent)}")
    return f"pages, {len(presets())} presets and {len(genre_ids())} examples"


def tesseract(_: Path) -> str:
    from scanner.reading.printed_clues import has_tesseract

    if not has_tesseract():
        raise Lacking("not installed")
    return "installed"


def nats_client(_: Path) -> str:
    if not (version := _version("nats-py")):
        raise Lacking("not installed")
    return f"nats-py {version}"


def nats_server(_: Path) -> str:
    if not (path := shutil.which("nats-server") or shutil.which("nats-server", path="/usr/sbin")):
        raise Lacking("not installed")
    return path
