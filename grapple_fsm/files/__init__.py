"""The input edge: fight files, character sheets and typed moves, made canonical once."""
