"""What workers do. The scanner is imported only in them, which keeps the server small."""

import pickle
from typing import TYPE_CHECKING

from judge.puzzles.boards.layers import Answer
from judge.puzzles.puzzle import Puzzle

if TYPE_CHECKING:
    from hall.workers.orders import Examined, Order
    from hall.workers.samples import Samples
    from judge.verdicts.filming import Spread, Still
    from judge.verdicts.progress import Glance


def prepare() -> None:
    import cv2

    import hall.workers.examining  # noqa: F401

    cv2.setNumThreads(1)  # Each worker has a core at most.


def prepare_solver() -> None:
    import judge.puzzles.genres
    import judge.puzzles.solver  # noqa: F401


def examine(order: "Order") -> "Examined":
    from hall.workers import examining

    return examining.examine(order)


def is_shaken(samples: "Samples", key: bytes, specimen: "Samples") -> bool:
    from hall.workers import learning
    from hall.workers.orders import unpack_key

    return learning.is_shaken(samples, unpack_key(key), specimen)


def count_pages(file: str) -> int:
    from hall.workers import files

    return files.count_pages(file)


def page_alone(file: str, index: int) -> bytes:
    from hall.workers import files

    return files.alone(file, index)


def likeness(first: bytes, second: bytes, key: bytes) -> float:
    from hall.workers import likeness
    from hall.workers.orders import unpack_key

    return likeness.likeness(first, second, unpack_key(key).template)


def solve(puzzle: Puzzle, limit_s: float) -> Answer | None:
    from judge.puzzles import solver

    return next(iter(solver.solve(puzzle, limit_s).solutions), None)


def as_jpeg(picture: bytes) -> bytes:
    import cv2

    from scanner.pictures import load_picture

    return cv2.imencode(".jpg", load_picture(picture, colour=True))[1].tobytes()


def follow(
    jpeg: bytes, key: bytes, track: bytes, search: bool, unbroken: bool
) -> tuple["Still", bytes]:
    """The track stays pickled in the server, which only passes it on to the next frame."""
    from hall.workers.orders import unpack_key
    from scanner.reading.film import following

    template = unpack_key(key).template if key else None
    known = pickle.loads(track) if track else None
    still, known = following.follow(jpeg, template, known, search, unbroken)
    return still, pickle.dumps(known)


def glance(jpeg: bytes, packed: bytes) -> "Glance | str | None":
    """Why a frame cannot be read, or else the solver's progress if the solution is known."""
    from hall.workers.examining import Shot
    from hall.workers.orders import unpack_key
    from judge.puzzles.reading import Reading
    from judge.verdicts import progress

    shot, key = Shot(jpeg), unpack_key(packed)
    readings = (shot.read(page, key.template, None) for page in shot.pages)
    scanned = max(readings, key=lambda it: isinstance(it, Reading))
    if not isinstance(scanned, Reading):
        return scanned.reason
    if not key.solution or key.puzzle.solution_picture():
        return None
    return progress.glance(key.puzzle, scanned, key.solution)


def look_over(picture: bytes, keys: dict[int, bytes]) -> "Spread":
    from hall.workers.orders import unpack_key
    from scanner.pictures import load_picture
    from scanner.reading.film import spread

    templates = {number: unpack_key(key).template for number, key in keys.items()}
    return spread.look_over(load_picture(picture, colour=True), templates)
