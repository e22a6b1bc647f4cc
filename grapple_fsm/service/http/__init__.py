"""The routes, and the ASGI application that serves them."""
