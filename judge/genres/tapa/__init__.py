"""Tapa and its variants."""
