"""Genres whose grid must first be put together from pieces."""
