"""Reads the marks on a sheet. It is given a picture and a template, and never a solution."""

from scanner.reading.sheet import read_code, read_page, read_picture

__all__ = ["read_code", "read_page", "read_picture"]
