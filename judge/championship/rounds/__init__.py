"""Commands in the hall while a round is played."""
