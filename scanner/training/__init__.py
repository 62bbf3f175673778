"""Trains the handwriting network: `python -m scanner.training DATA`. Needs the `train` extra."""
