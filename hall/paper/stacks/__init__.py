"""Whole stacks of scans: their pages, the workers that mark them, and where each one belongs."""
