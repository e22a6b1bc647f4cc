"""Plain values, as people type them, to the structs of a rule set."""
