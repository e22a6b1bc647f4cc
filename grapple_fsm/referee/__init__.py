"""Load an encounter, check a move, resolve it and append it."""
