"""Trains the network of `scanner.handwriting` on composed and photographed cells."""
