import pytest

from tests.support.players import game_night


@pytest.fixture
async def night(tmp_path, caplog):
    async with game_night(tmp_path) as opened:
        yield opened
    assert not [record for record in caplog.get_records("call") if record.exc_info], "something crashed"
