"""GURPS Fourth Edition grappling."""
