"""Layouts by themselves, so that those of genres that we do not have are tested too."""

import pytest

from judge.puzzles.formats import parse
from judge.puzzles.formats.pzpr.blocks import Lines
from judge.puzzles.formats.pzpr.layouts import LAYOUTS
from judge.puzzles.formats.pzpr.sections import Body
from judge.puzzles.formats.pzpr.tokens import Contents
from judge.puzzles.genres import genre_ids
from judge.refusal import Refusal

DOMINO = ((0, 0), (0, 1))


@pytest.mark.parametrize(
    ("name", "file", "body", "clues"),
    [
        ("simpleloop", ". * ./. . *", "8g", {"cells": {(0, 1): "tree", (1, 2): "tree"}}),
        ("geradeweg", "2 . ./. - .", "2i.g", {"cells": {(0, 0): 2, (1, 1): -1}}),
        ("invlitso", "1 0/1 0/0 0 0", "k0", {"parted": {DOMINO: 1, ((1, 0), (1, 1)): 1}}),
        (
            "pentatouch",
            "1/21o/. . . ./. 1 . ./. . . .",
            "01/1/21o",
            {"corners": {(1, 1): "black"}, "pieces": (DOMINO,)},
        ),
        (
            "pentatouch",
            "1/21o/. . . ./. . 1 ./. . . .",
            "1/1/21o",
            {"corners": {(1, 2): "black"}, "pieces": (DOMINO,)},
        ),
    ],
)
def test_a_file_and_a_link_hold_the_same_clues(name, file, body, clues):
    layout, from_file, from_link = LAYOUTS[name], Contents(2, 3), Contents(2, 3)
    lines, link = Lines(enumerate(file.split("/"))), Body(body)
    for block in layout.file:
        block.read(lines, from_file)
    for section in layout.link:
        section.decode(link, from_link)
    assert from_file.clues == from_link.clues == clues
    assert "".join(section.encode(from_link) for section in layout.link) == body


def test_a_layout_whose_genre_we_lack_is_refused_by_name():
    for layout in LAYOUTS.values():
        if layout.genre not in genre_ids():
            with pytest.raises(Refusal, match=layout.genre):
                parse(f"pzprv3/{layout.id}/4/4")
