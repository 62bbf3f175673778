import json
import random
import re
from urllib.parse import quote

import pytest

from judge.puzzles.formats import dumps, load, parse
from judge.puzzles.formats.penpa.packing import MOST_INFLATED
from judge.puzzles.genres import genre_ids
from judge.refusal import Refusal
from tests.judge.puzzles.formats.penpa.packed import (
    COUNT,
    SITE,
    border,
    cell,
    lines_of,
    link,
    number,
    pack,
    solution,
)

ISLANDS = {"number": {cell(0, 0): number(2), cell(2, 3): number("3")}}
SHADED = solution(shade=[cell(0, 2), cell(1, 1)])
STAR = {"symbol": {cell(1, 2): [2, "star", 2]}}
HALVES = {border((r, 2), (r + 1, 2)): 2 for r in range(4)}
QUARTERS = HALVES | {border((2, c), (2, c + 1)): 2 for c in range(4)}


def test_a_tag_names_the_genre_and_the_answer_comes_along():
    board = load(link(ISLANDS, SHADED, tags=["classic", "Nurikabe"]))
    assert (board.puzzle.id, board.puzzle.title) == ("nurikabe", "Rain, then sun")
    assert board.puzzle.cells == {(0, 0): 2, (2, 3): 3}
    assert board.answer == {"shade": {(0, 2): 1, (1, 1): 1}}


def test_an_edit_link_gives_its_answer_layer_without_the_notes():
    bulbs = {cell(0, 1): [3, "sun_moon", 1], cell(0, 2): [8, "ox_E", 1]}
    drawn = {"symbol": bulbs, "surface": {cell(3, 3): 2}}
    blocks = {"surface": {cell(0, 0): 4, cell(2, 2): 4}, "number": {cell(0, 0): number(1, 4)}}
    board = load(link(blocks, answer=drawn), "akari")
    assert board.puzzle.cells == {(0, 0): 1, (2, 2): -1}
    assert board.answer == {"symbol": {(0, 1): "circle"}}


def test_diagonal_edges_are_strokes():
    edges = [f"{border((0, 0), (1, 1))},1", f"{border((0, 2), (1, 1))},1"]
    board = load(link({}, solution(edges=edges)), "slalom")
    assert board.answer == {"stroke": {(0, 0): "falling", (0, 1): "rising"}}


@pytest.mark.parametrize(
    "saved",
    [
        lambda url: url.replace("#", "?"),
        lambda url: url.removeprefix("https://"),
        lambda url: url.removeprefix(SITE),
        lambda url: re.sub(r"(?<=p=).*", lambda match: quote(match[0], safe=""), url),
        lambda url: url.replace("+", " ").rstrip("="),
        lambda url: "My puzzle:\n<" + "\n".join(re.findall(".{1,70}", url)) + ">\n",
    ],
)
def test_a_link_as_people_pass_it_on(saved):
    assert parse(saved(link(ISLANDS)), genre="nurikabe").puzzle.cells == {(0, 0): 2, (2, 3): 3}


def test_options_come_from_the_margin_unless_they_are_given():
    count = {"number": {cell(-1, 2): number(1)}, "symbol": {cell(-1, 3): [2, "star", 2]}}
    url = link(count | {"lineE": QUARTERS})
    assert load(url, "star-battle").puzzle.stars == 1
    with pytest.raises(Refusal, match="stars: must be a whole number"):
        load(url, "star-battle", {"stars": "many"})


