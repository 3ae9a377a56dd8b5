"""Guests who speak JSON lines over real SSH, and play whatever they are asked."""

import asyncio
import json
import shlex
from contextlib import asynccontextmanager, suppress

import asyncssh

from tests.support.party import NAMES

PATIENCE = 20  # Seconds before a test gives up waiting. Nothing waits this long when it passes.


def new_key():
    return asyncssh.generate_private_key("ssh-ed25519")


def connect(port, key=None, password="", user="game", **options):
    """asyncssh's client, blind to this machine's keys, agent and settings."""
    return asyncssh.connect(
        "127.0.0.1",
        port,
        username=user,
        password=password,
        client_keys=[key] if key else None,
        known_hosts=None,
        agent_path=None,
        config=None,
        gss_host=None,
        x509_trusted_certs=None,
        **options,
    )


async def eventually(holds):
    """Give the network time to carry what has been sent."""
    async with asyncio.timeout(PATIENCE):
        while not holds():
            await asyncio.sleep(0.002)


def panel(frame, kind):
    return next((each for each in frame["panels"] if each["type"] == kind), None)


class JsonGuest:
    def __init__(self, connection, process):
        self.connection, self.process = connection, process
        self.frame = None
        self.heard = []  # Every message so far.

    @property
    def prompt(self):
        return self.frame["prompt"]

    @property
    def code(self):
        return self.frame["table"]

    def seat(self, name):
        return next((seat for seat in self.frame["seats"] if seat["name"] == name), None)

    async def receive(self):
        line = await asyncio.wait_for(self.process.stdout.readline(), PATIENCE)
        assert line, f"The session has ended. Its last message was {self.heard[-1:]}"
        self.heard.append(json.loads(line))
        if self.heard[-1]["type"] == "frame":
            self.frame = self.heard[-1]
        return self.heard[-1]

    async def next_but_frames(self):
        while (message := await self.receive())["type"] == "frame":
            pass
        return message

    async def send(self, line=None, **fields):
        """Gives the reply."""
        self.process.stdin.write((json.dumps(fields).encode() if line is None else line) + b"\n")
        return await self.next_but_frames()

    async def do(self, **fields):
        """Send what must be accepted, and give the newest frame. With no fields it just catches up."""
        assert await self.send(**fields) == {"type": "ok"}
        return self.frame

    async def refused(self, **fields):
        reply = await self.send(**fields)
        assert reply["type"] == "error"
        return reply["message"]

    async def answer(self, value):
        await self.do()
        return await self.do(token=self.prompt["token"], answer=value)

    async def until(self, holds):
        while not holds():
            await self.receive()

    async def goodbye(self):
        """The last line's message, and the exit status."""
        last = await self.next_but_frames()
        assert last["type"] == "bye"
        ending = await self.process.wait(timeout=PATIENCE)
        assert ending.stdout == b""
        return last["message"], ending.exit_status

    async def hang_up(self):
        """Returns once the server has noticed."""
        self.process.stdin.write_eof()
        await self.process.wait(timeout=PATIENCE)
        self.connection.close()


class Guests:
    """Opens connections to one port, and closes them all at the end."""

    def __init__(self, port):
        self.port = port
        self.connections = []

    async def connect(self, port=None, **login):
        self.connections.append(await connect(port or self.port, **login))
        return self.connections[-1]

    async def run(self, command, input=b"", **login):
        """A command that ends by itself."""
        process = await (await self.connect(**login)).create_process(command, encoding=None)
        with suppress(BrokenPipeError):  # A refusal may already have closed it.
            process.stdin.write(input)
            process.stdin.write_eof()
        ending = await process.wait(timeout=PATIENCE)
        return ending.exit_status, ending.stdout.decode(), ending.stderr.decode()

    async def enter(self, command, name=None, **login):
        named = "" if name is None else f" --name {shlex.quote(name)}"
        connection = await self.connect(**login)
        guest = JsonGuest(connection, await connection.create_process(f"{command}{named} --json", encoding=None))
        assert (await guest.receive())["type"] == "frame", guest.heard
        return guest

    async def table(self, game, people=3, start=True, **settings):
        options = "".join(f" --set {key}={value}" for key, value in settings.items())
        host = await self.enter(f"new {game}{options}", NAMES[0])
        party = [host, *[await self.enter(f"join {host.code}", name) for name in NAMES[1:people]]]
        if start:
            await host.answer("start")
        await catch_up(party)
        return party


@asynccontextmanager
async def guests_of(port):
    guests = Guests(port)
    try:
        yield guests
    finally:
        for connection in guests.connections:
            connection.abort()
        await asyncio.gather(*(connection.wait_closed() for connection in guests.connections))


async def catch_up(party):
    await asyncio.gather(*(guest.do() for guest in party))


def fair_answer(guest):
    """An answer that moves the game towards its end: a perfect memory, and no suspicion."""
    prompt = guest.prompt
    if prompt["kind"] == "choices":
        return [option["id"] for option in prompt["options"][:2]]
    if prompt["kind"] == "choice":
        return prompt["default"] or prompt["options"][0]["id"]
    if prompt["id"] == "tell":
        return f"Once, in Zanzibar, I met {prompt['token']}."
    if not prompt["id"].startswith("recall"):
        return "Well, why not?"
    phrases = [panel(frame, "phrase") for frame in guest.heard if frame["type"] == "frame"]
    mine = [phrase for phrase in phrases if phrase and phrase["seat"] == guest.frame["you"]]
    wanted = [phrase["text"] for phrase in mine if phrase["long_shot"] == (prompt["id"] == "recall_long_shot")]
    return wanted[-1] if wanted else ""


async def play(party, until=None, choose=fair_answer):
    """Answer every prompt until the game is over, or until someone gets the prompt named. Gives that someone."""
    while True:
        await catch_up(party)
        if party[0].frame["status"] == "over":
            assert until is None, f"Nobody was ever asked '{until}'."
            return None
        asked = [guest for guest in party if guest.prompt]
        assert asked, f"Nobody has a move: {party[0].frame['notice'] or party[0].frame['headline']}"
        if found := [guest for guest in asked if guest.prompt["id"] == until]:
            return found[0]
        together = asked if asked[0].prompt["id"] in ("read", "ready", "roll") else asked[:1]
        for guest in together:
            await guest.do(token=guest.prompt["token"], answer=choose(guest))
