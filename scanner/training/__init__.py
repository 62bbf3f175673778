"""Trains the scanner's networks: `python -m scanner.training DATA`. Needs the `train` extra."""
