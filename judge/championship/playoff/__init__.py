"""Commands that draw a play-off and run its heats."""
