"""Genres solved by drawing borders between cells."""
