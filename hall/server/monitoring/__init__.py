"""How a running server is doing: its figures, and the lines of its logbook."""
