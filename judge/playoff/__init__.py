"""The play-off: its draw, staggered starts, hands, the judging minute, places and rulings."""
