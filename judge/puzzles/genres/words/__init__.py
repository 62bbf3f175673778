"""Genres solved by placing words."""
