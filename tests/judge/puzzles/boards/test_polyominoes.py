from judge.puzzles.boards.polyominoes import (
    PENTOMINOES,
    TETROMINOES,
    canonical,
    letter_of,
    orientations,
    pictured,
)


def test_the_sets_have_their_known_numbers_of_orientations():
    assert sum(len(orientations(shape)) for shape in TETROMINOES.values()) == 19
    assert sum(len(orientations(shape)) for shape in PENTOMINOES.values()) == 63
    ways = [way for shape in PENTOMINOES.values() for way in orientations(shape)]
    assert len({canonical(way, flip=False) for way in ways}) == 18


def test_a_piece_keeps_its_letter_however_it_lies():
    for letter, shape in [*TETROMINOES.items(), *PENTOMINOES.items()]:
        for way in orientations(shape):
            assert letter_of((r + 3, c - 7) for r, c in way) == letter
    assert letter_of(pictured("##/#.")) is None
