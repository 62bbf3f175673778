"""Rounds: their plans, what each entrant hands in, finishing, conduct and the team final."""
