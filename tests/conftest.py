import pytest

from tests.support.serving import serving
from tests.support.ssh_json import guests_of


@pytest.fixture
async def server(tmp_path):
    async with serving(tmp_path) as services:
        yield services


@pytest.fixture
def clock(server):
    return server.hub.clock


@pytest.fixture
async def guests(server):
    async with guests_of(server.port) as guests:
        yield guests
