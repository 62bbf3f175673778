"""What needs no token and no log, and so is shared with replays and relays."""
