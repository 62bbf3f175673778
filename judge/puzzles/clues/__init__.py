"""The kinds of clue that genres declare. Each knows how it is typed, checked and drawn."""
