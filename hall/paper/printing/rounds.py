"""A round's booklet, laid out once and then named for each competitor or team."""

from dataclasses import replace

from hall.paper.printing.sheets import practice
from hall.paper.printing.solved import solved
from hall.paper.printing.wording import (
    Task,
    desk_of,
    facts_of,
    notice_of,
    tasks_of,
    team_of,
    title_of,
)
from judge.puzzles.boards.drawing import Drawing, Material
from judge.puzzles.formats import parse
from judge.puzzles.genres import KEYED
from judge.puzzles.reading import SheetCode
from judge.refusal import Refusal
from judge.rounds.round import Round
from judge.setup.trial import Layout
from judge.state import State
from scanner.sheets import A4, Blank, Cover, Facing, Heading, Paper, SharedPage, Sheet, share_pages
from scanner.sheets.cover import Front
from scanner.sheets.printer import LARGE, Page

_Figures = tuple[tuple[str, Drawing], ...]
_PERSON = ("Name", "Team", "Number", "Desk")
_EXAMPLE = "a worked example"


class RoundBooklet:
    """Entrant 0 has a spare, which `copy` numbers."""

    def __init__(
        self, state: State, round_: Round, paper: Paper = A4, layout: Layout = "one-side"
    ) -> None:
        self.state, self.round, self.paper = state, round_, paper
        plan = round_.plan
        self.tasks = tasks_of(state, plan)
        self.scale = LARGE if plan.teams else 1
        self.examples = bool(plan.examples)
        self.shared_out = plan.teams or len({item.phase for item in plan.items}) > 1
        usual = self.shared_out or (self.examples and layout == "both-sides")
        self.layout: Layout = "one-side" if usual else layout
        """As far as the round follows what was asked for."""
        self.printed_as: Layout = (
            "both-sides" if self.examples and self.layout == "one-side" else self.layout
        )
        labels = {place: label for task in self.tasks for place, label in task.labels().items()}
        self._front = Front(
            state.name,
            title_of(plan),
            facts_of(plan),
            f"Do not open this booklet before the signal. {notice_of(plan)}",
            tuple((labels[place], item.points) for place, item in enumerate(plan.items, 1)),
        )
        self._blanks = {task.number: self._blank(task) for task in self.tasks}
        self._contents = self._laid_out()

    def sheets(self, entrant: int, copy: int = 1) -> list[Sheet]:
        """One for each puzzle, as if none shared a page."""
        name = self.state.name_of(entrant) if entrant else ""
        return [
            replace(
                blank,
                heading=replace(blank.heading, name=name),
                code=self.state.sheet_code(entrant, number, copy),
            )
            for number, blank in self._blanks.items()
        ]

    def pages(self, entrant: int, copy: int = 1) -> list[Page]:
        code = SheetCode(self.state.code, entrant, copy=copy)
        sheets = {sheet.code.puzzle: sheet for sheet in self.sheets(entrant, copy)}
        pages: list[Page] = [Cover(self._front, self._holder(entrant, copy), code, self.paper)]
        two_sided = self.printed_as != "one-side"
        if two_sided and not self.examples:  # A puzzle here could be seen through the cover.
            pages.append(Blank(replace(code, revision=self.tasks[0].number), self.paper))
        for figures, numbers in self._contents:
            if self.examples:
                pages.append(Facing(figures, code, self.paper))
            held = tuple(sheets[number] for number in numbers)
            pages.append(SharedPage(held) if len(held) > 1 else held[0])
        if two_sided:  # The back is always blank, and the next cover starts a leaf.
            on_a_leaf = 4 if self.layout == "folded" else 2
            blank = Blank(replace(code, revision=self.tasks[-1].number), self.paper)
            pages += [blank] * (on_a_leaf - len(pages) % on_a_leaf)
        return pages

    def materials(self) -> list[Material]:
        """One team's."""
        return [
            material._replace(title=f"{task.places}. {material.title}")
            for task in self.tasks
            if task.puzzle.id != "counter-games"  # Its materials are for playing it on the floor.
            for material in task.puzzle.materials()
        ]

    def given_away(self) -> list[str]:
        """The places of the puzzles that are themselves among the worked examples."""
        shown = {parse(text, _EXAMPLE).puzzle.fingerprint for _, text in self.round.plan.examples}
        return [task.places for task in self.tasks if task.puzzle.fingerprint in shown]

    def _blank(self, task: Task) -> Sheet:
        plan = self.round.plan
        phased = len({item.phase for item in plan.items}) > 1
        notes = (
            practice(task.puzzle),
            phased and f"Phase {task.phase}",
            task.puzzle.author and f"by {task.puzzle.author}",
        )
        heading = Heading(
            task.title,
            "" if task.secret else task.puzzle.instructions(),
            task.points,
            event=f"{self.state.name} · {title_of(plan)}",
            note=", ".join(note for note in notes if note),
        )
        return Sheet(task.puzzle.template(), heading, SheetCode(puzzle=task.number), self.paper)

    def _laid_out(self) -> list[tuple[_Figures, list[int]]]:
        """Each page's example and puzzles. Those of different phases or examples never share."""
        runs: list[tuple[tuple[int, str], list[Sheet]]] = []
        examples = self._examples()
        for task in self.tasks:
            key = task.phase, examples.get(task.number, "")
            if not runs or runs[-1][0] != key:
                runs.append((key, []))
            runs[-1][1].append(self._blanks[task.number])
        most = 1 if self.round.plan.teams else 2 if self.examples else 4
        layout = []
        for (_, example), sheets in runs:
            figures = _worked(example) if example else ()
            for page in share_pages(sheets, most):
                held = page.sheets if isinstance(page, SharedPage) else (page,)
                layout.append((figures, [sheet.code.puzzle for sheet in held]))
        return layout

    def _examples(self) -> dict[int, str]:
        """A puzzle with none of its own takes that of another with the same rules."""
        own = dict(self.round.plan.examples)
        if not own:
            return {}
        shared = {
            it.puzzle.instructions(): own[it.number]
            for it in self.tasks
            if it.number in own and it.puzzle.id != KEYED  # Its text need not be its rules.
        }
        examples = {
            it.number: own.get(it.number) or shared.get(it.puzzle.instructions(), "")
            for it in self.tasks
        }
        for number, example in examples.items():
            if not example:
                cause = "is in a round that prints no rules, and has no worked example"
                raise Refusal(cause, self.state.puzzles[number].file)
        return examples

    def _holder(self, entrant: int, copy: int) -> tuple[tuple[str, str], ...]:
        teams = self.round.plan.teams
        labels = ("Team", "Country", "Number", "Table") if teams else _PERSON
        if not entrant:
            return (*((label, "") for label in labels), ("Spare", str(copy)))
        it = self.state.entrants(self.round)[entrant]
        values = (
            it.name,
            it.country if teams else team_of(self.state, it),
            str(entrant),
            desk_of(it),
        )
        return (*zip(labels, values, strict=True), *[("Copy", str(copy))] * (copy > 1))


def _worked(text: str) -> _Figures:
    board = parse(text, _EXAMPLE)
    if board.puzzle.check(board.answer):
        raise Refusal(f"the worked example of {board.puzzle.name} needs its right answer")
    return ("EXAMPLE", board.puzzle.drawing()), ("SOLUTION", solved(board.puzzle, board.answer)[0])
