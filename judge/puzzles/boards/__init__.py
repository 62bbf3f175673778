"""A board is a geometry, clues and layers of marks."""
