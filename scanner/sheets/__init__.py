"""Sheets for competitors to solve on, with the corner marks and code that the scanner needs."""

from scanner.sheets.cover import Blank, Cover, Facing
from scanner.sheets.layout import A4, LETTER, PAPERS, Paper, Placement, place
from scanner.sheets.printer import print_sheets
from scanner.sheets.sharing import SharedPage, share_pages
from scanner.sheets.sheet import Heading, Sheet

__all__ = [
    "A4",
    "LETTER",
    "PAPERS",
    "Blank",
    "Cover",
    "Facing",
    "Heading",
    "Paper",
    "Placement",
    "SharedPage",
    "Sheet",
    "place",
    "print_sheets",
    "share_pages",
]
