"""Guests' own decks, over real SSH: who may see, replace and remove them, and what that leaves on the disk."""

import asyncio
import json
import os
import re
import shlex
import signal
from pathlib import Path

import pytest

from decks.library import workers
from tests.decks.saving import jpeg, saved, workbook, zipped
from tests.server.cli.test_owner_commands import owner
from tests.server.hub.test_deck_watcher import decks_on_offer
from tests.server.transports.http.test_bad_input import posting
from tests.server.transports.http.test_uploads import stored
from tests.support.pages import visitors_of
from tests.support.process import server_process
from tests.support.serving import serving
from tests.support.ssh_json import PATIENCE, eventually, guests_of, new_key, play
from tests.support.ssh_lines import ssh

ANA, BO = new_key(), new_key()
PHOTOS = zipped({"Gran.jpg": jpeg("red"), "Rex.jpg": jpeg("blue")})


async def code_of(guests, command, cards=b"Sit", key=ANA):
    """The refusal's, if there is one."""
    return json.loads((await guests.run(f"{command} --json", cards, key=key))[1]).get("code")


async def sizes(guests, key):
    return {
        deck["name"]: deck["cards"] for deck in json.loads((await guests.run("deck list --json", key=key))[1])["decks"]
    }


async def test_a_deck_is_on_offer_only_while_its_owner_sits_at_the_table(guests):
    await guests.run("deck add jokes", b"Sit\nStay", key=ANA)
    bo = await guests.enter("new amnesia", "Bo", key=BO)
    await guests.enter(f"watch {bo.code}", "Ana", key=ANA)
    assert "jokes" not in decks_on_offer(bo)
    ana = await guests.enter(f"join {bo.code}", "Annie", key=ANA)
    await bo.do(command="set", key="deck", value="jokes")
    await ana.do(command="leave")
    await bo.do(command="bot")
    assert "jokes" not in decks_on_offer(bo) and bo.prompt is None


async def test_two_owners_use_one_name_and_the_tables_owner_keeps_it(guests):
    await guests.run("deck add ours", b"Sit\nStay", key=ANA)
    await guests.run("deck add ours", b"Heel\nBeg\nRoll over", key=BO)
    assert (await sizes(guests, ANA), await sizes(guests, BO)) == ({"ours": 2}, {"ours": 3})
    bo = await guests.enter("new amnesia --set deck=ours", "Bo", key=BO)
    ana = await guests.enter(f"join {bo.code}", "Ana", key=ANA)
    assert decks_on_offer(ana)[-2:] == ["ours", "ours (2)"]
    reader = await play([bo, ana], until="read")
    assert next(each for each in reader.frame["panels"] if each["type"] == "phrase")["text"] in (
        "Heel",
        "Beg",
        "Roll over",
    )


async def test_a_name_in_use_is_replaced_only_on_request_and_only_by_its_owner(guests):
    assert await code_of(guests, "deck add ours --shared") is None
    assert await code_of(guests, "deck add OURS", b"Heel\nBeg") == "deck_exists"
    assert await code_of(guests, "deck add ours --shared --replace", key=BO) == "deck_exists"
    assert await code_of(guests, "deck add ours --shared --replace", key=None) == "deck_exists"
    assert await code_of(guests, "deck remove ours", key=BO) == "bad_deck"
    assert await sizes(guests, ANA) == {"ours": 1}
    assert await code_of(guests, "deck add ours --replace", b"Heel\nBeg") is None
    assert "ours: 2 cards for Amnesia. Only a table at which you sit" in (await guests.run("deck list", key=ANA))[1]


async def test_with_no_key_a_deck_must_be_shared(guests):
    assert await code_of(guests, "deck add ours", key=None) == "no_key"
    assert await code_of(guests, "deck add ours --shared", key=None) is None
    assert "ours" in decks_on_offer(await guests.enter("new amnesia", key=BO))


