import io
import random

import pytest
from PIL import Image

from hall.bundled import example_path
from hall.paper.printing.sheets import heading_of
from judge.puzzles.formats import dumps, load, parse
from judge.puzzles.reading import Reading
from judge.puzzles.solver import solve
from judge.refusal import Refusal
from judge.verdicts.evidence import UNFINISHED
from judge.verdicts.judging import mark
from judge.verdicts.nearness import measured
from judge.verdicts.verdict import Judgement, Verdict


def keyed(*solutions, marks="number 1-3", clues=""):
    tables = "".join(f"[[solution]]\n{solution}\n" for solution in solutions)
    head = f'genre = "answer-key"\nsize = "1x3"\n[options]\nmarks = "{marks}"\n'
    return f"{head}[clues]\n{clues}\n{tables}"


def numbers(*row):
    return {"number": {(0, c): n for c, n in enumerate(row)}}


def png():
    picture = io.BytesIO()
    Image.new("L", (30, 20), 90).save(picture, "PNG")
    return picture.getvalue()


def test_any_stored_solution_is_right_but_no_mixture_of_them():
    puzzle = parse(dumps(parse(keyed('number = "1 2 3"', 'number = "3 2 1"')))).puzzle
    assert puzzle.check(numbers(1, 2, 3)) == puzzle.check(numbers(3, 2, 1)) == []
    assert [fault.sites for fault in puzzle.check(numbers(3, 2))] == [((0, 2),)]
    assert puzzle.check(numbers(1, 2, 1))
    assert solve(puzzle).solutions == (numbers(1, 2, 3),)


def test_nothing_that_is_printed_or_scanned_depends_on_the_key():
    one, other = (parse(keyed(f'number = "{row}"')).puzzle for row in ("1 2 3", ". 1 ."))
    assert one.template() == other.template()
    assert heading_of(one) == heading_of(other)
    drawn = parse(keyed('number = "1 2 3"', clues='shapes = "circle 0,0 radius=1"')).puzzle
    assert drawn.fingerprint != one.fingerprint


def test_quotes_in_a_drawing_round_trip():
    shapes = '''shapes = """\nText 0,-1 "it's ""x=1"" m²" Color=#FF0000 align=left\n"""'''
    (text,) = parse(dumps(parse(keyed('number = "1 . ."', clues=shapes)))).puzzle.shapes
    assert (text.text, text.colour, text.align) == ('it\'s "x=1" m²', "#ff0000", "left")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (keyed(), "solution: is missing"),
        (keyed('number = ". . ."'), "line 7: solution: number 1 has no marks"),
        (keyed('number = "1 2 4"'), "r1c3 has 4, which `marks` does not allow"),
        (keyed('shade = "# . ."'), 'marks = "shade"'),
        (keyed('number = "1 2 3"', clues='cells = "A . ."'), "r1c1 is printed on"),
        (keyed('number = "1 2 3"', marks="glitter"), "line 4: marks: 'glitter' is not one of"),
        (keyed('number = "1 2 3"', marks="number 1-100"), "'1-100' is neither"),
        (keyed(clues="shapes = '''\nline 0,0 1,1\nline 0,0\n'''"), "line 8: shapes: a line needs"),
        (keyed(clues="shapes = 'circle 0,0'"), "needs its radius"),
        (keyed(clues="shapes = 'circle 0,999 radius=1'"), "999 is not from"),
        (keyed(clues="shapes = 'line 0,0 1,1 colour=red'"), "colour must be"),
        ('picture = "solution.png"', "must name a PNG or JPEG"),
        ('genre = "tapa"\nsize = "3"\n[[solution]]', "Tapa has no such clue"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(Refusal, match=cause):
        parse(text)


def test_a_title_points_and_a_picture_are_marked_by_eye(tmp_path):
    (tmp_path / "key.png").write_bytes(png())
    (tmp_path / "fold.toml").write_text('title = "Fold"\npoints = 30\npicture = "key.png"', "utf-8")
    puzzle = parse(dumps(load(tmp_path / "fold.toml"))).puzzle
    assert (puzzle.caption(), puzzle.points, puzzle.solution_picture()) == ("Fold", 30, png())
    assert mark(puzzle, Reading({}), {}).verdict == "review"
    assert puzzle.check({})


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("other.png", png(), "other.png cannot be opened"),
        ("../key.png", png(), "must be in the puzzle's folder"),
        ("key.png", b"%PDF-1.4", "PNG or JPEG"),
        ("key.png", png()[:40], "cut off"),
        ("key.png", png() + bytes(700_000), "larger than"),
    ],
    ids=range(5),
)
def test_a_bad_picture_is_refused(tmp_path, name, content, cause):
    (tmp_path / "key.png").write_bytes(content)
    (tmp_path / "fold.toml").write_text(f'picture = "{name}"', "utf-8")
    with pytest.raises(Refusal, match=f"line 1: picture: .*{cause}"):
        load(tmp_path / "fold.toml")


