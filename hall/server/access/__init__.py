"""Who may connect: a token for each device, handed out once and stored only as its hash."""
