"""Times puzzlekit for the solver benchmark: one line of JSON in, one out.

It is a process of its own and imports nothing of ours, because puzzlekit needs other versions of
some packages than the hall does.
"""

import contextlib
import json
import sys
import time

# puzzlekit's names for the genres that both have.
NAMES = {
    "akari": "akari",
    "battleships": "battleship",
    "cave": "cave",
    "crazy-paving": "tile_paint",
    "dominoes": "dominos",
    "easy-as-abc-numbers": "abc_end_view",
    "fences": "grand_tour",
    "fuzuli": "fuzuli",
    "hitori": "hitori",
    "jigsaw-sudoku": "jigsaw_sudoku",
    "kakuro": "kakuro",
    "lits": "lits",
    "magnets": "magnetic",
    "masyu": "masyu",
    "mathrax": "mathrax",
    "minesweeper": "minesweeper",
    "nurikabe": "nurikabe",
    "shikaku": "shikaku",
    "skyscrapers": "skyscraper",
    "slitherlink": "slitherlink",
    "star-battle": "starbattle",
    "straight-loop": "geradeweg",
    "sudoku": "sudoku",
    "suguru": "suguru",
    "tents": "tent",
    "tic-tac-logic": "binairo",
    "yajilin": "yajilin",
    "yin-yang": "yin_yang",
}


def main():
    import puzzlekit

    for genre, problem, limit in map(json.loads, sys.stdin):
        puzzlekit.get_solver_class(NAMES[genre])  # Importing is not solving.
        options = {"num_search_workers": 1, "time_limit_sec": limit}
        with contextlib.redirect_stdout(sys.stderr):
            start = time.process_time()
            result = puzzlekit.solve(problem, NAMES[genre], solver_options=options)
            ms = (time.process_time() - start) * 1000
        solved = result.solution_data["status"] in ("Optimal", "Feasible")
        print(json.dumps([ms, solved]), flush=True)


if __name__ == "__main__":
    main()
