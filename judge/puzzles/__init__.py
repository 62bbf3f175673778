"""Boards, clues, rules, genres, their files, and the solver."""
