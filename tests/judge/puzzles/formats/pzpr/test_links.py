import re
from urllib.parse import quote

import pytest

from judge.puzzles.formats import dumps, load, parse
from judge.refusal import Refusal

QUERY = "nurikabe/3/2/2i1g"
LINK = f"https://puzz.link/p?{QUERY}"
CELLS = {(0, 0): 2, (1, 1): 1}


def linked(query, **named):
    return load(f"https://puzz.link/p?{query}", **named).puzzle


@pytest.mark.parametrize(
    "link",
    [
        LINK,
        f"{LINK}/",
        f" {LINK}\n",
        f"{LINK}&fbclid=a-1",
        f"{LINK}#top",
        f"puzz.link/p?{QUERY}",
        f"HTTP://pzv.jp/p.html?{QUERY}",
        f"https://pzprxs.vercel.app/p?type=editor&{QUERY}",
        "https://puzz.link/p?nurikabe_edit/3/2/2i1g",
        "https://puzz.link/p?nurikabe%2F3%2F2%2F2i1g=",
        "https://puzz.link/p?" + quote("pzprv3/nurikabe/2/3/2 . . /. 1 . /"),
        "https://puzz.link/p?" + quote("pzprv3\nnurikabe\n2\n3\n2 . .\n. 1 ."),
    ],
)
def test_a_link_is_read_however_it_was_passed_on(link):
    puzzle = load(link).puzzle
    assert (puzzle.id, puzzle.rows, puzzle.columns, puzzle.cells) == ("nurikabe", 2, 3, CELLS)


@pytest.mark.parametrize(
    "text",
    [
        f"Round 1, puzzle 2\n\n{LINK}\n\nGood luck\n",
        f"<{LINK}>",
        f"{LINK[:-3]}\n{LINK[-3:]}\n",
        f"[InternetShortcut]\nURL={LINK}\nIconIndex=0\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_link_saved_in_a_file(tmp_path, text, encoding):
    (tmp_path / "saved").write_text(text, encoding=encoding, newline="\r\n")
    assert load(tmp_path / "saved").puzzle.cells == CELLS


def test_a_link_inside_a_toml_file_is_only_text():
    assert parse(f'genre = "tapa"\nsize = 2\ntitle = """\n{LINK}"""').puzzle.title == LINK


def test_two_links_in_a_file_are_refused():
    with pytest.raises(Refusal, match="holds 2 links"):
        parse(f"{LINK}\n{LINK}")


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("", "not a link that holds a puzzle"),
        ("nurikabe/3", "cut off before the grid's size"),
        ("nurikabe/3/3/2i1", "cut off in the grid, at row 2, entry 3: 4 of 9 places are missing"),
        ("nurikabe/3/3/2i-1", "cut off in the grid, at row 2, entry 2"),
        ("skyscrapers/4/4/k13", "cut off in the outside clues"),
        ("lits/4/4/0000", "cut off in the level borders"),
        ("battleship/6/6/g12h2g30g3gk0r3w", "cut off before the pieces"),
        ("battleship/3/3/lo/2/11g", "cut off before the last piece"),
        ("slalom/d/3/3/717g", "cut off before the start"),
        ("nurikabe/3/2/2i1g5", "'5' is left over"),
        ("nurikabe/3/2/2i1z", "character 4 after the link's size: this runs past the end"),
        ("nurikabe/3/2/2i!g", "character 3 after the link's size: '!' cannot stand here"),
        ("nurikabe/999999/999999/", "is not from 1 to 64 cells a side"),
        ("heyawake/3/2/00", "the genre 'heyawake' is not supported"),
        ("nurikabe/v:/3/2/2i1g", "variant (v:)"),
        ("nurikabe/q/3/2/2i1g", "the variant 'q'"),
        ("yajilin/o/3/3/i", "outside the loop"),
        ("lits/d/2/2/00", "an old encoding"),
        ("fillomino/2/2/jg0", "a given border is not supported"),
        ("pzprv3/fillomino/1/2/. ./. ./X", "entry 1: a given border is not supported"),
        ("compass/2/1/_g", "a hole in the grid is not supported"),
        ("tilepaint/2/1/011g...", "a clue inside the grid is not supported"),
        ("magnets/1/1/j", "a plate of one cell"),
        ("walllogic/2/1/.g", "a ? clue is not supported"),
        ("battleship/3/3/lo/9999/11g", "limit of 200"),
    ],
)
def test_a_bad_link_is_refused_with_its_cause(query, cause):
    with pytest.raises(Refusal, match=re.escape(cause)):
        linked(query)


def test_a_link_cannot_be_taken_for_an_unrelated_genre():
    with pytest.raises(Refusal, match="this is a nurikabe puzzle"):
        linked(QUERY, genre="tapa")


@pytest.mark.parametrize(
    ("query", "clues"),
    [
        ("mashu/f/3/2/5i", {"visits_all": True}),
        ("shikaku/20/15/+12c" + "z" * 14 + "y", {"cells": {(0, 0): 300}}),
        ("hitori/2/2/-11z12", {"cells": {(0, 0): 37, (0, 1): 35, (1, 0): 1, (1, 1): 2}}),
        ("walllogic/3/1/1g+", {"cells": {(0, 0): 1, (0, 2): -1}}),
        ("tilepaint/2/1/gh1..", {"top": {0: 1}, "left": {}}),
        (
            "magnets/3/1/01l894",
            {
                "column_minus": {0: 0},
                "column_plus": {0: 1},
                "cells": {(0, 0): "plus"},
                "regions": (((0, 0), (0, 1)), ((0, 2),)),
            },
        ),
    ],
)
def test_rarer_codes_are_read_and_written(query, clues):
    puzzle = linked(query)
    assert {name: getattr(puzzle, name) for name in clues} == clues
    assert dumps(parse(f"https://puzz.link/p?{query}"), "url").rstrip("/").endswith(query)


@pytest.mark.parametrize(
    ("query", "number"),
    [("d/3/3/631731/0", ("left", 1)), ("p/3/3/63171/0", ("", 1)), ("3/3/63171/0", ("left", 1))],
)
def test_each_age_of_suraromu_link(query, number):
    puzzle = linked(f"slalom/{query}")
    assert puzzle.cells == {(0, 0): "start", (1, 0): "gate-across", (1, 1): "block"}
    assert puzzle.numbers == {(1, 1): number}


@pytest.mark.parametrize(
    "pasted",
    [
        f"<{LINK}>",
        f'{LINK}"',
        f"“{LINK}”.",
        f"[Round 1, puzzle 2]({LINK})",
        f"- [{LINK}](<{LINK}>)",
        f"https://eur01.safelinks.protection.outlook.com/?url={quote(LINK, safe='')}&data=05%7C01",
        f"https://www.google.com/url?sa=D&q={quote(LINK, safe=':/')}&source=gmail",
        f"https://urldefense.com/v3/__{LINK}__;!!AbC$",
    ],
)
def test_a_link_as_mail_and_chat_wrap_it(pasted):
    assert load(pasted).puzzle.cells == parse(f"Here it is:\n{pasted}\n").puzzle.cells == CELLS


def test_a_stray_border_inside_a_region_is_dropped():
    stray, clean = (load(f"https://puzz.link/p?lits/3/3/{it}000") for it in "g0")
    assert stray.puzzle.fingerprint == clean.puzzle.fingerprint
