"""A server at its limit of tables."""

from games.engine import events
from games.protocol.requests import Command
from tests.support.serving import serving
from tests.support.ssh_json import guests_of


async def test_practices_that_were_hung_up_on_never_keep_a_host_out_even_after_a_restart(tmp_path):
    async with serving(tmp_path, max_tables=10) as server, guests_of(server.port) as guests:
        for _ in range(10):
            assert "round 1 of 2" in (await guests.run("", b"practice\nAna\n"))[1].lower()
    async with serving(tmp_path, max_tables=10) as server, guests_of(server.port) as guests:
        assert (await guests.enter("new memoria")).frame["status"] == "lobby"
        assert len(server.hub.tables) == len(server.hub.store.load()) == 10


async def test_lobbies_give_way_oldest_first_then_finished_games_and_never_a_game_under_way(tmp_path):
    async with serving(tmp_path, max_tables=5) as server, guests_of(server.port) as guests:
        parties = [await guests.table("amnesia", 2, start) for start in (True, True, False, False)]
        under_way, finished, old_lobby, new_lobby = (party[0].code for party in parties)
        await parties[1][0].do(command="end")
        in_use = (await guests.enter("new amnesia")).code
        for party in parties:
            server.hub.clock.advance(1)
            for guest in party:
                await guest.hang_up()
        assert (await guests.run("new chess"))[0] == 1 and len(server.hub.tables) == 5
        gone = []
        for _ in range(3):
            before = set(server.hub.tables)
            await guests.enter("new memoria")
            gone += before - set(server.hub.tables)
        assert gone == [old_lobby, new_lobby, finished]
        assert '"code":"too_many_tables"' in (await guests.run("new memoria --json"))[1]
        assert {under_way, in_use} <= set(server.hub.tables)


async def test_a_table_with_photos_never_gives_way(tmp_path):
    async with serving(tmp_path, max_tables=1) as server, guests_of(server.port) as guests:
        ana = await guests.enter("new memoria")
        await server.hub.find(ana.code).apply(events.Sent(1, Command("add_photo", value="gran")))
        await ana.hang_up()
        assert "--max-tables" in (await guests.run("new amnesia --name Zed"))[2]
