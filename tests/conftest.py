import pytest

from tests.support.serving import serving


@pytest.fixture
async def server(tmp_path):
    async with serving(tmp_path) as venue:
        yield venue
