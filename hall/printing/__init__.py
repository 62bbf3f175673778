"""What an event puts on paper: sheets, booklets, and the lists that run the hall."""

from hall.printing.sheets import heading_of, heat_sheets, save_pdf

__all__ = ["heading_of", "heat_sheets", "save_pdf"]
