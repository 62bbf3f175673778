"""A PDF that is drawn in millimetres from the top left corner of each page."""

import io
from collections.abc import Iterator
from contextlib import contextmanager

from reportlab import rl_config
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from scanner.sheets.layout import Paper

rl_config.useA85 = 0  # Spelling a scan out in ASCII is slow, and makes it a quarter larger.


class Pdf:
    """The same pages always give the same bytes."""

    def __init__(self, title: str, scale: float = 1) -> None:
        self._file, self._unit, self._begun = io.BytesIO(), mm * scale, False
        self.canvas = Canvas(self._file, invariant=True)
        self.canvas.setTitle(title)
        self.canvas.setCreator("Puzzle Hall")

    def begin_page(self, paper: Paper) -> None:
        if self._begun:
            self.canvas.showPage()
        self._begun, unit = True, self._unit
        self.canvas.setPageSize((paper.width * unit, paper.height * unit))
        self.canvas.transform(unit, 0, 0, -unit, 0, paper.height * unit)

    @contextmanager
    def beside(self, paper: Paper, place: int) -> Iterator[None]:
        """Draws on one of the pages that lie side by side on a larger one, counted from 0."""
        self.canvas.saveState()
        self.canvas.translate(place * paper.width, 0)
        yield
        self.canvas.restoreState()

    def on_both_sides(self, short_edge: bool) -> None:
        """Some viewers set up their print dialog from this."""
        self.canvas.setViewerPreference(
            "Duplex", f"DuplexFlip{'Short' if short_edge else 'Long'}Edge"
        )
        self.canvas.setViewerPreference("PrintScaling", "None")

    def finish(self) -> bytes:
        self.canvas.save()
        return self._file.getvalue()
