"""Points: for puzzles, for time left, for teams, and the standings that they make."""
