"""Viterbi's algorithm, for following something down a picture."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from scanner.reading.canvas import Floats


def best_path(scores: Floats, cost: float, *, rightwards: bool = False) -> Floats:
    """A column for each row. It may move by one from row to row, at a cost."""
    moves = np.array([-1, 0] if rightwards else [-1, 0, 1])
    costs, columns = cost * np.abs(moves), np.arange(scores.shape[1])
    totals = np.pad(np.zeros(scores.shape[1]), (1, moves[-1]), constant_values=-np.inf)
    windows = sliding_window_view(totals, len(moves))
    came = np.zeros(scores.shape, int)
    for row, score in enumerate(scores):
        options = windows - costs
        came[row] = options.argmax(axis=1)
        totals[columns + 1] = options[columns, came[row]] + score
    path = [int(totals.argmax()) - 1]
    for choices in came[:0:-1]:
        path.append(path[-1] + moves[choices[path[-1]]])
    return np.array(path[::-1])
