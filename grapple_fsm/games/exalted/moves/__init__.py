"""One file to a move. A file that is put here is a move of the game."""
