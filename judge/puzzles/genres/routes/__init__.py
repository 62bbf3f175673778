"""Genres solved by drawing paths with ends."""
