"""Sheets for competitors to solve on, with the corner marks and code that the scanner needs."""

from scanner.sheets.layout import A4, LETTER, PAPERS, Paper, Placement, place
from scanner.sheets.printer import Heading, Sheet, print_sheets

__all__ = [
    "A4",
    "LETTER",
    "PAPERS",
    "Heading",
    "Paper",
    "Placement",
    "Sheet",
    "place",
    "print_sheets",
]
