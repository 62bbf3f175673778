from collections.abc import Iterator

from judge.puzzles.genres.tapa.tapa import Tapa
from judge.puzzles.rules.coral import encloses_nothing
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Marked


class NoIslandsTapa(Tapa):
    id = "no-islands-tapa"
    name = "No-Islands Tapa"
    text = f"""{Tapa.text}
        The wall shuts nothing in: every white cell, with a clue or without, has a way to the edge
        of the grid, side to side through white cells.
    """

    def wall_rules(self, wall: Marked) -> Iterator[Rule]:
        yield from super().wall_rules(wall)
        yield from encloses_nothing(wall.layer, self.grid)
