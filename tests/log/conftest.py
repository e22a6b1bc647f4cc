from contextlib import ExitStack, closing

import pytest

from grapple_fsm.log.urls import open_store


@pytest.fixture(params=["sqlite", "redis", "cluster"])
def store_url(request):
    """A module that also wants `memory` parametrizes this indirectly."""
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture
def opened():
    """Opens stores, and closes them after the test."""
    with ExitStack() as stack:
        yield lambda url, **options: stack.enter_context(closing(open_store(url, **options)))
