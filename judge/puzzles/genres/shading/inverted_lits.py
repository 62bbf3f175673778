from judge.puzzles.genres.shading.lits import Lits
from judge.puzzles.rules.tetrominoes import Tetrominoes
from judge.puzzles.rules.where import Unmarked


class InvertedLits(Lits):
    id = "inverted-lits"
    name = "Inverted LITS"
    pzpr = "invlitso"
    text = """
        In each outlined region leave exactly four cells white, joined side to side in the shape of
        an L, I, T, S or O (a 2x2 square), and shade the rest. All shaded cells together form one
        area, which never fills a 2x2 block; white cells may. Two white pieces of the same shape
        never share a side; turning or flipping a piece does not change its shape.
    """

    def make_tetrominoes(self) -> Tetrominoes:
        return Tetrominoes(Unmarked(self.layers["shade"]), self.grid, self.regions, "LITSO")
