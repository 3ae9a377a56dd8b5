"""What is oversized, malformed or stalled is refused by name, and the table plays on."""

import asyncio

import aiohttp
import pytest

from server.cli.main import main
from server.config import CannotStart, Options
from server.transports import sockets
from server.transports.http import bodies
from tests.support.ssh_json import PATIENCE, eventually

LIST = b"The kettle is mine\nNobody saw the stapler leave\n"


@pytest.mark.parametrize(
    ("message", "code", "named"),
    [
        (b"{", "bad_line", "not JSON"),
        (b"\xff\xfe", "bad_line", "not JSON"),
        (b"[" * 60_000, "bad_line", "not JSON"),
        (b'{"use": 1}', "bad_line", "wrong shape"),
        (b'{"use": "confirm"}', "too_late", "can't be done now"),
        (b'{"use": "set:mode", "value": ["a", "b"]}', "bad_value", "not a value"),
        (b'{"use": "rename", "value": ["a"]}', "bad_answer", "must be a string"),
        (b'{"use": "order", "value": "Ana"}', "bad_answer", "must be a list"),
        (b'{"command": "add_photo", "value": "0"}', "bad_command", "from the page"),
        (b'{"say": "' + b"a" * 70_000 + b'"}', "too_long", "64 KiB"),
    ],
    ids=lambda value: str(value)[:30],
)
async def test_a_bad_message_is_named_and_the_page_carries_on(visitor, message, code, named):
    ana = await (await visitor()).host("memoria")
    assert await ana.send(message) == code and named in ana.words
    assert await ana.send(say="Still here") is None and "Still here" in ana.words and named not in ana.words


async def test_a_huge_message_closes_its_socket_unread_and_the_seat_is_kept(visitor):
    browser = await visitor()
    ana = await browser.host("amnesia")
    await ana.socket.send_str("a" * 300_000)
    assert (await ana.socket.receive(PATIENCE)).data == aiohttp.WSCloseCode.MESSAGE_TOO_BIG
    assert (await browser.connect(again="true")).state["you"] == "Ana"


@pytest.mark.parametrize("hello", ["", "tab=1&tv=perhaps", "tab=" + "1" * 100])
async def test_a_malformed_hello_is_named(visitor, hello):
    status, text = await (await visitor()).ask("GET", f"socket?{hello}")
    assert status == 400 and "wrong shape" in text


async def posting(server, browser, path, length):
    """A request whose body is still to come."""
    reader, writer = await asyncio.open_connection("127.0.0.1", server.web_port)
    cookies = "; ".join(f"{cookie.key}={cookie.value}" for cookie in browser.http.cookie_jar)
    size = "Transfer-Encoding: chunked" if length is None else f"Content-Length: {length}"
    writer.write(f"POST /{path} HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: {cookies}\r\n{size}\r\n\r\n".encode())
    return reader, writer


async def reply(reader, writer):
    head = await asyncio.wait_for(reader.readuntil(b"\r\n\r\n"), PATIENCE)
    text = await reader.readline()
    writer.transport.abort()
    return int(head.split()[1]), text.decode()


@pytest.mark.parametrize(
    ("path", "limit"),
    [("photos?tab=1", "50 MB"), ("decks/file", "5 MB"), ("decks/new", "too long"), ("login", "too long")],
)
async def test_what_is_too_large_is_refused_before_it_is_sent(server, visitor, path, limit):
    await (ana := await visitor()).host("memoria")
    status, text = await reply(*await posting(server, ana, path, 10**10))
    assert status == 413 and limit in text


async def test_a_body_that_hides_its_size_is_cut_off_at_the_limit(server, visitor):
    reader, writer = await posting(server, await visitor(), "decks/file", None)
    writer.write((b"100000\r\n" + b"a" * 0x100000 + b"\r\n") * 6)
    status, text = await reply(reader, writer)
    assert status == 400 and "5 MB" in text


@pytest.mark.parametrize("path", ["photos?tab=1", "decks/file", "decks/new", "login"])
async def test_a_stalled_upload_is_given_up_while_the_table_plays_on(server, visitor, clock, path):
    page = await (ana := await visitor()).host("memoria")
    reader, writer = await posting(server, ana, path, 1000)
    await eventually(lambda: clock.rings_in(bodies.STALLED_AFTER))
    assert await page.send(say="Hello") is None
    clock.advance(bodies.STALLED_AFTER)
    status, text = await reply(reader, writer)
    assert status == 408 and "stalled" in text


async def test_a_deck_does_not_wait_for_uploads_that_have_stalled(server, visitor, clock):
    stalled = [await posting(server, await visitor(), "decks/file", 1000) for _ in range(6)]
    await eventually(lambda: clock.rings_in(bodies.STALLED_AFTER))
    assert (await (await visitor()).add_deck("mine", LIST))[0] == 200
    for _, writer in stalled:
        writer.transport.abort()


@pytest.mark.parametrize("card", ["", "0", "99", "-1", "one", "9" * 5000], ids=lambda card: card[:5])
async def test_a_change_to_no_card_is_refused_and_the_deck_is_untouched(server, visitor, card):
    ana = await visitor()
    await ana.add_deck("mine", LIST)
    (deck,) = server.hub.catalog.uploads
    for action in ("field", "level", "delete", "undo"):
        form = {"deck": deck.id, "card": card, "field": "easy", "text": "New"}
        assert (await ana.ask("POST", f"decks/{action}", data=form))[0] in (400, 404)
    assert server.hub.catalog.uploads[0].outcome == deck.outcome


@pytest.mark.parametrize("above", ["", "2", "99"])
async def test_a_card_cannot_become_the_hard_phrase_of_itself_or_of_no_card(server, visitor, above):
    ana = await visitor()
    await ana.add_deck("mine", LIST)
    form = {"deck": server.hub.catalog.uploads[0].id, "card": "2", "above": above}
    assert "no card above" in (await ana.ask("POST", "decks/level", data=form))[1]


@pytest.mark.parametrize(
    "path",
    [
        "pictures/..%2Fhost_key",
        "decks/photos/..%2Fhost_key",
        "emoji/..%2F..%2F__init__.py",
        "static/page.js",
        "emoji/0.svg",
    ],
)
async def test_no_other_file_can_be_fetched(visitor, path):
    assert (await (await visitor()).ask("GET", path))[0] == 404


@pytest.mark.parametrize(
    "url", ["party.example", "ftp://party.example", "http://a/b?c", "http://a:99999", "http://a/{b}"]
)
def test_a_bad_public_url_is_named(url, capsys):
    with pytest.raises(SystemExit):
        main(["serve", "--public-url", url])
    assert "--public-url" in capsys.readouterr().err


def test_the_usual_port_gives_way_if_it_is_taken_and_a_chosen_one_does_not(tmp_path, monkeypatch):
    with sockets.listening_socket("127.0.0.1", 0, "") as taken:
        port = taken.getsockname()[1]
        monkeypatch.setattr(sockets, "WEB_PORT", port)
        with sockets.page_socket(Options(tmp_path, tmp_path, bind="127.0.0.1")) as other:
            assert other.getsockname()[1] != port
        with pytest.raises(CannotStart, match=r"already in use.*--web-port"):
            sockets.page_socket(Options(tmp_path, tmp_path, web_port=port, bind="127.0.0.1"))
    with sockets.page_socket(Options(tmp_path, tmp_path, bind="127.0.0.1")) as usual:
        assert usual.getsockname()[1] == port
