"""Rounds: their plans, their clocks, and what each entrant handed in."""
