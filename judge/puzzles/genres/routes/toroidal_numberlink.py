from collections.abc import Iterator

from judge.puzzles.boards.layers import Layer, lines
from judge.puzzles.genres.routes.numberlink import Numberlink
from judge.puzzles.geometries.torus import Torus


class ToroidalNumberlink(Numberlink):
    id = "toroidal-numberlink"
    name = "Toroidal Numberlink"
    pzpr = None
    text = f"""{Numberlink.text}
        Opposite sides of the grid are joined, so a path may step over the frame and go on straight
        opposite: draw it across the frame in both places.
    """

    def make_geometry(self) -> Torus:
        return Torus(self.rows, self.columns)

    def make_layers(self) -> Iterator[Layer]:
        yield lines(self.make_geometry().strokes)
