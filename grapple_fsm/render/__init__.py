"""Results as lines of styled text. Nothing here writes, so the commands and the API share it."""
