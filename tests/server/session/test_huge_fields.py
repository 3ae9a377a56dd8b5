"""A huge field is refused for its length, in one line, before anything slow is done with it."""

import unicodedata

import asyncssh
import msgspec
import pytest

from tests.support.players import Night, pasted
from tests.support.serving import serving
from tests.support.ssh_json import guests_of

HUGE = "a" + "\u0316\u0301" * 15_000  # Normalising this takes seconds.


@pytest.fixture(autouse=True)
def nothing_huge_is_normalised(monkeypatch):
    lengths, normalize = [0], unicodedata.normalize
    monkeypatch.setattr(unicodedata, "normalize", lambda form, text: lengths.append(len(text)) or normalize(form, text))
    yield
    assert max(lengths) < 10_000


def lines(token):
    yield {"say": HUGE}
    yield {"command": HUGE}
    yield {"token": HUGE, "answer": "start"}
    yield from ({"token": token, "answer": answer} for answer in (HUGE, [HUGE]))
    yield from ({"command": command, "text": HUGE} for command in ("rename", "write"))
    yield from ({"command": command, "seat": HUGE} for command in ("kick", "host", "reseat", "readmit"))
    yield {"command": "order", "seats": [HUGE]}
    yield {"command": "set", "key": HUGE, "value": "x"}
    for key in ("first", "deck", "game", "timers"):
        yield from ({"command": "set", "key": key, "value": value} for value in (HUGE, HUGE[:3999]))


async def test_in_json_lines(guests):
    ana, _ = await guests.table("amnesia", 2, start=False)
    for line in lines(ana.prompt["token"]):
        reply = await ana.send(msgspec.json.encode(line))
        assert reply["type"] == "error" and len(reply["message"]) < 200, str(line)[:40]


async def test_after_ssh(guests):
    for command in ("", "join ", "album ", "rules ", "deck add ", "new amnesia --name ", "help --lang "):
        for word in (HUGE, HUGE[:3900]):
            status, _, error = await guests.run(command + word)
            assert status == 1 and len(error) < 300, command


async def test_as_a_password(tmp_path, monkeypatch):
    monkeypatch.setattr("asyncssh.auth.saslprep", lambda password: pytest.fail("It was normalised."))
    async with serving(tmp_path, password="sesame") as server, guests_of(server.port) as guests:
        with pytest.raises(asyncssh.ProtocolError, match="too long"):
            await guests.connect(password=HUGE)


async def test_at_a_terminal(server):
    night = Night(server)
    ana = await night.connect("new amnesia")
    await ana.press(pasted(HUGE))
    assert "too much to paste" in ana.words
    bo = await night.connect_by_lines("new amnesia --name Bo")
    await bo.press(*(f"/{word} {HUGE}\n" for word in ("rename", "lang", "say", "set first", "")))
    assert bo.raw.count(b"at most") == 3 and bo.raw.decode().count("\u0316") < 20
    for player in (ana, bo):
        await player.hang_up()