async def test_a_name_that_is_built_in_or_the_hosts_or_no_name_writes_nothing(server, guests, tmp_path):
    (server.options.decks / "hosts.txt").write_text("Mind the gap")
    taken = ["traps", "Classique", "MOMENTS", "HOSTS"]
    for name in (*taken, "", "..", "../out", "/tmp/out", ".hidden", "a,b", "x" * 41):
        assert await code_of(guests, f"deck add {shlex.quote(name)} --replace") == "bad_deck", name
    assert list(tmp_path.rglob("*.deck")) == []


async def test_of_uploads_racing_for_a_name_one_wins(guests):
    codes = await asyncio.gather(*(code_of(guests, "deck add ours") for _ in range(3)))
    assert sorted(codes, key=str) == [None, "deck_exists", "deck_exists"]


async def test_keep_asks_a_program_before_it_replaces_a_deck(guests):
    await guests.run("deck add ours", b"Sit\nStay", key=ANA)
    ana = await guests.enter("new amnesia --bots 1", "Ana", key=ANA)
    await ana.do(command="write", text="Bo irons his socks")
    await ana.answer("start")
    await ana.do(command="end")
    assert (await ana.send(command="keep", text="ours"))["code"] == "deck_exists"
    await ana.do(command="keep", text="ours", value="add")
    assert await sizes(guests, ANA) == {"ours": 3}
    await ana.do(command="keep", text="ours", value="replace")
    assert await sizes(guests, ANA) == {"ours": 1}


@pytest.mark.parametrize("if_taken", ["add", "replace"])
async def test_keep_leaves_a_shared_deck_shared(guests, if_taken):
    await guests.run("deck add ours --shared", b"Sit\nStay", key=ANA)
    ana = await guests.enter("new amnesia --bots 1", "Ana", key=ANA)
    await ana.do(command="write", text="Bo irons his socks")
    await ana.answer("start")
    await ana.do(command="end")
    await ana.do(command="keep", text="ours", value=if_taken)
    assert "ours" in decks_on_offer(await guests.enter("new amnesia", "Bo", key=BO))


@pytest.mark.parametrize("how", ["deck remove", "the home screen", "decks remove"])
async def test_a_removed_decks_photos_are_gone_from_the_disk(server, guests, tmp_path, how):
    await guests.run("deck add family", PHOTOS, key=ANA)
    assert len(stored(server)) == 2
    if how == "deck remove":
        await guests.run("deck remove family", key=ANA)
    elif how == "the home screen":
        await guests.run("", b"decks\n2\nyes\n", key=ANA)
    else:
        await owner(tmp_path, "decks", "remove", "family", "--decks", server.options.decks)
    assert list(server.options.decks.iterdir()) == list(server.options.data.glob("pictures/*")) == []


async def test_with_no_server_too_a_removed_deck_or_album_takes_its_photos_with_it(tmp_path):
    async with serving(tmp_path) as server, guests_of(server.port) as guests:
        await guests.run("deck add family --shared", PHOTOS)
        party = await guests.table("memoria", 2, deck="family", cards=2)
        await play(party, until="ready")
        await party[0].do(command="keep_story")
        for guest in party:
            await guest.do(command="leave")
    assert (await owner(tmp_path, "decks", "remove", "family", "--decks", server.options.decks))[0] == 0
    assert len(stored(server)) == 2
    assert (await owner(tmp_path, "albums", "delete", party[0].code))[0] == 0
    assert stored(server) == set()


async def test_what_a_kill_leaves_of_an_upload_is_gone_at_the_next_start(tmp_path):
    def leftovers():
        return [path for path in tmp_path.rglob("*.tmp") if path.name != ".mine.tmp"]

    (tmp_path / "decks").mkdir()
    (tmp_path / "decks/.mine.tmp").touch()
    async with server_process(tmp_path) as server, visitors_of(server.url) as visitor:
        ana = await visitor()
        await ana.host("memoria")
        server.web_port = int(server.url.rpartition(":")[2].strip("/"))
        unfinished = [await posting(server, ana, path, 100_000) for path in ("photos?tab=1", "decks/file?file=x.txt")]
        await eventually(lambda: len(leftovers()) == 2)
        server.send_signal(signal.SIGKILL)
        await server.wait()
        for _, writer in unfinished:
            writer.close()
    assert len(leftovers()) == 2
    async with server_process(tmp_path):
        assert leftovers() == [] and (tmp_path / "decks/.mine.tmp").exists()


