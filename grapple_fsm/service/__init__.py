"""The HTTP server: routes, seats and live feeds."""
