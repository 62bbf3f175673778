"""Telling a corrected name from another person's."""

import re
import unicodedata
from difflib import SequenceMatcher

_LEAST_LIKENESS = 0.75


def alike(one: str, other: str) -> bool:
    """Whatever their case, accents and order of words, and with a few letters changed."""
    a, b = _words(one), _words(other)
    likeness = SequenceMatcher(None, "".join(a), "".join(b)).ratio()
    return sorted(a) == sorted(b) or likeness >= _LEAST_LIKENESS


def _words(name: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", name).casefold()
    return re.findall(r"\w+", "".join(it for it in letters if not unicodedata.combining(it)))
