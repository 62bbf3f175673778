"""Genres solved by placing symbols."""
