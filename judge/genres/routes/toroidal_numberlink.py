from collections.abc import Iterator

from judge.boards.layers import Layer, lines
from judge.genres.routes.numberlink import Numberlink
from judge.geometries.torus import Torus


class ToroidalNumberlink(Numberlink):
    id = "toroidal-numberlink"
    name = "Toroidal Numberlink"
    pzpr = None
    text = f"""{Numberlink.text}
        A path may leave by one end of a row or column and come back in at its other end: draw it
        across the frame at both.
    """

    def make_geometry(self) -> Torus:
        return Torus(self.rows, self.columns)

    def make_layers(self) -> Iterator[Layer]:
        yield lines(self.make_geometry().strokes)
