from collections.abc import Iterator

from judge.puzzles.clues.regions import Regions
from judge.puzzles.genres.latin.easy_as_abc_numbers import EasyAsAbcNumbers
from judge.puzzles.geometries.torus import SHORTEST_SIDE, Torus
from judge.puzzles.puzzle import BadClue
from judge.puzzles.rules.rule import Rule


class EasyAsToroidalAbc(EasyAsAbcNumbers):
    id = "easy-as-toroidal-abc"
    name = "Easy as Toroidal ABC"
    text = """
        Write letters in some cells, so that every row, column and bold region holds each letter
        from A to {last} once. The other cells stay empty. Where the frame is thin, a region goes on
        at the opposite side. A clue outside the grid is the first letter met from there along its
        row or column.
    """

    regions = Regions()

    def make_geometry(self) -> Torus:
        if min(self.rows, self.columns) < SHORTEST_SIDE:
            raise BadClue("size", f"{self.name} has at least {SHORTEST_SIDE} cells a side")
        return Torus(self.rows, self.columns)

    def impossible(self, clue: tuple[str, int]) -> str | None:
        return "a clue is a letter alone" if clue[1] > 1 else super().impossible(clue)

    def validate(self) -> None:
        super().validate()
        self.require_line_sized(self.regions)

    def make_rules(self) -> Iterator[Rule]:
        yield from super().make_rules()
        yield self.once_in(self.regions, "regions", "a region")
