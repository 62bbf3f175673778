from collections.abc import Iterator

from judge.puzzles.boards.drawing import XY, Shape
from judge.puzzles.boards.sites import site_name
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.regions import Regions
from judge.puzzles.clues.signs import Number
from judge.puzzles.genres.trails._occupied import OccupiedTrail
from judge.puzzles.puzzle import BadClue
from judge.puzzles.rules.counts import Counts
from judge.puzzles.rules.patterns import Apart
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Marked


class _Herd(Number):
    def draw(self, value: int, at: XY) -> Iterator[Shape]:
        return super().draw(value, (at[0] + 0.34, at[1] - 0.31))


class FarmTrail(OccupiedTrail):
    id = "farm-trail"
    name = "Farm Trail"
    text = """
        Put animals in some cells without a tree, no two of which share a side. A number counts the
        animals in its outlined field; its own cell may hold an animal or the trail. {trail} It
        takes in just the cells that have neither tree nor animal. It leaves the flag's field once,
        and passes through each other field exactly once on its way back. {credit}
    """
    ruling = "dashed"
    occupant = "animal"
    symbol = "circle"

    regions = Regions()
    numbers = InCells(_Herd(0, 99, size=0.29))

    def validate(self) -> None:
        self.keep_clear("cells", ())
        for field in self.regions:
            room = sum(cell not in self.cells for cell in field)
            if not room:
                cause = f"the field at {site_name(field[0])} has only trees"
                raise BadClue("regions", cause, field[0][0])
            for index, cell in enumerate(c for c in field if c in self.numbers):
                if index or self.numbers[cell] >= room:
                    cause = "has a number already" if index else "has no room for so many animals"
                    raise BadClue("numbers", f"{site_name(cell)}: its field {cause}", cell[0])

    def make_rules(self) -> Iterator[Rule]:
        yield from super().make_rules()
        herds = [(f, self.numbers[c]) for f in self.regions for c in f if c in self.numbers]
        gates = [
            [link for link in self.grid.links if (link[0] in field) != (link[1] in field)]
            for field in map(set, self.regions)
        ]
        yield Apart(self.occupied, corners=False).called("apart", "two animals share a side")
        yield Counts(self.occupied, herds).called("herds", "a field has too many or few animals")
        yield Counts(Marked(self.layers["line"]), ((g, 2) for g in gates if g)).called(
            "fields", "the trail does not pass through a field exactly once"
        )
