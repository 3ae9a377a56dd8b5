"""Saved tables, in real SQLite."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from games.engine import events, snapshot
from server.frontends import owner
from server.hub.database import StoreError
from server.hub.live_table import RETRY_SAVING_AFTER
from server.hub.migrations.upgrade import FORMAT_VERSION
from server.hub.store import Profile, Store
from tests.support.chance import any_answer
from tests.support.clock import ManualClock
from tests.support.party import GRACE, Party
from tests.support.serving import serving
from tests.support.ssh_json import guests_of, panel, play

FIXTURES = Path(__file__).parent / "fixtures"


@pytest.fixture
def path(tmp_path):
    return Path(shutil.copy(FIXTURES / f"format-{FORMAT_VERSION}.sqlite3", tmp_path / "tables.sqlite3"))


def sql(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement).fetchall()


def loaded(path):
    with closing(Store(path)) as store:
        return store.load()


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_every_table_of_every_released_format_opens_and_plays_to_its_end(tmp_path, version):
    path = Path(shutil.copy(FIXTURES / f"format-{version}.sqlite3", tmp_path))
    ((saved,),) = sql(path, "SELECT count(*) FROM tables")
    with closing(Store(path)) as store:
        tables = store.load()
        assert len(tables) == saved > 20 and store.profile("SHA256:ana") == Profile(name="Ana", ascii=True, colours=256)
    for table in tables:
        party, luck = Party(table.game), Random(0)
        party.table = table
        party.apply(events.Restart(GRACE))
        for name in ("Ana", "Bo", "Chidi"):
            party.come_back(name)
        while party.table.status != "over":
            name = next((seat.name for seat in party.table.seats if seat.human and seat.open_prompt), None)
            party.answer(name, any_answer(party.frame(name).prompt, luck, 1)) if name else party.wait(2)
        assert party.frame("Ana").winners and party.table.chat.lines[0].text == "Héllo"


def test_the_current_format_is_still_what_is_written(path):
    """If this fails, a saved field has changed: add a migration step, and a fixture."""
    stored = {code: json.loads(saved) for code, saved in sql(path, "SELECT code, snapshot FROM tables")}
    tables = loaded(path)
    for table in tables:  # A setting can be added with no new format.
        table.settings = {key: table.settings[key] for key in stored[table.code]["settings"]}
    assert {table.code: json.loads(snapshot.dump(table)) for table in tables} == stored


def test_a_newer_format_is_refused_and_left_alone(path):
    sql(path, f"PRAGMA user_version = {FORMAT_VERSION + 1}")
    before = path.read_bytes()
    with pytest.raises(StoreError, match=r"saved by a newer Misremember.*Upgrade"):
        Store(path)
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE tables SET snapshot = substr(snapshot, 1, 99)",
        "UPDATE tables SET snapshot = x'ff00'",
        """UPDATE tables SET snapshot = replace(snapshot, '"game":"amnesia"', '"game":"chess"')""",
        "DELETE FROM decks",
        "UPDATE decks SET deck = substr(deck, 1, 99)",
        """UPDATE decks SET deck = '{"name":"empty","game":"amnesia"}'""",
        """UPDATE decks SET deck = replace(deck, '"game":"amnesia"', '"game":"memoria"')""",
    ],
)
def test_a_damaged_table_is_set_aside_and_the_rest_load(path, damage):
    count = len(loaded(path))
    sql(path, f"{damage} WHERE code = 'BBBD'")
    saved = sql(path, "SELECT code, snapshot FROM tables WHERE code = 'BBBD'")
    assert len(loaded(path)) == count - 1
    assert sql(path, "SELECT code, snapshot FROM set_aside") == saved


@pytest.mark.parametrize("kept", [0, 9000])
def test_a_damaged_file_is_set_aside_and_a_new_one_begun(path, kept):
    damaged = path.read_bytes()[:kept] + b"not a database " * 999
    path.write_bytes(damaged)
    assert loaded(path) == []
    assert damaged in [each.read_bytes() for each in path.parent.glob("*.damaged-*")]


def on_disk(server):
    return b"".join(path.read_bytes() for path in server.options.data.iterdir() if path.name.startswith("tables"))


@pytest.mark.parametrize("ending", ["none kept", "played again", "ended by the host", "left by all", "closed"])
async def test_stories_that_are_not_kept_are_gone_from_the_disk(server, guests, ending):
    party = await guests.table("memoria")
    await play(party, until="vote")
    assert b"Zanzibar" in on_disk(server)
    if ending != "ended by the host":
        await play(party)
        assert b"Zanzibar" in on_disk(server)
    if ending == "played again":
        await party[0].do(command="rematch")
    elif ending == "ended by the host":
        await party[0].do(command="end")
    elif ending == "closed":
        await owner.run_command(server, "tables close", party[0].code)
    else:
        for guest in party:
            await (guest.answer("none") if ending == "none kept" else guest.do(command="leave"))
    assert b"Zanzibar" not in on_disk(server) and b"Well, why not?" not in on_disk(server)


async def test_clocks_are_held_over_a_restart_until_the_players_return(tmp_path):
    async with serving(tmp_path) as server, guests_of(server.port) as guests:
        party = await guests.table("amnesia", 2)
        server.hub.clock.advance(10)
        await party[0].answer("roll")
    async with serving(tmp_path, ManualClock(1_010_000)) as server, guests_of(server.port) as guests:
        server.hub.clock.advance(500)
        bo = await guests.enter(f"rejoin {party[1].frame['rejoin']}")
        server.hub.clock.advance(50)
        assert (await bo.do())["notice"] == "The timers are stopped while we wait for Ana."
        assert panel(bo.frame, "chat")["news"][-2]["text"].startswith("The server was restarted")
        await guests.enter(f"rejoin {party[0].frame['rejoin']}")
        assert (await bo.do())["prompt"]["seconds"] == 80 and bo.frame["ticking"]


async def test_a_full_disk_is_told_to_the_table_and_the_host_and_damages_nothing(server, guests, clock, caplog):
    ana, bo = await guests.table("amnesia", 2)
    store = server.hub.store
    store.db.execute("PRAGMA max_page_count = 1")  # SQLite reads this as "no more pages", and says the disk is full.
    while (reply := await ana.send(say="x" * 500))["type"] == "ok":
        pass
    assert "disk is full" in reply["message"] and "disk is full" in caplog.text
    assert "could not save" in (await bo.do())["notice"]
    assert store.load() == [server.hub.find(ana.code).table]
    store.db.execute("PRAGMA max_page_count = 100000")
    clock.advance(RETRY_SAVING_AFTER)
    assert (await bo.do())["notice"] is None and bo.prompt["seconds"] == 90


async def test_a_phrase_that_is_taken_back_leaves_the_disk_at_once(server, guests):
    _, bo = await guests.table("amnesia", 2, start=False)
    await bo.do(command="write", text="Quokka marmalade on Tuesdays")
    await bo.do(command="unwrite")
    assert [file for file in server.options.data.glob("tables.sqlite3*") if b"Quokka" in file.read_bytes()] == []


async def test_the_photos_of_a_damaged_file_are_kept_so_that_it_can_be_repaired(tmp_path):
    (tmp_path / "data").mkdir()
    store = Store(tmp_path / "data/tables.sqlite3")
    asset = store.pictures.add(b"photo", b"thumbnail")
    store.db.execute("INSERT INTO albums VALUES ('n', 'BCDF', 2e6, '', ?)", (f'{{"asset":"{asset}"}}'.encode(),))
    store.close()
    with store.path.open("r+b") as file:
        file.seek(4096)
        file.write(b"\xff" * 20)
    async with serving(tmp_path, no_web=True) as server:
        await server.decks.delete_unused_pictures()
    assert list(tmp_path.glob("data/*damaged*")) and (tmp_path / "data/pictures" / asset).exists()


def test_each_save_waits_for_the_disk(tmp_path):
    """A test can't cut the power, so it checks SQLite's setting. 2 is FULL."""
    with closing(Store(tmp_path / "tables.sqlite3")) as store:
        assert store.db.execute("PRAGMA synchronous").fetchone() == (2,)