@pytest.mark.parametrize("name", ["a/b", "a\\b", "x/../../out", "a.2", "NUL", "Été 2024"])
async def test_any_other_name_stays_in_the_decks_folder(server, guests, name):
    assert await code_of(guests, f"deck add {shlex.quote(name)}") is None
    assert await sizes(guests, ANA) == {name: 1}
    assert [path.parent for path in server.options.decks.parent.rglob("*.deck")] == [server.options.decks]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Dad's 60th", "Dad's 60th"),
        ("--shared Dad's 60th", "Dad's 60th"),
        ("--game amnesia Dad's 60th --shared", "Dad's 60th"),
        ('"Dad\'s 60th"', "Dad's 60th"),
        (shlex.quote("Dad's 60th"), "Dad's 60th"),
        ("Parents' evening", "Parents' evening"),
        ("Jo's and Al's - 2024", "Jo's and Al's - 2024"),
    ],
)
async def test_a_name_may_come_with_or_without_its_quotes(guests, typed, name):
    assert await code_of(guests, f"deck add {typed}") is None
    assert await sizes(guests, ANA) == {name: 1}
    assert await code_of(guests, f"deck show {name}") is None
    assert await code_of(guests, f"deck remove {name}") is None


async def test_add_adds_what_is_new_and_leaves_a_shared_deck_shared(server, guests):
    await guests.run("deck add things --shared --game memoria", b"anchor", key=ANA)
    assert await code_of(guests, "deck add things --add", b"anchor\nbanana") is None
    assert [(deck.size, deck.game, deck.shared) for deck in server.hub.catalog.uploads] == [(2, "memoria", True)]


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("options", "data"),
    [
        ("--replace", b""),
        ("--replace", b"en,fr\ncat,chat\ndog,chien"),
        ("--replace", b'{"cards": ["Sit",]}'),
        ("--replace", zipped({"Gran.jpg": b"Not a photo"})),
        ("--replace --column 9", b"en,fr\ncat,chat"),
        ("--add --replace", b"Heel"),
        ("--add", PHOTOS),
    ],
    ids=["empty", "unsure", "broken", "no photo", "no such column", "both options", "another kind"],
)
async def test_a_refused_or_unsure_file_leaves_the_old_deck_untouched(server, guests, options, data):
    await guests.run("deck add ours --shared", b"Sit\nStay", key=ANA)
    before = files_in(server.options.decks)
    assert (await guests.run(f"deck add ours {options}", data, key=ANA))[0] == 1
    assert files_in(server.options.decks) == before and await sizes(guests, ANA) == {"ours": 2}


async def test_an_unsure_command_prints_options_that_work(server):
    pairs = b"en,fr\ncat,chat\ndog,chien"
    status, _, error = await ssh(server.port, "deck add pairs --shared", input=pairs)
    assert status == 1 and not server.hub.catalog.uploads
    options, promised = error.partition("With ")[2].split(", the first cards are:\n")
    status, out, _ = await ssh(server.port, f"deck add pairs --shared {options}", input=pairs)
    assert status == 0 and promised in out
    french = re.search(r"(--column \S+) +.*fr", error)[1]
    _, out, _ = await ssh(server.port, f"deck add french --shared {options} {french}", input=pairs)
    assert "  chien" in out


async def test_a_sheets_name_may_come_without_its_quotes(server):
    book = workbook([["Sit"], ["Stay"]])
    book.create_sheet("Dad's jokes").append(["Pull my finger"])
    _, out, _ = await ssh(server.port, "deck add ours --list Dad's jokes --shared", input=saved(book))
    assert "ours: 1 card" in out and "Pull my finger" in out


async def shown(guests, name):
    connection = await guests.connect(key=ANA)
    return (await connection.run(f"deck show {name}", encoding=None, check=True, timeout=PATIENCE)).stdout


