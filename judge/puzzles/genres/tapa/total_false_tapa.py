from collections.abc import Iterator

from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.signs import Cluster, Number
from judge.puzzles.genres.tapa.tapa import Tapa
from judge.puzzles.rules.counts import Counts
from judge.puzzles.rules.rings import Rings, Runs
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Marked


def _other_count(clue: Runs, runs: Runs) -> bool:
    return len(clue) != len(runs)


def _other_lengths(clue: Runs, runs: Runs) -> bool:
    return set(clue).isdisjoint(runs)


class TotalFalseTapa(Tapa):
    id = "total-false-tapa"
    name = "Total-False Tapa"
    text = """
        Shade cells to build one wall, joined side to side, that never fills a 2x2 block. Clue
        cells stay white. A true clue would list the lengths of the unbroken runs of shaded cells
        among the eight around it, but every clue here is wholly false: there are more or fewer
        runs than it has numbers, and no run is as long as any of its numbers says. At least one
        cell around each clue is shaded.
    """

    cells = InCells(Cluster(Number(0, 8), most=4))

    def validate(self) -> None:
        """A false clue need not be one that any ring could have."""

    def clue_rules(self, wall: Marked) -> Iterator[Rule]:
        grid, clues = self.grid, self.cells
        yield Rings(wall, grid, clues, _other_count).called(
            "other-count", "a false clue has the true number of runs"
        )
        yield Rings(wall, grid, clues, _other_lengths).called(
            "other-lengths", "a false clue has the true length of a run"
        )
        yield Counts(wall, ((grid.touching(cell), range(1, 9)) for cell in clues)).called(
            "not-zero", "nothing is shaded around a clue"
        )
