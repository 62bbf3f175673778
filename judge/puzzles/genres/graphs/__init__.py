"""Genres on a free graph of circles and paths."""
