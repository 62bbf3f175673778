"""Puzzles with no rules of their own, judged by their stored solutions or by eye."""
