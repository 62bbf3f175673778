"""Where the presets and example puzzles are, in a wheel or in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
CONFIG = _PACKAGE / "_config" if (_PACKAGE / "_config").is_dir() else _PACKAGE.parent / "config"


def example_path(genre: str) -> Path:
    return CONFIG / "examples" / f"{genre}.toml"
