"""Genres solved by writing numbers."""
