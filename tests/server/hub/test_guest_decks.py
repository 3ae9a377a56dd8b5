"""Guests' own decks, over real SSH: who may see, replace and remove them, and what that leaves on the disk."""

import asyncio
import json
import shlex
import signal

import pytest

from tests.decks.saving import jpeg, zipped
from tests.server.cli.test_owner_commands import owner
from tests.server.hub.test_deck_watcher import decks_on_offer
from tests.server.transports.http.test_bad_input import posting
from tests.server.transports.http.test_uploads import stored
from tests.support.pages import visitors_of
from tests.support.process import server_process
from tests.support.serving import serving
from tests.support.ssh_json import eventually, guests_of, new_key, play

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
    server.options.decks.mkdir()
    (server.options.decks / "hosts.txt").write_text("Mind the gap")
    taken = ["traps", "Classique", "MOMENTS", "HOSTS"]
    for name in (*taken, "", "..", "../out", "/tmp/out", "a/b", "a\\b", ".hidden", "a,b", "a.2", "a ", "NUL", "x" * 41):
        assert await code_of(guests, f"deck add {shlex.quote(name)} --replace") == "bad_deck", name
    assert list(tmp_path.rglob("*.upload")) == []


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
        unfinished = [await posting(server, ana, path, 100_000) for path in ("photos?tab=1", "decks?name=x")]
        await eventually(lambda: len(leftovers()) == 2)
        server.send_signal(signal.SIGKILL)
        await server.wait()
        for _, writer in unfinished:
            writer.close()
    assert len(leftovers()) == 2
    async with server_process(tmp_path):
        assert leftovers() == [] and (tmp_path / "decks/.mine.tmp").exists()
