"""Genres in which no row or column holds a value twice."""
