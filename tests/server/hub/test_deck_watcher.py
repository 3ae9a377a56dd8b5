"""Decks that arrive while the server runs."""

import logging
import shutil
import threading

import pytest

from server.hub.deck_watcher import SCAN_EVERY
from tests.decks.saving import jpeg, zipped
from tests.support.serving import serving
from tests.support.ssh_json import PATIENCE, eventually, guests_of, panel, play
from tests.support.ssh_lines import ssh

OFFICE = "Easy;Source\r\nThe café kettle is mine;Sam\r\nNobody saw the stapler leave;Jo\r\n".encode("cp1252")


def decks_on_offer(guest):
    (setting,) = (each for each in panel(guest.frame, "lobby")["settings"] if each["key"] == "deck")
    return [option["id"] for option in setting["options"]]


async def test_a_file_dropped_in_is_offered_in_the_lobby_and_a_broken_one_hides_nothing(server, guests, clock):
    ana = await guests.enter("new amnesia", "Ana")
    (server.options.decks / "broken.xlsx").write_bytes(b"PK\x03\x04 cut short")
    (server.options.decks / "office.csv").write_bytes(OFFICE)
    clock.advance(SCAN_EVERY)
    await ana.until(lambda: "office" in decks_on_offer(ana))
    assert decks_on_offer(ana) == ["classic", "classique", "kids", "traps", "office"]
    assert "damaged" in await ana.refused(command="set", key="deck", value="broken")


@pytest.mark.parametrize("name", ["classic", "traps"])
async def test_the_hosts_file_plays_at_once_in_the_place_of_a_built_in_deck(server, guests, caplog, name):
    caplog.set_level(logging.INFO)
    (server.options.decks / f"{name}.csv").write_bytes(OFFICE)
    reader = await play(await guests.table("amnesia", 2, deck=name), until="read")
    assert panel(reader.frame, "phrase")["text"] in ("The café kettle is mine", "Nobody saw the stapler leave")
    assert caplog.text.count(f"The deck '{name}' in the decks folder takes the place of the built-in one.") == 1
    assert "built in" in (await ssh(server.port, f"deck add {name} --shared --replace", input=OFFICE))[2]


async def test_a_table_can_choose_another_deck_when_the_default_is_replaced_by_one_for_the_other_game(server, guests):
    (server.options.decks / "classic.txt").write_text("game: memoria\nanchor")
    await server.decks.read_new_files()
    ana = await guests.enter("new amnesia --bots 1", "Ana")
    assert "for another game" in str(ana.frame)
    await ana.do(command="set", key="deck", value="kids")
    await ana.answer("start")
    assert server.hub.find(ana.code).table.deck.name == "kids"


async def test_a_built_in_deck_does_not_wait_for_a_slow_look_at_the_folder(server, guests, clock, monkeypatch):
    started, may_finish = threading.Event(), threading.Event()
    scan = server.decks.library.scan

    def slow_scan():
        started.set()
        may_finish.wait(2 * PATIENCE)
        return scan()

    monkeypatch.setattr(server.decks.library, "scan", slow_scan)
    ana = await guests.enter("new amnesia", "Ana")
    clock.advance(SCAN_EVERY)
    try:
        await eventually(started.is_set)
        await ana.do(command="set", key="deck", value="traps")
        assert server.hub.find(ana.code).table.settings["deck"] == "traps"
    finally:
        may_finish.set()