@pytest.mark.parametrize(
    ("url", "genre", "cause"),
    [
        (link(ISLANDS | STAR), "nurikabe", "the symbol 'star' at r2c3 is no part of Nurikabe"),
        (link({"number": {cell(-1, 1): number(2)}}), "nurikabe", "'2' above r1c2"),
        (link({"number": {COUNT + cell(0, 0): number(2)}}), "nurikabe", "'2' at r2c2"),
        (link({"number": {cell(0, 0): number(2, 10)}}), "nurikabe", "red type at r1c1"),
        (link({"number": {cell(0, 0): number("2_1", 1, "2")}}), "nurikabe", "an arrow"),
        (link({"number": {cell(0, 0): number(9)}}), "slitherlink", "r1c1.*from 0 to 4"),
        (link({"number": {cell(0, 0): number(2, 6), cell(3, 3): number(2)}}), "cave", "ring"),
        (link({"number": {cell(0, 0): number("?", 7)}}), "four-winds", "needs its number"),
        (link({"surface": {cell(0, 1): 3}}), "tapa", r"fill \(grey\) at r1c2"),
        (link({}, holes=[(1, 1)]), "masyu", r"\(hole\) at r2c2"),
        (link({"lineE": HALVES}), "nurikabe", "an edge at r1c3"),
        (link({"lineE": HALVES}), "sudoku", "a gap in the edges at r3c1"),
        (link({"lineE": {border((1, 1), (1, 2)): 2}}), "lits", "parts no regions at r2c2"),
        (link({"thermo": [[cell(1, 0), cell(1, 1)]]}), "sudoku", "thermometer at r2c1"),
        (link({"sticker": {cell(0, 0): 1}}), "sudoku", "'sticker' marks"),
        (link({}), "pyramid-climbers", "not set on Penpa.'s square grid"),
        (link({}, grid="hex"), "tapa", "'hex' grid"),
        (link({}, turn=90), "tapa", "turned or mirrored"),
        (link(ISLANDS), None, "names no genre and has no solution"),
        (link(ISLANDS, tags=["sudoku", "killer"]), None, "tagged sudoku, killer"),
        (link(ISLANDS, answer={"surface": {cell(1, 1): 1}}), None, "if its answer layer holds"),
        (link({"symbol": {cell(0, 1): [1, "firefly", 1]}}, SHADED), None, "firefly 1 at r1c2"),
        (link({}, solution(symbols=[f"{cell(0, 0)},1B"])), None, "tri:1 cannot be read"),
        (link({}, solution(shade=[cell(-1, 0)])), None, "shade above r1c1"),
        (link(ISLANDS)[:-9], "nurikabe", "cut off or damaged: its puzzle"),
        (link(ISLANDS, SHADED)[:-6], "nurikabe", "cut off or damaged: its solution"),
        (f"{SITE}m=edit&p=a{' ' * 900_000}a", None, "cut off or damaged"),
        (f"{SITE}m=edit", None, "holds no puzzle"),
        (f"{SITE}m=edit&p={pack('0' * (MOST_INFLATED + 1))}", None, "over the limit"),
        (f"{SITE}m=edit&p={pack('9,9,38')}", None, "old format"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_refusals_say_what_and_where(url, genre, cause):
    with pytest.raises(Refusal, match=cause):
        load(url, genre)


def test_an_unknown_genre_with_its_solution_is_an_answer_key():
    problem = ISLANDS | STAR | {"lineE": HALVES, "surface": {cell(3, 3): 4}}
    edges = [f"{it},1" for it in (*HALVES, border((1, 0), (1, 1)), border((0, 0), (0, 1)))]
    key = solution([cell(0, 2), cell(3, 3)], edges=edges, numbers=[f"{cell(3, 0)},7"])
    board = parse(dumps(load(link(problem, key, tags=["moonwalk"], holes=[(2, 0)]))))
    puzzle = board.puzzle
    assert (puzzle.id, puzzle.instructions()) == ("answer-key", "Shade well.")
    assert [shape.text for shape in puzzle.draw() if hasattr(shape, "text")] == ["2", "3"]
    written = {"shade": {(0, 2): 1}, "number": {(3, 0): 7}, "border": {((1, 0), (1, 1)): 1}}
    assert puzzle.check(written) == []
    assert puzzle.check(written | {"number": {(3, 0): 1}})
    assert puzzle.layers["number"].values == tuple(range(10))
    assert not {(0, 0), (2, 0), (3, 3)} & set(puzzle.layers["number"].sites)


def test_either_way_of_showing_the_answer_is_right_and_so_are_both():
    ways = [[str(cell(1, 1))], [f"{cell(0, 0)},{cell(0, 1)},1"]]
    puzzle = load(link({}, ways, either=["surface", "loopline"])).puzzle
    shade, line = {"shade": {(1, 1): 1}}, {"line": {((0, 0), (0, 1)): 1}}
    assert [bool(puzzle.check(it)) for it in (shade, line, shade | line, {})] == [0, 0, 0, 1]


def mutated(value, rng):
    odd = [None, -1, 0, 2, 7, 98, 10**30, 1e999, "", "1", "_1", "\ud800", "9" * 5000, [], [[]], {}]
    if rng.random() < 0.03:
        return rng.choice(odd)
    if isinstance(value, dict):
        keys = [str(rng.randrange(13 * COUNT)), f"{cell(0, 0)},{rng.randrange(13 * COUNT)}", "x"]
        return {
            rng.choice(keys) if rng.random() < 0.04 else key: mutated(entry, rng)
            for key, entry in value.items()
            if rng.random() < 0.7
        }
    return [mutated(entry, rng) for entry in value] if isinstance(value, list) else value


def test_fuzzed_links_are_read_or_refused():
    rng, genres, read = random.Random(4), genre_ids(), 0
    path = [[cell(1, 0), cell(1, 1), cell(2, 2)]]
    rich = ISLANDS | STAR | {"lineE": HALVES, "surface": {cell(3, 3): 4}, "polygon": path}
    rich |= {"numberS": {4 * COUNT + 4 * cell(1, 1): ["5", 1]}, "arrows": path, "thermo": path}
    key = solution([cell(1, 1)], [f"{cell(0, 0)},{cell(1, 1)},2"], symbols=[f"{cell(3, 0)},1E"])
    for _ in range(2500):
        problem = mutated(rng.choice([rich, ISLANDS, {"lineE": QUARTERS}]), rng)
        lines = lines_of(problem, mutated(rich, rng))
        if rng.random() < 0.2:
            at = rng.choice([0, 0, 2, 5, 17])
            cut = rng.randrange(len(lines[at]))
            lines[at] = lines[at][:cut] + rng.choice('9-,["') + lines[at][cut + rng.randrange(2) :]
        url = f"{SITE}m=solve&p=" + pack("\n".join(lines))
        url += f"&a={pack(json.dumps(mutated(key, rng)))}" * rng.randrange(2)
        try:
            board = load(url, rng.choice([None, "answer-key", rng.choice(genres)]))
        except Refusal as refusal:
            assert len(str(refusal).encode()) < 600
            continue
        board.puzzle.check(board.answer)
        assert parse(dumps(board)).puzzle.template() == board.puzzle.template()
        read += 1
    assert read > 200


def test_a_solvers_clone_is_read_with_its_timer():
    lines = lines_of(ISLANDS, tags=["nurikabe"])
    lines[7:9] = "00:00:01:23:4", json.dumps({"sol_surface": True})
    clone = f"{SITE}m=edit&p={pack(chr(10).join(lines))}&a={pack(json.dumps(SHADED))}&l=solvedup"
    assert load(clone).answer == {"shade": {(0, 2): 1, (1, 1): 1}}


def test_a_stray_edge_inside_a_region_is_dropped():
    stray = load(link({"lineE": HALVES | {border((1, 0), (1, 1)): 2}}), "lits")
    assert stray.puzzle.regions == load(link({"lineE": HALVES}), "lits").puzzle.regions


def test_a_link_in_markdown_or_behind_a_redirect():
    url = link(ISLANDS, SHADED, tags=["nurikabe"])
    for pasted in (f"[Islands]({url})", f"https://mail.example/go?url={quote(url, safe='')}&x=1"):
        assert load(pasted).answer == load(url).answer
