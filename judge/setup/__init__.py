"""Setting up: the programme of rounds and heats, and what has been printed of it."""
