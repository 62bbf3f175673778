"""Penpa+ links, which hold a drawing rather than a puzzle of some genre."""
