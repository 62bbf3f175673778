"""Team puzzles about squares, which are answered with stickers."""
