"""Follows a taped-down sheet from frame to frame, far more cheaply than finding it in each."""
