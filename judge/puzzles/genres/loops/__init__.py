"""Genres solved by drawing one loop."""
