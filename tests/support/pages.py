"""Guests who speak to the page's server directly, for all that needs no browser."""

import asyncio
import html
import json
import re
from contextlib import asynccontextmanager

import aiohttp

from tests.support.ssh_json import PATIENCE


class Socket:
    def __init__(self, socket):
        self.socket, self.state = socket, {}

    async def receive(self):
        message = await self.socket.receive_json(timeout=PATIENCE)
        self.state |= message
        return message

    async def send(self, raw=None, **fields):
        """Gives the refusal's code, if there is one."""
        await (self.socket.send_json(fields) if raw is None else self.socket.send_bytes(raw))
        while "refused" not in (message := await self.receive()) and not message.get("ended"):
            pass
        return message.get("refused")

    async def answer(self, value):
        await self.send()
        token = re.search(r'data-prompt="\w+" data-key="(.+?)"', self.state["dock"])[1]
        assert await self.send(token=token, answer=value) is None

    @property
    def html(self):
        return "".join(self.state[part] for parts in self.state["slots"].values() for part in parts)

    @property
    def words(self):
        return html.unescape(" ".join(re.sub("<.*?>", " ", self.html).split()))


class Visitor:
    """One browser's cookies."""

    def __init__(self, http):
        self.http = http

    async def ask(self, method, path, **how):
        """The status and the text."""
        async with self.http.request(method, path, **how) as response:
            return response.status, (await response.read()).decode(errors="replace")

    async def preview(self, data, **query):
        """Sends a deck's file, and gives the id of its preview."""
        status, text = await self.ask("POST", "decks/file", params=query, data=data)
        assert status == 200, text
        return json.loads(text)["go"].removeprefix("decks?preview=")

    async def add_deck(self, name, data, **form):
        """Sends a file and saves its cards. Gives the status and the text of the saving."""
        return await self.ask("POST", "decks/confirm", data={"preview": await self.preview(data), "name": name, **form})

    async def connect(self, headers=None, **hello):
        socket = Socket(await self.http.ws_connect("socket", params={"tab": "1"} | hello, headers=headers))
        await socket.receive()
        return socket

    async def host(self, game, name="Ana"):
        socket = await self.connect()
        for answer in (f"new:{game}", name):
            await socket.answer(answer)
        return socket

    async def join(self, code, name):
        socket = await self.connect(table=code)
        await socket.answer(name)
        return socket


@asynccontextmanager
async def visitors_of(url):
    """Gives a function that makes a visitor, who has loaded the page."""
    made = []

    async def visitor(**how):
        made.append(aiohttp.ClientSession(url, cookie_jar=aiohttp.CookieJar(unsafe=True), **how))
        await Visitor(made[-1]).ask("GET", "")
        return Visitor(made[-1])

    try:
        yield visitor
    finally:
        await asyncio.gather(*(http.close() for http in made))
