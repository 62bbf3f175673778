"""Each genre's example, drawn in Penpa+ and imported."""

import re
from functools import cache

import pytest

from hall.bundled import example_path
from judge.puzzles.clues.clue import Option
from judge.puzzles.formats import load
from judge.puzzles.genres import find_genre, genre_ids
from judge.refusal import Refusal
from tests.judge.puzzles.formats.penpa.packed import link
from tests.judge.puzzles.formats.penpa.setter import DRAWN, Setter

OFF_THE_GRID = (
    *("cross-math", "doppelgangers", "flip-mirror-sums", "letter-weights"),
    *("number-cobweb", "pyramid-climbers", "trid", "word-cobweb"),
)
ON_THE_GRID = [it for it in genre_ids() if it not in (*OFF_THE_GRID, "answer-key")]


@cache
def example(genre):
    return load(example_path(genre)).puzzle


def options_of(puzzle):
    declared = puzzle.declared()
    return {k: v for k, v in puzzle.stated().items() if not isinstance(declared[k], DRAWN)}


def clues_of(puzzle):
    clues = puzzle.stated()
    if "cages" in clues:  # Their labels are not printed.
        clues["cages"] = sorted(puzzle.caged)
    return puzzle.rows, puzzle.columns, clues


@pytest.mark.parametrize("genre", ON_THE_GRID)
def test_the_example_comes_back_and_nothing_is_dropped(genre):
    puzzle = example(genre)
    setter, options = Setter(puzzle), options_of(puzzle)
    url = setter.link()
    assert clues_of(load(url, genre, options).puzzle) == clues_of(puzzle)

    for name in options:
        clue = puzzle.declared()[name]
        if not isinstance(clue, Option) and not clue.default:
            with pytest.raises(Refusal, match=f"pass --option {name}="):
                load(url, genre, {k: v for k, v in options.items() if k != name})

    for stray, cause in ((-2.5, -2.5), "77.* above and left"), ((0.5, -20.5), "77.* above r1c1"):
        setter.write(setter.id(*stray), 77, 3)
        with pytest.raises(Refusal, match=cause):
            load(setter.link(), genre, options)
        del setter.layer["number"][setter.id(*stray)]


@pytest.mark.parametrize("genre", OFF_THE_GRID)
def test_other_boards_are_refused_by_name(genre):
    with pytest.raises(Refusal, match=re.escape(f"{find_genre(genre).name} is not set on Penpa+")):
        load(link({}), genre)


def test_twin_grids_must_agree():
    setter = Setter(example("twopa"))
    setter.layer["number"].popitem()
    with pytest.raises(Refusal, match="the grids differ at r"):
        load(setter.link(), "twopa")
    with pytest.raises(Refusal, match="needs 2 grids of one size"):
        load(link({}), "twopa")


def test_a_cage_outline_must_belong_to_a_killer_cage():
    setter = Setter(example("killer-skyscrapers"))
    corner = 4 * setter.count + 4 * setter.layer["killercages"][0][0]
    setter.layer["cage"][f"{corner},{corner + 1}"] = 10
    assert load(setter.link(), "killer-skyscrapers").puzzle.caged
    del setter.layer["killercages"][0]
    with pytest.raises(Refusal, match="not made with the Killer tool"):
        load(setter.link(), "killer-skyscrapers")
