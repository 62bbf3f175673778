from judge.puzzles.reading import UNCLEAR, Candidate
from scanner.reading.layers import either


def best(letter, number):
    reads = (Candidate(letter, 1.0),), (Candidate(number, 1.0),)
    return [read[0] for read in either(reads, (("A", "B", "C"), (1, 2, 3)))]


def test_a_mark_goes_to_the_layer_that_allows_it():
    assert best("B", 8) == [("B", 1), (None, 1)]
    assert best("Z", 2) == [(None, 1), (2, 1)]
    assert best(None, None) == [(None, 1), (None, 1)]


def test_a_mark_that_fits_both_layers_or_neither_is_a_doubt():
    assert [candidate.confidence for candidate in best("B", 3)] == [0.5, 0.5]
    assert [candidate.value for candidate in best("S", 5)] == [UNCLEAR, UNCLEAR]
