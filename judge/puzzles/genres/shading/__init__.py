"""Genres solved by shading cells."""
