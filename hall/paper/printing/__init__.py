"""What an event puts on paper: sheets, booklets, and the lists that run the hall."""
