"""A session needs no SSH and no terminal, as a page in a browser won't have them."""

import json

import pytest

from games.protocol.requests import Answer
from server.hub.hub import Guest
from server.session.guest_session import GuestSession
from server.session.intent import Intent
from tests.support.english import in_english
from tests.support.serving import serving
from tests.support.ssh_json import JsonGuest
from words.message import NOTHING


class Links:
    network_advice = NOTHING

    def to_join(self, code):
        return f"link/{code or ''}"

    def to_page(self, code):
        return None

    def to_rejoin(self, token, client):
        return "the same link"

    def to_album(self, token):
        return "link/album"


async def begun(server, intent, **guest):
    session = GuestSession(server, Guest("192.0.2.9", client="json", **guest), Links())
    await session.begin(intent, pytest.fail)
    return session


async def test_a_person_gets_the_home_screen_the_rules_and_their_own_kind_of_directions(server):
    session = await begun(server, Intent("home"))
    assert [chapter.title for chapter in in_english(session.rules())] == ["Amnesia", "Memoria Bluff"]
    for answer in ("new:memoria", "Ana"):
        await session.send(Answer(session.frame().prompt.token, answer))
    frame = session.frame()
    assert (frame.you, frame.invite) == ("Ana", f"link/{frame.table}")
    assert in_english(session.rules())[0].title == "Score card"
    session.end()
    assert in_english(session.ways_back.farewell(session.goodbye)).endswith("the same link")


@pytest.mark.parametrize(("program", "asked"), [(False, "name"), (True, None)])
async def test_it_is_being_a_program_and_not_speaking_json_that_spares_a_guest_questions(
    server, guests, program, asked
):
    ana = await guests.enter("new amnesia", "Ana")
    prompt = (await begun(server, Intent("join", ana.code), program=program)).frame().prompt
    assert (prompt and prompt.id) == asked


async def test_the_password_is_checked_apart_from_ssh_however_its_accents_were_typed(tmp_path):
    async with serving(tmp_path, password="s\xe9same\xa0now") as server:
        tried = ("se\u0301same now", "sesame now", "\ud800")
        assert [await server.admission.admits_password(each, "192.0.2.9", pytest.fail) for each in tried] == [
            True,
            False,
            False,
        ]


async def test_the_home_screen_and_the_rules_come_as_json_too(guests):
    connection = await guests.connect()
    home = JsonGuest(connection, await connection.create_process("--json", encoding=None))
    assert (await home.receive())["status"] == "home"
    assert (await home.answer("new:amnesia"))["status"] == "lobby"
    assert json.loads((await guests.run("rules amnesia --json"))[1])["chapters"][0]["title"] == "Score card"
    assert "Nothing said: speaker -1." in (await guests.run("rules amnesia"))[1]
