"""The supported Python API of Puzzle Hall: see docs/python.md."""
