"""Genres solved by placing pieces from a bank."""
