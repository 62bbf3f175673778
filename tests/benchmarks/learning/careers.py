"""The sheets that one real writer fills in, one after another, with no glyph used twice."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cache
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np

from judge.puzzles.boards.layers import Kind
from judge.puzzles.formats import load, parse, toml_file
from scanner.reading.colours import needs_colour
from scanner.simulation import DEVICES, fill, misprint, photograph
from scanner.simulation.habits import any_writer
from scanner.simulation.notations import suited
from scanner.simulation.slips import slip_in_notation
from tests.benchmarks.learning.quirks import with_quirks
from tests.benchmarks.sheets.hands import glyphs_by_writer
from tests.scanner.sheets.examples import FOLDER, GENRES, on_paper, printed

DIGITS, CAPITALS = "digits", "capitals"
_FILES = {
    "mnist": DIGITS,
    "swiss_digits": DIGITS,
    "unipen_digits": DIGITS,
    "emnist_upper": CAPITALS,
    "unipen_upper": CAPITALS,
}
_ENOUGH = {DIGITS: 100, CAPITALS: 160}
_FEW = 4
_QUIRKY = 15
_CROSSWORD = "scramble-uk"


@dataclass(frozen=True)
class Career:
    data: object
    file: str
    writer: object
    seed: int
    tuning: bool
    most: int
    quirky: bool = False
    """Made up from real glyphs, for tuning: see `quirks`."""

    @property
    def answers(self):
        return _FILES[self.file]


class Filled(NamedTuple):
    example: object
    answer: dict
    device: str
    picture: bytes


def careers(data, tuning, most):
    """Every writer with enough glyphs. EMNIST names none, so it serves only for tuning."""
    found = [
        (name, writer)
        for name, answers in _FILES.items()
        if not name.startswith("unipen" if tuning else "emnist")
        for writer, glyphs in glyphs_by_writer(data, name, tuning).items()
        if sum(len(it) for sign, it in glyphs.items() if len(sign) == 1) >= _ENOUGH[answers]
        if tuning or writer not in _trained(data, name)
    ]
    real = [Career(data, *it, 2 * n + tuning, tuning, most) for n, it in enumerate(found)]
    # The tuning writers are read too well to tune on, and none is named for capitals.
    models = [it for it in real if tuning and it.file in ("swiss_digits", "emnist_upper")]
    models += [it for it in models if it.answers == CAPITALS] * 2
    made_up = enumerate(models * _QUIRKY, len(real))
    return real + [replace(it, seed=2 * n + 1, quirky=True) for n, it in made_up]


@cache
def _trained(data, name):
    with np.load(data / "handwriting" / f"{name}.npz") as file:
        return () if "unipen" in name else set(file["writer"][file["split"] == "train"].tolist())


def sheets(career):
    """Each right sheet, with a function that gives it as it would be with one slip instead."""
    rng = np.random.default_rng([career.seed, 16])
    left = {
        sign: [glyphs[n] for n in rng.permutation(len(glyphs))]
        for sign, glyphs in _glyphs(career, rng).items()
        if len(sign) == 1
    }
    # Candidates and erasures are in the same hand, from a glyph that no answer uses.
    noted = {sign: [glyphs.pop()] for sign, glyphs in left.items() if len(glyphs) > _FEW}
    habits = replace(any_writer(int(rng.integers(1 << 30))), glyphs=noted)
    genres = rng.permutation(_genres(career.answers)).tolist()
    if career.answers == CAPITALS:
        genres = [it for genre in genres for it in (None, genre)]
    count = 0
    for genre in genres:
        board = _board(genre) if genre else _crossword(left, rng)
        answer = board.puzzle.notations(board.puzzle.understand(board.answer)[0])[0]
        if not _affordable(board, answer, left, spare=2):
            continue
        example, seed = printed(genre) if genre else on_paper(board), int(rng.integers(1 << 30))
        writer = suited(habits, example.sheet.template, answer)
        device = str(rng.choice(list(DEVICES)))
        sheet = example, writer, left, seed, device
        yield _filled(answer, *sheet), lambda it=sheet, right=answer: _slipped(right, *it)
        needed = _signs(board, answer)
        left = {sign: glyphs[needed[sign] :] for sign, glyphs in left.items()}
        if (count := count + 1) == career.most:
            return


def _glyphs(career, rng):
    glyphs = glyphs_by_writer(career.data, career.file, career.tuning)[career.writer]
    return with_quirks(glyphs, rng) if career.quirky else glyphs


def _filled(answer, example, writer, left, seed, device):
    writer = replace(writer, fresh={sign: iter(glyphs) for sign, glyphs in left.items()})
    page = fill(misprint(example.page, seed, device), example.sheet.template, answer, writer, seed)
    return Filled(example, answer, device, photograph(page, seed, device).encoded())


def _slipped(answer, example, writer, left, seed, device):
    board, template = example.board, example.sheet.template
    slips = (slip_in_notation(template, answer, writer, seed + n).answer for n in range(1000))
    slip = next(it for it in slips if board.puzzle.check(it) and _affordable(board, it, left))
    return _filled(slip, example, writer, left, seed + 1, device)


def _signs(board, answer):
    return Counter(
        str(value)
        for name, layer in board.puzzle.layers.items()
        if layer.kind in (Kind.NUMBER, Kind.LETTER)
        for site, value in answer.get(name, {}).items()
        if site not in layer.givens
    )


def _affordable(board, answer, left, spare=0):
    """`spare` signs must have a glyph over, so that a slip can be written."""
    over = [len(left.get(sign, ())) - n for sign, n in _signs(board, answer).items()]
    return min(over) >= 0 and sum(n > 0 for n in over) >= spare


@cache
def _board(genre):
    return load(FOLDER / f"{genre}.toml")


@cache
def _genres(answers):
    """A number of two digits has no glyph, so `_affordable` passes over those examples."""

    def written(board):
        signs = "".join(_signs(board, board.answer))
        return DIGITS if signs.isdigit() else CAPITALS if signs.isalpha() else None

    return [
        genre
        for genre in GENRES
        if written(board := _board(genre)) == answers and genre != _CROSSWORD
        if not (needs_colour(board.puzzle.template()) or board.puzzle.solution_picture())
    ]


def _crossword(left, rng):
    """The example in a cipher, so that its commonest letters are those with most glyphs left."""
    board = _board(_CROSSWORD)
    needed = _signs(board, board.answer)
    plain = sorted(ascii_uppercase, key=lambda it: -needed[it])
    shuffled = rng.permutation(list(ascii_uppercase)).tolist()
    coded = sorted(shuffled, key=lambda it: -len(left.get(it, ())))
    cipher = str.maketrans("".join(plain), "".join(coded))
    text = toml_file.dumps(board).translate(cipher)
    return parse(f'{text}\n[options]\nletters = "{"UK".translate(cipher)}"\n', "crossword.toml")
