"""Reads what is written in cells: numbers, capitals and symbols."""

from scanner.handwriting.cells import read_cells
from scanner.handwriting.network import MARGIN, SIZE

__all__ = ["MARGIN", "SIZE", "read_cells"]
