"""Trains the network of `scanner.reading.marks` on simulated paper."""
