"""The rule sets that come with grapple-fsm. They load by entry point, as any other does."""
