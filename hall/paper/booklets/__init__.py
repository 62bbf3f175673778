"""The organiser's own booklets in an event folder."""
