"""Points, bonuses and ranks; the freeze; and what the hall's screens are shown."""