ODD_PHRASES = {
    "language": "fr",
    "cards": [
        {"easy": "1984. What a year", "hard": 'Say "it", \\ twice', "category": "# Dad's", "reference": "<b>Bo</b>"},
        {"easy": "> 9000 emails", "category": "Long Shot"},
        *({"easy": text} for text in ("[Sighs loudly]", "__init__", "🐶 Rex", "easy", "a &amp; b", "“你好”")),
    ],
}
ODD_EMOJI = {
    "game": "memoria",
    "cards": [{"white": "anchor"}, {"white": "🐶 Rex", "blue": "zzyzx"}, {"white": "🇫🇷"}, {"white": "1. Up 🎈"}],
}


@pytest.mark.parametrize("document", [ODD_PHRASES, ODD_EMOJI], ids=["phrases", "emoji"])
async def test_what_deck_show_prints_is_read_back_as_the_same_deck(server, guests, document):
    assert await code_of(guests, "deck add first", json.dumps(document).encode()) is None
    assert await code_of(guests, "deck add second", await shown(guests, "first")) is None
    first, second = (deck.outcome for deck in server.hub.catalog.uploads)
    assert first.size == len(document["cards"])
    assert (first.game, first.language, first.cards) == (second.game, second.language, second.cards)


@pytest.mark.parametrize("limit", ["MAX_UPLOADS", "MAX_UPLOADED_CARDS"])
async def test_uploads_are_bounded_but_can_still_be_replaced(guests, monkeypatch, limit):
    monkeypatch.setattr(f"server.hub.guest_decks.{limit}", 1)
    assert await code_of(guests, "deck add one") is None
    assert "Ask the host to remove one" in (await guests.run("deck add two", b"Sit", key=BO))[2]
    assert await code_of(guests, "deck add one --replace", b"Stay") is None


@pytest.mark.parametrize("command", ["deck add again", "deck add list --replace"])
async def test_photos_are_bounded_even_in_the_place_of_a_longer_list(guests, monkeypatch, command):
    monkeypatch.setattr("server.hub.guest_decks.MAX_UPLOADED_PHOTOS", 3)
    await guests.run("deck add family", PHOTOS, key=ANA)
    await guests.run("deck add list", b"Sit\nStay\nHeel", key=ANA)
    assert "together may have 3 photos" in (await guests.run(command, PHOTOS, key=ANA))[2]


async def test_a_photo_a_keep_and_a_list_do_not_wait_for_another_guests_zip(server, guests, visitor, tmp_path):
    pipes = [tmp_path / f"pipe{number}" for number in range(workers.COUNT)]
    for pipe in pipes:
        os.mkfifo(pipe)
        workers.FOR_MANY_FILES.start().schedule(Path.read_bytes, [pipe])
    holds = [await asyncio.to_thread(pipe.open, "w") for pipe in pipes]
    try:
        held_up = asyncio.create_task(
            guests.run("deck add family", zipped({f"{n}.jpg": jpeg("red") for n in range(9)}), key=ANA)
        )
        await eventually(lambda: any(path.stat().st_size for path in server.options.incoming.glob(".*.tmp")))
        assert await code_of(guests, "deck add list", key=BO) is None
        bo = await guests.enter("new amnesia --bots 1", "Bo", key=BO)
        await bo.do(command="write", text="Ana irons her socks")
        await bo.answer("start")
        await bo.do(command="end")
        await bo.do(command="keep", text="kept")
        await (chidi := await visitor()).host("memoria")
        assert await chidi.ask("POST", "photos?tab=1", data=jpeg("tan")) == (204, "")
        assert await sizes(guests, BO) == {"kept": 1, "list": 1} and not held_up.done()
    finally:
        for hold in holds:
            hold.close()
    assert (await held_up)[0] == 0


async def test_deck_show_gives_photos_as_a_zip_that_is_read_back_the_same_and_only_to_their_owner(server, guests):
    await guests.run("deck add first --shared", PHOTOS, key=ANA)
    assert await code_of(guests, "deck add second", await shown(guests, "first")) is None
    first, second = server.hub.catalog.uploads
    assert first.outcome.pictures == second.outcome.pictures
    assert await code_of(guests, "deck show first", key=BO) == "bad_deck"
