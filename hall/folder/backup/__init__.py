"""A copy of a live event, from which a spare laptop can go on."""
