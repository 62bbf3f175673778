"""Finds a square grid that has no corner marks, as in a newspaper, and straightens it."""

from scanner.reading.bare.dots import find_dots
from scanner.reading.bare.finding import Wanted, find_grid
from scanner.reading.bare.grid import BareGrid, Ink, without_lines

__all__ = ["BareGrid", "Ink", "Wanted", "find_dots", "find_grid", "without_lines"]
