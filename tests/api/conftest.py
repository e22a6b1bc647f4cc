import pytest

from grapple_fsm import Referee


@pytest.fixture
def referee(store_url):
    with Referee(store_url) as opened:
        yield opened
