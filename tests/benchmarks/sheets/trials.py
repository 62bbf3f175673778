"""One sheet: who fills it in, what takes its picture, and what the scanner makes of it."""

import time
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from judge.marking import mark
from scanner.reading import read_picture
from scanner.reading.colours import needs_colour
from scanner.simulation import DEVICES, Writer, half_finished, simulate, slip
from scanner.simulation.writer import LINES, NOTES, SHADINGS, UNTUNED
from tests.benchmarks.sheets.hands import hand
from tests.scanner.sheets.examples import printed

RIGHT, MISTAKE, HALF = KINDS = ("right", "one mistake", "half finished")


@dataclass(frozen=True)
class Trial:
    data: Path | None
    """Without it, the handwriting is simulated too."""
    genre: str
    kind: str
    number: int
    tuning: bool


@dataclass(frozen=True)
class Outcome:
    trial: Trial
    written: bool
    groups: dict[str, str]
    """Its row in each table."""
    verdict: str
    doubts: int
    reason: str
    seconds: float


def plan(data, genres, sheets, tuning, first=0, kinds=KINDS):
    return [
        Trial(data, genres[number % len(genres)], kind, number, tuning)
        for number in range(first, first + sheets)
        for kind in kinds
    ]


def stage(trial, example=None, device=None):
    """The picture file, the answer on it, its writer, its table rows, and if it has writing."""
    example = example or printed(trial.genre)
    puzzle, template = example.board.puzzle, example.sheet.template
    rng = np.random.default_rng([trial.number, KINDS.index(trial.kind), trial.tuning])
    seed = int(rng.integers(1 << 30))

    def pick(options):
        return options[rng.integers(len(options))]

    lines, shading = (
        pick([style for style in styles if not (trial.tuning and style in UNTUNED)])
        for styles in (LINES, SHADINGS)
    )
    notes = tuple(note for note in NOTES if rng.random() < 0.6) if rng.random() < 0.5 else ()
    writer = Writer.random(
        seed, lines=lines, shading=shading, notes=notes, note_size=rng.uniform(0.8, 1.6)
    )
    answer = pick(puzzle.notations(example.board.answer))
    layers = [layer for name, layer in puzzle.layers.items() if _used(layer, answer.get(name, {}))]
    sources = []
    for layer in layers:
        if not layer.kind.written:
            style = lines if layer.kind.on_edges else shading
            sources.append(f"simulated, {'untuned' if style in UNTUNED else 'tuning'} styles")
        elif trial.data:
            source, glyphs = hand(trial.data, layer, trial.tuning, rng)
            writer = replace(writer, glyphs={**writer.glyphs, **glyphs})
            sources.insert(0, source)
        else:
            sources.insert(0, "simulated handwriting")
    device = device or pick(_devices(template))
    groups = {"layer": " and ".join(str(layer.kind) for layer in layers), "source": sources[0]}
    groups |= {"genre": trial.genre, "device": device if isinstance(device, str) else "other"}
    if trial.kind == MISTAKE:
        slips = (slip(template, answer, seed + attempt) for attempt in range(1000))
        answer, groups["mistake"], _ = next(s for s in slips if puzzle.check(s.answer))
    elif trial.kind == HALF:
        answer = half_finished(template, answer, seed)
    picture = simulate(example.page, template, answer, seed, writer, device)
    return picture, answer, writer, groups, any(layer.kind.written for layer in layers)


def run(trial, example=None, device=None):
    example = example or printed(trial.genre)
    picture, _, _, groups, written = stage(trial, example, device)
    start = time.process_time()
    scanned = read_picture(picture, example.sheet.template)
    marking = mark(example.board.puzzle, scanned, example.board.answer)
    seconds = time.process_time() - start
    verdict, doubts = str(marking.verdict), len(marking.doubts)
    return Outcome(trial, written, groups, verdict, doubts, marking.reason, seconds)


def _devices(template):
    """A grey scan of a sheet that is answered in colour is rightly refused."""
    modes = ("colour",) if needs_colour(template) else ("colour", "grey", "bilevel")
    return [name for name, device in DEVICES.items() if getattr(device, "mode", "colour") in modes]


def _used(layer, marks):
    return any(site not in layer.givens for site in marks)
