"""Team puzzles in which four players each fill the grid with a pen of their own colour."""
