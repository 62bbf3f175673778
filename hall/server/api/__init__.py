"""What outsiders may build on, and its schema. docs/feed.md is the manual."""
