"""An event's sheets, solved and scanned."""

import io

import numpy as np
import pypdfium2
from PIL import Image

from hall.folder.event import for_printing
from hall.folder.new import create
from hall.paper.printing.sheets import heat_sheets
from judge.puzzles.formats import parse
from judge.puzzles.solver import solve
from scanner.simulation import Page, Writer, fill, photograph, print_page


class Championship:
    def __init__(self, folder):
        create(folder)
        self.folder, self.state = folder, for_printing(folder)
        [heat] = self.state.heats.values()
        self.sheets = {
            (sheet.code.competitor, sheet.code.puzzle): sheet
            for sheet in heat_sheets(self.state, heat)
        }
        self._answers = {}

    def answer(self, puzzle):
        if puzzle not in self._answers:
            board = parse(self.state.puzzles[puzzle].text, "puzzle.toml")
            self._answers[puzzle] = board.answer or solve(board.puzzle, 20).solutions[0]
        return self._answers[puzzle]

    def number(self, genre):
        return next(number for number, it in self.state.puzzles.items() if it.genre == genre)

    def solved(self, sheet, seed=1, answer=None):
        writer = Writer.random(seed, tool="pencil", form="american")
        answer = answer or self.answer(sheet.code.puzzle)
        return fill(print_page(sheet), sheet.template, answer, writer, seed)


def scanned(page, seed=1):
    return photograph(page, seed, "office-grey").encoded()


def back_of(page, drawn):
    """Bare paper, or a grid drawn on it by hand."""
    image = np.full_like(page.image, 255)
    for at in range(400, 901, 50) if drawn else ():
        image[at : at + 3, 400:903] = image[400:903, at : at + 3] = 120
    return scanned(Page(image, page.origin, page.cell))


def save_stack(path, jpegs):
    """As a scanner writes it: one JPEG a page, each stored for itself."""
    pdf = pypdfium2.PdfDocument.new()
    for jpeg in jpegs:
        width, height = (pixels * 72 / 200 for pixels in Image.open(io.BytesIO(jpeg)).size)
        page, image = pdf.new_page(width, height), pypdfium2.PdfImage.new(pdf)
        image.load_jpeg(io.BytesIO(jpeg), inline=True)
        image.set_matrix(pypdfium2.PdfMatrix().scale(width, height))
        page.insert_obj(image)
        page.gen_content()
        page.close()
    pdf.save(path)
    pdf.close()
