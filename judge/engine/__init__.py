"""Commands, events, the fold, the clock and undo. The subjects are built on these."""