def test_fuzzed_files_are_read_or_refused():
    rng, words = random.Random(1), example_path("answer-key").read_text("utf-8").split(" ")
    odd = [
        "",
        '"',
        "line",
        "text",
        "nan",
        "-1,1",
        "width=0",
        '"x"',
        "border,",
        "9" * 5000,
        "dash=1",
    ]
    odd += ['"\nboard = "pyramid"\nx = "', "\npicture = 3\n", "\n[[solution]]\n", "²", "radius=1"]
    read = 0
    for _ in range(600):
        changed = list(words)
        changed[rng.randrange(len(words))] += " " + rng.choice(odd)
        try:
            read += bool(parse(" ".join(changed)).puzzle.template())
        except Refusal:
            continue
    assert read > 50


def two_layers(need):
    solution = 'number = "1 2 ."\nshade = ". . #"'
    text = keyed(solution, marks="number 1-3, shade").replace("[clues]", f"{need}\n[clues]")
    return parse(dumps(parse(text))).puzzle


def test_a_layer_is_required_optional_or_an_alternative():
    shaded, astray = {"shade": {(0, 2): 1}}, {"shade": {(0, 0): 1}}
    answers = numbers(1, 2) | shaded, numbers(1, 2), shaded, numbers(1) | shaded
    answers += numbers(1, 2) | astray, {}
    for need, passing in (
        ("", "+-----"),
        ('optional = "shade"', "++--+-"),
        ('alternatives = "number, shade"', "++++--"),
    ):
        puzzle = two_layers(need)
        assert "".join("-" if puzzle.check(it) else "+" for it in answers) == passing
        assert puzzle.fingerprint == two_layers("").fingerprint
    with pytest.raises(Refusal, match="blank sheet would be right"):
        two_layers('optional = "number, shade"')


def test_nothing_is_read_outside_an_irregular_outline():
    text = keyed('number = "1 2 ."', marks="number 1-3, line", clues='absent = ". . #"')
    sites = [it.sites for it in parse(text).puzzle.layers.values()]
    assert sites == [((0, 0), (0, 1)), (((0, 0), (0, 1)),)]


def test_a_complete_answer_that_differs_from_a_confirmed_key_is_seen_whole():
    text = keyed(f'shade = "{"# . " * 6}"', marks="shade").replace("1x3", "1x12")
    puzzle = parse(text, options={"confirmed": True}).puzzle
    for columns, verdict in ((range(1, 12, 2), Verdict.REVIEW), ([1], Verdict.INCORRECT)):
        answer = {"shade": {(0, column): 1 for column in columns}}
        zero = Judgement(Verdict.INCORRECT, answer, (), tuple(puzzle.check(answer)), UNFINISHED)
        judgement, _ = measured(puzzle, zero, puzzle.solution[0], proved=True)
        assert (judgement.verdict, judgement.questions) == (verdict, ())
