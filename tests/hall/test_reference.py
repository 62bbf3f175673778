from hall.bundled import example_path
from hall.paper.printing.solved import solved
from judge.puzzles.boards.drawing import Stroke, Text
from judge.puzzles.formats import load, parse


def test_bridges_do_not_cover_the_islands_numbers():
    board = load(example_path("hashi"))
    (drawing,) = solved(board.puzzle, board.answer)
    last = max(i for i, shape in enumerate(drawing.shapes) if isinstance(shape, Stroke))
    assert sum(isinstance(it, Text) for it in drawing.shapes[last:]) == len(board.puzzle.cells)


def test_each_solution_of_an_answer_key_is_drawn():
    keys = '[[solution]]\nshade = "# ."\n[[solution]]\nshade = ". #"'
    puzzle = parse(f'genre = "answer-key"\nsize = "1x2"\n{keys}\n[clues]\nmarks = "shade"').puzzle
    first, second = solved(puzzle, puzzle.solution[0])
    assert first != second
