"""A roster as organisers lay it out, read into people and teams."""
