"""The routes behind each staff page."""
