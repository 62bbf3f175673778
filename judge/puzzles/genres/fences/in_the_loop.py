from collections.abc import Iterator

from judge.puzzles.genres.fences._sections import TEXT, Sections, section_rules
from judge.puzzles.genres.fences.slitherlink import Slitherlink
from judge.puzzles.rules.rule import Rule


class InTheLoop(Slitherlink):
    id = "in-the-loop"
    name = "In the Loop"
    text = f"""
        Join neighbouring dots, across or down, into one closed loop that never meets itself.
        A number in a cell says how many of its four sides the loop runs along. {TEXT}
    """

    top = Sections("top")
    left = Sections("left")

    def validate(self) -> None:
        InTheLoop.top.validate(self)
        InTheLoop.left.validate(self)

    def make_rules(self) -> Iterator[Rule]:
        yield from super().make_rules()
        yield from section_rules(self, InTheLoop.top, InTheLoop.left)
