from judge.puzzles.clues.signs import Number
from judge.puzzles.genres.routes.labyrinth import Labyrinth, OnGridLines

_LENGTH = Number(0, 64, unknown=True, size=0.46)


class MissingLabyrinth(Labyrinth):
    id = "missing-labyrinth"
    name = "Missing Labyrinth"
    text = f"{Labyrinth.text} A question mark stands for one wall of any length."

    top = OnGridLines("top", _LENGTH)
    left = OnGridLines("left", _LENGTH)
