"""Genres solved by drawing one loop along the grid lines."""