async def test_an_upload_is_summed_up_lasts_across_a_restart_and_plays(tmp_path):
    async with serving(tmp_path) as server:
        status, out, _ = await ssh(server.port, "deck add office --shared", input=OFFICE)
        assert status == 0 and "office: 2 cards for Amnesia" in out and "--set deck=office" in out
    async with serving(tmp_path) as server, guests_of(server.port) as guests:
        reader = await play(await guests.table("amnesia", 2, deck="office"), until="read")
        assert panel(reader.frame, "phrase")["text"] in ("The café kettle is mine", "Nobody saw the stapler leave")


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("classic", OFFICE, "built in"),
        ("../outside", OFFICE, "can't be a deck's name"),
        ("big", b"words and more words\n" * 300_000, "5 MB"),
        ("noise", bytes(range(256)) * 9, "binary"),
    ],
    ids=["built in", "a path", "too large", "binary"],
)
async def test_a_bad_upload_is_refused_and_leaves_nothing(server, name, data, cause, tmp_path):
    status, _, error = await ssh(server.port, f"deck add {name} --shared", input=data)
    assert status == 1 and cause in error
    assert list(tmp_path.rglob("*.deck")) == list(tmp_path.rglob("*.tmp")) == []


async def test_a_zip_may_be_larger_than_a_list_and_its_progress_is_told(server):
    album = zipped({"clip.mov": bytes(6 << 20)} | {f"{n}.jpg": jpeg("red") for n in range(10)})
    status, out, error = await ssh(server.port, "deck add trip --shared", input=album)
    assert status == 0 and "trip: 10 cards for Memoria Bluff" in out and "Reading photo 10 of 10." in error
    assert [path.suffix for path in server.options.decks.iterdir()] == [".deck"]


async def test_an_upload_may_name_its_column(server):
    assert (
        "  chien"
        in (await ssh(server.port, "deck add pairs --shared --column fr", input=b"en,fr\ncat,chat\ndog,chien"))[1]
    )


async def test_uploads_can_be_turned_off(tmp_path):
    async with serving(tmp_path, no_uploads=True) as server:
        assert "--no-uploads" in (await ssh(server.port, "deck add office", input=OFFICE))[2]


@pytest.mark.parametrize("no_uploads", [False, True])
async def test_the_host_keeps_the_rooms_phrases_as_a_deck_if_uploads_are_on(tmp_path, no_uploads):
    async with serving(tmp_path, no_uploads=no_uploads) as server, guests_of(server.port) as guests:
        ana, bo = await guests.table("amnesia", 2, start=False)
        await bo.do(command="write", text="Ana irons her socks")
        assert "game is over" in await ana.refused(command="keep", text="ours")
        await ana.answer("start")
        await ana.do(command="end")
        await ana.send(command="keep", text="ours")
        kept = [(card.easy, card.reference) for deck in server.hub.catalog.uploads for card in deck.outcome.phrases]
        assert (("Ana irons her socks", "Bo") in kept) != no_uploads


async def test_a_game_keeps_its_deck_when_the_file_goes_even_across_a_restart(tmp_path):
    async with serving(tmp_path) as server, guests_of(server.port) as guests:
        await guests.run("deck add office --shared", OFFICE)
        tokens = [guest.frame["rejoin"] for guest in await guests.table("amnesia", 2, deck="office", length="short")]
    shutil.rmtree(tmp_path / "decks")
    async with serving(tmp_path) as server, guests_of(server.port) as guests:
        party = [await guests.enter(f"rejoin {token}") for token in tokens]
        await play(party)
        assert party[0].frame["winners"]


async def test_the_decks_folder_is_there_after_a_start(server):
    assert server.options.decks.is_dir()


@pytest.mark.parametrize("whose", ["the host's", "a guest's"])
async def test_a_restored_lobby_knows_its_deck_at_once(tmp_path, monkeypatch, whose):
    monkeypatch.setattr("server.hub.deck_watcher._WAIT_FOR_NEW_FILES", PATIENCE)
    async with serving(tmp_path) as server, guests_of(server.port) as guests:
        if whose == "the host's":
            (server.options.decks / "office.csv").write_bytes(OFFICE)
        else:
            await guests.run("deck add office --shared", OFFICE)
        token = (await guests.enter("new amnesia --set deck=office --bots 1", "Ana")).frame["rejoin"]
    async with serving(tmp_path) as server, guests_of(server.port) as guests:
        ana = await guests.enter(f"rejoin {token}")
        assert "office" in decks_on_offer(ana)
        await ana.answer("start")
        assert server.hub.find(ana.code).table.deck.name == "office"
