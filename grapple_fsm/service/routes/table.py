"""The routes of the web table."""

from grapple_fsm.service.routing import Route

ROUTES: list[Route] = []
