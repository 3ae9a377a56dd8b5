"""What earlier releases stored gets the safe defaults, and nothing is lost to them.

Release 1 wrote `format-4-albums`. Ana has a key, Bo only a token, and Chidi a browser. Table CLSD closed after Chidi
had left, STLL is over and Zed has sat down since, and PLNG is at its first reveal.
"""

import logging
import os
import shutil
import signal
import subprocess
import sys

import pytest

from games.protocol.requests import Refusal
from games.table import owners
from server.hub.deck_watcher import CLEAN_UP_EVERY
from server.hub.migrations.upgrade import BACKUPS_KEPT
from server.session import own_albums
from tests.decks.saving import jpeg, zipped
from tests.server.hub.test_deck_watcher import decks_on_offer
from tests.server.hub.test_migrations import FIXTURES, KILLED_AT_A_STATEMENT, contents
from tests.support.serving import serving
from tests.support.ssh_json import eventually, guests_of, new_key, play

PHOTOS = zipped({"Gran.jpg": jpeg("red"), "Rex.jpg": jpeg("blue")})


@pytest.fixture
def old(tmp_path):
    (tmp_path / "data").mkdir()
    return shutil.copy(FIXTURES / "format-4-albums.sqlite3", tmp_path / "data/tables.sqlite3")


async def test_every_album_opens_whole_for_all_who_played(tmp_path, old):
    async with serving(tmp_path) as server, guests_of(server.port) as guests:
        for code, teller in (("CLSD", "Ana"), ("STLL", "Bo")):
            for key in ("SHA256:ana", "browser:chidi"):
                album = await own_albums.by_key(server.hub, key, code)
                assert [story.text for story in album.stories] == [f"The secret tale of {teller}"]
                assert album.guests == ("Ana", "Bo", "Chidi") and len(album.games) == 1
            assert f"tale of {teller}" in (await guests.run(f"album bo{code}"))[1]
        listed = {
            album.code: len(album.own_stories)
            for album in await own_albums.listed(server.hub, own_albums.of_key("SHA256:ana"))
        }
        assert listed == {"CLSD": 1, "STLL": 0}
        assert server.hub.store.standings["SHA256:ana"][1] == 2
        with pytest.raises(Refusal):
            await own_albums.by_key(server.hub, "SHA256:zed", "STLL")


async def test_a_table_becomes_its_hosts_and_unlisted_and_its_last_story_can_still_be_kept(tmp_path, old):
    async with serving(tmp_path) as server, guests_of(server.port) as guests:
        ana = await guests.enter("rejoin anaplng")
        table = server.hub.find("PLNG").table
        assert server.hub.listed == {} and table.name(table.roster.owner) == "Ana"
        assert "keep" not in [control["command"] for control in ana.frame["controls"]]  # Bo was never asked.
        await ana.do(command="keep_story")
        assert "The secret tale of Ana" in (await guests.run("album boplng"))[1]  # Bo has not come back.
        for command in ({"command": "end"}, {"command": "lobby"}, {"command": "set", "key": "preset", "value": "none"}):
            await ana.do(**command)
        assert server.hub.find("PLNG").table.settings["cards"] == "6"


@pytest.mark.parametrize(("statement", "nth"), [("RENAME COLUMN", 1), ("UPDATE albums", 2), ("COMMIT", 1)])
async def test_a_kill_in_the_middle_of_the_albums_loses_none(tmp_path, old, statement, nth):
    before = contents(old)
    killed = subprocess.run([sys.executable, "-c", KILLED_AT_A_STATEMENT, old, statement, str(nth)])
    assert killed.returncode == -signal.SIGKILL and contents(old) == before
    async with serving(tmp_path) as server:
        assert len(await own_albums.listed(server.hub, own_albums.of_key("browser:chidi"))) == 2


async def test_the_backup_goes_after_a_week(tmp_path, old):
    async with serving(tmp_path) as server:
        (backup,), clock = server.options.data.glob("*.backup"), server.hub.clock
        made = clock.now() - BACKUPS_KEPT + 1.5 * CLEAN_UP_EVERY
        os.utime(backup, (made, made))
    async with serving(tmp_path, clock) as server:
        await server.hub.settled()
        assert backup.exists()
        clock.advance(2 * CLEAN_UP_EVERY)
        await eventually(lambda: not backup.exists())


@pytest.fixture
def uploads(tmp_path):
    """Gives Ana's key."""
    key, folder = new_key(), tmp_path / "decks"
    folder.mkdir()
    for name, game, owner, cards in (
        ("anas", "amnesia", f'"{key.get_fingerprint()}"', b"Sit\nStay"),
        ("anybodys", "amnesia", "null", b"Heel\nBeg"),
        ("family", "memoria", "null", PHOTOS),
        ("traps", "amnesia", "null", b"Fetch\nRoll over"),
    ):
        (folder / f"{name}.upload").write_bytes(f'{{"format":1,"game":"{game}","owner":{owner}}}\n'.encode() + cards)
    return key


async def test_old_uploads_become_their_owners_and_the_log_says_so_once(tmp_path, uploads, caplog):
    caplog.set_level(logging.WARNING)
    for _ in range(2):
        async with serving(tmp_path) as server, guests_of(server.port) as guests:
            await server.decks.read_new_files()
            assert decks_on_offer(await guests.enter("new amnesia"))[3:] == ["traps", "anybodys", "traps-2"]
            assert "anas" in decks_on_offer(await guests.enter("new amnesia", key=uploads))
            assert "family" not in decks_on_offer(await guests.enter("new memoria"))
            assert server.hub.catalog.decks["traps"].size > 2
            assert [deck.size for deck in server.hub.catalog.uploads] == [2] * 4
    anas, family, traps = sorted(caplog.messages)
    assert "decks share 'anas'" in anas and "decks share 'family'" in family and "now called 'traps-2'" in traps


async def test_a_table_that_is_playing_a_deck_which_is_now_private_plays_on(tmp_path):
    async with serving(tmp_path) as server, guests_of(server.port) as guests:
        await guests.run("deck add family --shared", PHOTOS)
        tokens = [guest.frame["rejoin"] for guest in await guests.table("memoria", 2, deck="family", cards=2)]
    shutil.rmtree(next(tmp_path.glob("decks/*.deck")))
    (tmp_path / "decks/family.upload").write_bytes(b'{"format":1,"game":"memoria","owner":null}\n' + PHOTOS)
    async with serving(tmp_path) as server, guests_of(server.port) as guests:
        party = [await guests.enter(f"rejoin {token}") for token in tokens]
        assert all(card["image"] for card in party[0].frame["panels"][0]["cards"])
        await play(party)
        assert "family" not in owners.decks_at(server.hub.find(party[0].code).table, server.hub.catalog).decks
