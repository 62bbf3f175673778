"""Refusing a stored file that a later release wrote. See docs/formats.md."""

import json

from judge.refusal import Refusal


def too_new(version: int, known: int) -> str:
    return f"has format {version}, and this version reads up to {known}; upgrade Puzzle Hall"


def refuse_newer(content: bytes, known: int, source: str, key: str = "format") -> None:
    """Check a JSON file's version, which is 1 if absent. The caller reports any damage."""
    try:
        version = json.loads(content)[key]
    except (ValueError, KeyError, TypeError, RecursionError):
        return
    if isinstance(version, int) and version > known:
        raise Refusal(too_new(version, known), source)
