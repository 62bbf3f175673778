from collections.abc import Iterator

from judge.puzzles.boards.sites import site_name
from judge.puzzles.genres.trails._occupied import OccupiedTrail
from judge.puzzles.genres.trails.woodland_trail import START
from judge.puzzles.puzzle import BadClue
from judge.puzzles.rules.patterns import Apart
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.tents import Pitched


class CampsiteTrail(OccupiedTrail):
    id = "campsite-trail"
    name = "Campsite Trail"
    text = """
        Give each tree a tent of its own in an empty cell that shares a side with it. No two tents
        share a side or even a corner. {trail} It takes in just the cells that have
        neither tree nor tent. {credit}
    """
    occupant = "tent"
    symbol = "triangle"

    def validate(self) -> None:
        self.keep_clear("cells", ())
        for tree in self.cells:
            if all(cell in self.cells or cell == START for cell in self.grid.neighbours[tree]):
                raise BadClue("cells", f"{site_name(tree)} has no room for its tent", tree[0])

    def make_rules(self) -> Iterator[Rule]:
        yield from super().make_rules()
        yield Pitched(self.occupied, self.cells, self.grid.neighbours)
        yield Apart(self.occupied).called("apart", "two tents touch")
