"""Admission, and keeping other sites out."""

import asyncio
import json
import logging
import socket

import aiohttp
import ifaddr
import pytest

from server.session.limits import GuessThrottle
from server.transports.http.listener import SPARE_CONNECTIONS
from tests.support.pages import Visitor, visitors_of
from tests.support.process import server_process
from tests.support.serving import serving
from tests.support.ssh_json import eventually, guests_of, new_key

PUBLIC = "https://party.example/games/"


async def test_the_seat_is_in_a_cookie_that_no_script_reads_and_nowhere_else(server, visitor, caplog):
    caplog.set_level(logging.DEBUG, "server")
    ana = await visitor()
    async with ana.http.get("") as response:
        (cookie,) = response.cookies.values()
    assert (cookie["httponly"], cookie["samesite"], cookie["secure"]) == (True, "Lax", "")
    page = await ana.host("amnesia")
    for sheet in ("menu", "invite", "transfer", "rules"):
        await page.send(use=sheet)
        (seat,) = server.hub.find(page.state["table"]).table.seats
        assert seat.rejoin not in str(page.state)
    stored = b"".join(path.read_bytes() for path in server.options.data.glob("tables*"))
    assert "opened table" in caplog.text and cookie.value not in caplog.text and cookie.value.encode() not in stored


async def test_a_browser_that_keeps_no_cookie_is_told_so(visitor):
    ana = await visitor()
    ana.http.cookie_jar.clear()
    assert "Allow cookies" in (await ana.connect()).words


@pytest.mark.parametrize("origin", ["http://evil.example", "null", "http://127.0.0.1:1", "None"])
async def test_another_sites_page_can_neither_open_the_socket_nor_post(visitor, origin):
    ana = await visitor()
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await ana.connect({"Origin": origin})
    for path in ("login", "photos", "decks/file", "decks/photo", "decks/new", "decks/remove"):
        status, text = await ana.ask("POST", path, data=b"A card", headers={"Origin": origin})
        assert status == 403 and "own page" in text


@pytest.mark.parametrize("path", ["", "BCDF/tv", "static/none.js", "emoji/26fa.svg", "a/b/c"])
async def test_every_reply_forbids_framing_and_foreign_content(visitor, path):
    async with (await visitor()).http.get(path) as response:
        policy = response.headers["Content-Security-Policy"]
    assert "frame-ancestors 'none'" in policy and "default-src 'none'" in policy and "unsafe" not in policy


async def test_only_addresses_and_this_machines_names_are_answered(visitor):
    ana, name = await visitor(), socket.gethostname()
    for host in ("192.168.1.9:8222", "[fd00::1]:8222", "LOCALHOST", name, f"{name.partition('.')[0]}.local.:8222"):
        assert (await ana.ask("GET", "", headers={"Host": host}))[0] == 200, host
    for host in (
        "evil.example",
        f"{name}.evil.example",
        "127.0.0.1.evil.example",
        "evil.example@127.0.0.1",
        "a b;",
        "x:y",
    ):
        status, text = await ana.ask("GET", "", headers={"Host": host})
        assert status == 403 and "--public-url" in text, host


async def test_behind_a_proxy_its_name_path_scheme_and_guests_addresses_are_used(tmp_path):
    proxy = {"Host": "party.example", "Origin": "https://party.example", "X-Forwarded-For": "192.0.2.1, 10.0.0.7"}
    async with serving(tmp_path, public_url=PUBLIC, max_per_address=1) as server, visitors_of(server.url) as visitor:
        ana, bo = await visitor(), await visitor()
        for path in ("games", "games/", "games/BCDF/tv", "BCDF"):
            async with ana.http.get(path, headers=proxy) as response:
                (cookie,) = response.cookies.values()
                assert (response.status, cookie["secure"], cookie["path"]) == (200, True, "/games/")
        await (await bo.connect(proxy)).send(use="invite")
        assert "--max-per-address" in (await bo.connect(proxy, tab="2")).words
        other = await bo.connect(proxy | {"X-Forwarded-For": "10.0.0.8"}, tab="3")
        await other.send(use="invite")
        assert PUBLIC in other.words and "Wi-Fi" not in other.words


async def test_the_password_guards_everything_and_lasts_until_it_is_changed(tmp_path):
    async with serving(tmp_path, password="sésame") as server, visitors_of(server.url) as visitor:
        ana = await visitor()
        for path in ("BCDF/tv", "BCDF/album"):
            assert 'data-prompt="password"' in (await ana.ask("GET", path))[1]
        assert await ana.ask("POST", "login", data={"answer": "sesame"}) == (401, "That is not the password. \n")
        for method, path in (("GET", "socket"), ("GET", "pictures/0")):
            assert (await ana.ask(method, path))[0] == 401
        for path in ("progress", "download", "photos/0"):
            assert (await ana.ask("GET", f"decks/{path}"))[0] == 401
        for path in ("file", "photo", "new", "confirm"):
            assert (await ana.ask("POST", f"decks/{path}"))[0] == 401
        assert 'data-prompt="password"' in (await ana.ask("GET", "decks?deck=x"))[1]
        assert (await ana.ask("POST", "login", data={"answer": "sésame"}))[0] == 204
        assert (await ana.host("amnesia")).state["you"] == "Ana"
        cookies = {cookie.key: cookie.value for cookie in ana.http.cookie_jar}
    for password, browser, admitted in (
        ("sésame", {}, True),
        ("sésame", {min(cookies, key=len): "0" * 32}, False),
        ("new", {}, False),
    ):
        async with serving(tmp_path, password=password) as server, visitors_of(server.url) as visitor:
            _, html = await (await visitor()).ask("GET", "", cookies=cookies | browser)
            assert ('data-prompt="password"' not in html) == admitted


