"""Trains the network of `scanner.marks` on simulated paper."""
