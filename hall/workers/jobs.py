"""What workers do. The scanner is imported only in them, which keeps the server small."""

from pathlib import Path

from judge.boards.layers import Answer
from judge.puzzle import Puzzle
from judge.reading import Scanned, SheetCode, Template


def prepare() -> None:
    import cv2

    import scanner.reading  # noqa: F401

    cv2.setNumThreads(1)  # Each worker has a core at most.


def prepare_solver() -> None:
    import judge.genres
    import judge.solver  # noqa: F401


def read(path: Path, template: Template) -> Scanned:
    from scanner.reading import read_picture

    return read_picture(path.read_bytes(), template)


def read_code(picture: bytes) -> SheetCode | None:
    from scanner import reading

    return reading.read_code(picture)


def solve(puzzle: Puzzle, limit_s: float) -> Answer | None:
    from judge import solver

    return next(iter(solver.solve(puzzle, limit_s).solutions), None)


def as_jpeg(picture: bytes) -> bytes:
    import cv2

    from scanner.pictures import load_picture

    return cv2.imencode(".jpg", load_picture(picture, colour=True))[1].tobytes()
