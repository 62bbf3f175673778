"""The small championship with real puzzles, and ways to read what is printed for it."""

from pathlib import Path

import pypdfium2
import zxingcpp

from hall.bundled import example_path
from hall.paper.printing.orders import Order
from judge.puzzles.formats import load
from scanner.sheets import A4
from scanner.sheets.code import parse_stamp
from tests.judge.contest import Contest, plan

NO_FOLDER = Path("no-such-event")
GENRES = [
    *("sudoku", "masyu", "akari"),
    *("tapa", "nurikabe", "slitherlink", "tents"),
    *("doppelgangers", "masyu", "sudoku", "counter-games"),
]


def text_of(genre):
    return example_path(genre).read_text("utf-8")


def contest(changes=None, **options):
    """`changes` go to the plans of the rounds that they name."""
    set_up = plan(**options)
    puzzles = [
        it.model_copy(
            update={
                "genre": genre,
                "text": text_of(genre),
                "fingerprint": load(example_path(genre)).puzzle.fingerprint,
            }
        )
        for it, genre in zip(set_up.puzzles, GENRES, strict=True)
    ]
    rounds = [it.model_copy(update=(changes or {}).get(it.id, {})) for it in set_up.rounds]
    return Contest(set_up.model_copy(update={"puzzles": puzzles, "rounds": rounds}))


def order(state, key=None, folder=NO_FOLDER, tell=print, **fields):
    return Order(folder, state, A4, tell, round=key and state.round(key), **fields)


def texts(pdf):
    pages = pypdfium2.PdfDocument(pdf)
    return [" ".join(page.get_textpage().get_text_range().split()) for page in pages]


def stamps(pdf, page):
    picture = pypdfium2.PdfDocument(pdf)[page].render(scale=2, grayscale=True).to_pil()
    found = [parse_stamp(it.text) for it in zxingcpp.read_barcodes(picture)]
    return sorted(filter(None, found), key=lambda it: it.code.puzzle)
