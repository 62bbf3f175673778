"""Competitors and their teams."""