async def test_wrong_passwords_and_codes_spend_the_same_budgets_as_over_ssh(tmp_path):
    async with serving(tmp_path, password="sesame") as server, visitors_of(server.url) as visitor:
        ana, clock = await visitor(), server.hub.clock
        for _ in range(GuessThrottle.BUDGET + 1):
            await server.admission.admits_password("wrong", "127.0.0.1", pytest.fail)
            server.codes.count_wrong("127.0.0.1")
        held = asyncio.create_task(ana.ask("POST", "login", data={"answer": "no"}))
        await eventually(lambda: clock.rings_in(0.25))
        clock.advance(0.25)
        assert "waits its turn" in (await held)[1]
        clock.advance(1)
        await ana.ask("POST", "login", data={"answer": "sesame"})
        server.codes.count_wrong("127.0.0.1")
        assert "Many wrong table codes" in (await ana.connect(table="BCDF")).words


async def test_pages_and_terminals_share_the_limit_on_connections(tmp_path):
    async with (
        serving(tmp_path, max_connections=2) as server,
        visitors_of(server.url) as visitor,
        guests_of(server.port) as guests,
    ):
        ana = await visitor()
        await guests.enter("new amnesia", "Bo")
        await ana.connect()
        assert "limit of 2 connections" in (await ana.connect(tab="2")).words
        assert "limit of 2 connections" in (await guests.run("help"))[2]
        assert "What shall we play" in (await ana.connect(again="true")).words  # The same page needs no more room.


async def test_silent_connections_are_limited(tmp_path):
    async with serving(tmp_path, max_per_address=1) as server:
        links = [await asyncio.open_connection("127.0.0.1", server.web_port) for _ in range(2 + SPARE_CONNECTIONS + 1)]
        assert await links[-1][0].read() == b"" and not links[0][0].at_eof()
        for _, writer in links:
            writer.close()


async def test_there_is_no_page_with_no_web_or_with_keys_alone_and_the_server_says_why(tmp_path):
    (keys := tmp_path / "keys").write_bytes(new_key().export_public_key())
    async with server_process(tmp_path / "a", "--no-web") as server:
        assert "http" not in server.banner
    async with server_process(tmp_path / "b", "--allow-keys", keys) as server:
        assert "http" not in server.banner and "Add --password to have one" in server.banner
    async with server_process(
        tmp_path / "c", "--allow-keys", keys, "--password", "x", "--public-url", PUBLIC[:-1]
    ) as server:
        assert server.banner.index("ssh -p") < server.banner.index(server.url) < server.banner.index(PUBLIC)


@pytest.mark.parametrize(
    ("address", "nearby"),
    [
        *((each, True) for each in ("127.0.0.1", "192.168.1.9", "10.8.0.2", "100.101.1.2", "fe80::1", "fd7a::1")),
        *((each, True) for each in ("::ffff:172.16.0.4", "203.0.113.77", "2001:db8:1:2::9")),
        *((each, False) for each in ("198.51.100.7", "2001:db8:9::1", "::ffff:198.51.100.7", "100.128.0.1", "unknown")),
    ],
)
async def test_only_the_machines_own_networks_get_in(visitor, monkeypatch, address, nearby):
    own = [ifaddr.IP("203.0.113.5", 24, "eth0"), ifaddr.IP(("2001:db8:1:2::5", 0, 0), 64, "eth0")]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [ifaddr.Adapter("eth0", "eth0", own)])
    ana = await visitor()
    for method, path in (("GET", ""), ("GET", "socket"), ("GET", "albums"), ("POST", "decks/file")):
        async with ana.http.request(method, path, headers={"X-Forwarded-For": f"10.0.0.1, {address}"}) as response:
            refused = response.headers.get("Misremember-Code") == "not_nearby"
            assert refused != nearby
            assert nearby or (response.status == 403 and "--allow-anyone" in await response.text())


@pytest.mark.parametrize(
    ("options", "code"), [({}, "not_nearby"), ({"allow_anyone": True}, None), ({"password": "x"}, None)]
)
async def test_ssh_from_a_public_address_needs_a_password_or_leave(tmp_path, monkeypatch, options, code):
    monkeypatch.setattr("server.transports.ssh.connection.addresses.without_mapping", lambda peer: "198.51.100.7")
    async with serving(tmp_path, **options) as server, guests_of(server.port) as guests:
        for command in ("new amnesia --json", "deck add x --shared --json"):
            _, out, _ = await guests.run(command, b"{}\n", password="x")
            assert (json.loads(out.splitlines()[0]).get("code") == "not_nearby") == bool(code)
        assert bool(server.hub.tables) != bool(code)


async def test_two_servers_on_one_machine_keep_their_passwords_apart(tmp_path):
    async with (
        serving(tmp_path / "one", password="one") as one,
        serving(tmp_path / "two", password="two") as two,
        aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True)) as http,
    ):
        for server in (one, two):
            await Visitor(http).ask("POST", f"{server.url}login", data={"answer": server.options.password})
        for server in (one, two):
            assert 'data-prompt="password"' not in (await Visitor(http).ask("GET", server.url))[1]


async def test_a_browser_with_the_first_releases_cookie_keeps_its_seat(visitor):
    old = await visitor(cookies={"misremember": "7" * 32})
    await old.host("amnesia")
    cookies = {cookie.key: cookie.value for cookie in old.http.cookie_jar if cookie.key != "misremember"}
    assert list(cookies.values()) == ["7" * 32]
    assert (await (await visitor(cookies=cookies)).connect(tab="2")).state["you"] == "Ana"
