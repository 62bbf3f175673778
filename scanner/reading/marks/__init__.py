"""The network that says what is physically in each cell and on each edge."""
