"""What is stored: the state, the events, the set-up and the machine."""
