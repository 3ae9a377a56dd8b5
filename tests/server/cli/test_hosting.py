"""Starting and stopping a real server process."""

import errno
import re
import socket

import pytest

from server.config import CannotStart
from server.transports import addresses, directions
from tests.support.process import MISREMEMBER, server_process
from tests.support.serving import serving
from tests.support.ssh_json import guests_of, play
from tests.support.ssh_lines import run
from tests.support.ssh_screen import on_a_terminal, ssh_screen


async def test_the_host_key_is_kept_and_the_data_is_private(tmp_path):
    fingerprints = []
    for folder in (tmp_path, tmp_path / "data"):
        async with server_process(tmp_path / "data", cwd=folder) as server, guests_of(server.port) as guests:
            fingerprints.append((await guests.connect()).get_server_host_key().get_fingerprint())
            assert fingerprints[-1] in server.banner
            assert "Only this machine can connect, with no password" in server.banner
            modes = {path.stat().st_mode & 0o77 for path in (tmp_path / "data", *(tmp_path / "data").iterdir())}
    assert fingerprints[0] == fingerprints[1] and modes == {0}


async def test_options_come_from_the_environment_too(tmp_path):
    async with server_process(tmp_path, env={"MISREMEMBER_PASSWORD": "swordfish"}) as server:
        assert "Guests need the password" in server.banner and "swordfish" not in server.banner


async def refusal(*flags):
    status, _, error = await run(*MISREMEMBER, "serve", "--bind", "127.0.0.1", "--port", 0, *flags)
    assert status == 1 and error.count("\n") == 1, error
    return error


async def test_a_start_that_fails_gives_one_line_with_the_way_out(tmp_path):
    (tmp_path / "file").touch()
    async with server_process(tmp_path / "data") as server:
        assert re.search("in use by another server.*--data", await refusal("--data", tmp_path / "data"))
        assert re.search("already in use.*--port", await refusal("--data", tmp_path / "b", "--port", server.port))
    assert re.search("Can't write to the data folder.*--data", await refusal("--data", tmp_path / "file/data"))
    assert "no public key" in await refusal("--data", tmp_path / "b", "--allow-keys", tmp_path / "file")
    (tmp_path / "b/owner.sock").mkdir()
    assert re.search("Can't make the socket.*--data", await refusal("--data", tmp_path / "b"))


async def test_a_port_that_is_not_allowed_gives_the_way_out(tmp_path, monkeypatch):
    def forbidden(*_, **__):  # Root may have any port, so the system can't be relied on to refuse.
        raise PermissionError(errno.EACCES, "Permission denied")

    monkeypatch.setattr(socket, "create_server", forbidden)
    with pytest.raises(CannotStart, match=r"may not listen on port.*--port 2222"):
        async with serving(tmp_path):
            pass


def test_the_line_to_share():
    assert addresses.reachable("192.0.2.7") == ["192.0.2.7"]
    assert directions.ssh_line("KWRT", "192.0.2.7", 22) == "ssh KWRT@192.0.2.7"
    assert directions.ssh_line("KWRT", "192.0.2.7", 2222) == "ssh -p 2222 KWRT@192.0.2.7"


async def test_sigterm_tells_the_players_saves_and_exits_0_and_the_log_holds_no_secret(tmp_path):
    async with server_process(tmp_path) as server, guests_of(server.port) as guests:
        ana, bo = await guests.table("memoria", 2)
        odd = await guests.enter(f"watch {ana.code}", "[/]\x1b[31mRed\x07")
        await play([ana, bo], until="vote")
        await odd.hang_up()
        server.terminate()
        message, status = await ana.goodbye()
        log = (await server.communicate())[1].decode()
    assert "Your game is saved" in message and ana.frame["rejoin"] in message
    assert (status, server.returncode) == (0, 0)
    assert f"Bo (127.0.0.1) joined table {ana.code}" in log and "[/]Red dropped" in log
    assert not re.search(f"Zanzibar|{ana.frame['rejoin']}|\x1b|\x07|Warning|Traceback", log)


@pytest.mark.parametrize(("game", "moment"), [("amnesia", "declare"), ("memoria", "vote")])
async def test_a_server_killed_in_mid_turn_has_every_move_and_the_game_is_finished(tmp_path, game, moment):
    async with server_process(tmp_path) as server, guests_of(server.port) as guests:
        before = await guests.table(game)
        await play(before, until=moment)
        server.kill()
    async with server_process(tmp_path) as server, guests_of(server.port) as guests:
        assert "Tables restored: 1." in server.banner
        party = [await guests.enter(f"rejoin {guest.frame['rejoin']}") for guest in before]
        for was, now in zip(before, party, strict=True):
            now.heard[:0] = was.heard
            assert now.frame["panels"][:-1] == was.frame["panels"][:-1]  # The last is the chat, which has news.
            assert (now.prompt and now.prompt["token"]) == (was.prompt and was.prompt["token"])
        await play(party)
        assert party[0].frame["winners"]


async def test_play_seats_the_host_in_this_terminal_and_friends_join_by_the_line_on_screen(tmp_path):
    async with on_a_terminal(*MISREMEMBER, "play", "--bind", "127.0.0.1", "--port", "0", "--data", tmp_path) as host:
        await host.sees("What shall we play?")
        host.type("2\r")
        await host.sees("What is your name?")
        host.type("Ana\r")
        await host.sees("lobby")
        port, code = re.search(r"ssh -p (\d+) (\w{4})@", host.words).groups()
        async with ssh_screen(port, user=code.lower()) as friend:
            await friend.sees("What is your name?")
            friend.type("Bo\r")
            await host.sees("Bo joined")
            host.type("\x03\x03")
            await host.sees("the server keeps running")
            host.process.terminate()
            await friend.sees("The server is stopping")
        assert await host.process.wait() == 0
