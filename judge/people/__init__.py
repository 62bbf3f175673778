"""Competitors and their teams, and the staff's access."""
