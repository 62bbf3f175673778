"""One sheet: who fills it in, what takes its picture, and what the scanner makes of it."""

import time
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from hall.workers.orders import unpack_key
from judge.puzzles.boards.layers import Kind
from scanner.reading.colours import needs_colour
from scanner.simulation import DEVICES, fill, misprint, photograph
from scanner.simulation.habits import any_writer
from scanner.simulation.notations import suited
from scanner.simulation.slips import slip_in_notation
from tests.benchmarks.sheets.hands import hand
from tests.scanner.sheets.examples import finding, key_of, printed

RIGHT, MISTAKE, HALF, UNTOUCHED = KINDS = ("right", "one mistake", "half finished", "untouched")
SEEN, KEPT_OUT = HABITS = ("seen", "kept-out")


@dataclass(frozen=True)
class Trial:
    data: Path | None
    """Without it, the handwriting is simulated too."""
    genre: str
    kind: str
    number: int
    tuning: bool
    habits: str = SEEN


@dataclass(frozen=True)
class Outcome:
    trial: Trial
    groups: dict[str, str]
    """Its row in each table."""
    verdict: str
    doubts: int
    reason: str
    seconds: float


def plan(data, genres, sheets, tuning, first=0, kinds=KINDS, habits=(SEEN,)):
    return [
        Trial(data, genres[number % len(genres)], kind, number, tuning, habit)
        for number in range(first, first + sheets)
        for kind in kinds
        for habit in habits
    ]


def stage(trial, example=None, device=None):
    """The picture file, the answer on it, its writer, and its table rows."""
    example = example or printed(trial.genre)
    puzzle, template = example.board.puzzle, example.sheet.template
    which = [trial.number, KINDS.index(trial.kind), trial.tuning, HABITS.index(trial.habits)]
    rng = np.random.default_rng(which)
    seed = int(rng.integers(1 << 30))

    def pick(options):
        return options[rng.integers(len(options))]

    answer = pick(puzzle.notations(puzzle.understand(example.board.answer)[0]))
    writer = suited(any_writer(seed, trial.habits == KEPT_OUT), template, answer)
    layers = [layer for name, layer in puzzle.layers.items() if _used(layer, answer.get(name, {}))]
    source = "simulated"
    for layer in layers:
        if trial.data and layer.kind.written and len(layer.values) > 1:
            source, glyphs = hand(trial.data, layer, trial.tuning, rng)
            writer = replace(writer, glyphs={**writer.glyphs, **glyphs})
    device = device or pick(_devices(template))
    kinds = {layer.kind for layer in layers}
    groups = {
        "answer": "capitals"
        if Kind.LETTER in kinds
        else "digits"
        if Kind.NUMBER in kinds
        else "drawn",
        "layer": " and ".join(str(layer.kind) for layer in layers),
        "source": source,
        "genre": trial.genre,
        "device": device if isinstance(device, str) else "other",
        "habit": _habit(writer, layers[0]),
    }
    if trial.kind == MISTAKE:
        slips = (slip_in_notation(template, answer, writer, seed + n) for n in range(1000))
        answer, groups["mistake"], _ = next(s for s in slips if puzzle.check(s.answer))
    page = misprint(example.page, seed, device)
    if trial.kind != UNTOUCHED:
        page = fill(page, template, answer, writer, seed, 0.5 if trial.kind == HALF else 1)
    return photograph(page, seed, device).encoded(), answer, writer, groups


def run(trial, example=None, device=None):
    example = example or printed(trial.genre)
    picture, _, _, groups = stage(trial, example, device)
    key = key_of(example.board)
    unpack_key(key)  # A worker does this once for each puzzle.
    start = time.process_time()
    marking = finding(key, picture)
    seconds = time.process_time() - start
    return Outcome(
        trial, groups, str(marking.verdict), len(marking.doubts), marking.reason, seconds
    )


def _habit(writer, layer):
    if layer.kind is Kind.SHADE:
        return f"shaded: {writer.shading if writer.shaded_as == 'shading' else writer.shaded_as}"
    if layer.kind is Kind.BORDER and writer.borders_as != "borders":
        return f"borders: {writer.borders_as}"
    if layer.kind.on_edges or layer.kind is Kind.STROKE:
        return f"lines: {writer.lines}"
    if layer.kind is Kind.SYMBOL and len(layer.values) == 1:
        return f"sign: {writer.sign or 'as asked'}"
    return "with candidates" if "pencil-marks" in writer.notes else "plain"


def _devices(template):
    """A grey scan of a sheet that is answered in colour is rightly refused."""
    modes = ("colour",) if needs_colour(template) else ("colour", "grey", "bilevel")
    return [name for name, device in DEVICES.items() if getattr(device, "mode", "colour") in modes]


def _used(layer, marks):
    return any(site not in layer.givens for site in marks)
