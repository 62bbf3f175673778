"""The supported Python API of Puzzle Hall: see docs/python.md.

What `__all__` names keeps working in every later release. Everything else is private. Each
function imports what it needs when it is called, so importing this is quick.
"""

from judge.refusal import Refusal
from puzzle_hall._puzzles import Answer, Check, Proof, Puzzle, check, load, solve
from puzzle_hall._scans import Marking, mark
from puzzle_hall._tables import Standing, Start, standings, starts

__all__ = [
    "Answer",
    "Check",
    "Marking",
    "Proof",
    "Puzzle",
    "Refusal",
    "Standing",
    "Start",
    "check",
    "load",
    "mark",
    "solve",
    "standings",
    "starts",
]
