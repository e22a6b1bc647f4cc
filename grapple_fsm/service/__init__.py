"""The HTTP server: routes, seats, live feeds and the web table."""
