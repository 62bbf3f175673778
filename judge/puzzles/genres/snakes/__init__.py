"""Genres whose answer is a chain of cells that does not touch itself."""
