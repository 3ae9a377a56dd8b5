"""One session, whatever carries it: read its command, pick a front end, and say goodbye."""

import asyncio
import logging
from dataclasses import dataclass

from decks.library import report
from decks.limits import MAX_BYTES
from games.protocol.frames import Client
from games.protocol.requests import Refusal
from server.frontends import json_lines
from server.frontends.plain_lines import PlainLines
from server.hub.hub import Guest
from server.hub.live_table import Goodbye
from server.session import intent
from server.session.guest_session import GuestSession
from server.session.services import STOPPING, Services
from tui.app import run_app
from tui.terminal import Terminal
from words.text import printable

UPLOAD_SECONDS = 120

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Caller:
    address: str
    reached_at: str  # The server's address, as this guest's friends should use it.
    user: str = "game"
    key: str | None = None
    command: str | None = None
    has_pty: bool = False
    refusal: str | None = None  # A limit that this connection is past.


@dataclass(frozen=True)
class Exit:
    status: int
    out: str = ""
    error: str = ""


async def attend(services: Services, caller: Caller, terminal: Terminal) -> Exit:
    wants_json = "--json" in (caller.command or "").split()
    try:
        if caller.refusal:
            raise Refusal(caller.refusal)
        if services.closed:
            raise Refusal(STOPPING)
        asked = intent.parse(caller.command, caller.user)
        if asked.verb == "help":
            return Exit(0, intent.HELP)
        if asked.verb == "upload":
            return Exit(0, await _upload(services, caller, terminal, asked))
        return await _session(services, caller, terminal, asked)
    except Refusal as refusal:
        reason = printable(str(refusal))
    except ConnectionError:
        return Exit(1)
    except Exception:
        log.exception("The session of %s crashed", caller.address)
        reason = "Sorry: your session hit a fault in the server. Connect again to carry on."
    return Exit(1, _json_line("error", reason) if wants_json else "", f"{reason}\n")


async def _session(services: Services, caller: Caller, terminal: Terminal, asked: intent.Intent) -> Exit:
    full_screen = caller.has_pty and terminal.environment.get("TERM") != "dumb"
    client: Client = asked.client or ("app" if full_screen else "plain")
    session = GuestSession(services, Guest(caller.address, caller.key, client, asked.name), caller.reached_at)
    services.farewells.add(session.end)
    try:
        await session.begin(asked)
        if session.goodbye:
            raise Refusal(session.goodbye.message)
        await _show(client, caller, terminal, session)
        hung_up = not session.over
    finally:
        services.farewells.discard(session.end)
        session.end()
        if client == "app":
            services.app_closed.set()
    status = session.goodbye.status if session.goodbye else 0
    if client == "json":
        return Exit(status, "" if hung_up else _json_line("bye", session.farewell()))
    return Exit(status, f"{printable(session.farewell())}\n")


async def _show(client: Client, caller: Caller, terminal: Terminal, session: GuestSession) -> None:
    try:
        if client == "app":
            await run_app(terminal, session)
        elif client == "json":
            await json_lines.JsonLines(terminal, session, caller.has_pty).run()
        else:
            await PlainLines(terminal, session, caller.has_pty).run()
    except ConnectionError:
        pass
    except Exception:
        log.exception("The front end of %s crashed", caller.address)
        session.end(Goodbye("Sorry: your screen hit a fault in the server.", 1, seat_kept=True))


def _json_line(kind: str, text: str) -> str:
    return f"{json_lines.message(kind, text).decode()}\n"


async def _upload(services: Services, caller: Caller, terminal: Terminal, asked: intent.Intent) -> str:
    services.decks.require_uploads()
    if caller.has_pty:
        raise Refusal("Send the file without a terminal (no -t): ssh game@HOST deck add NAME < FILE")
    async with services.decks.upload_slots:
        deck = await services.decks.add(asked.target, await _receive(terminal), caller.key, asked.game)
    return f"{report.summary(deck)}\nPlay it by the name {deck.name}: pick it in the lobby, or --set deck={deck.name}\n"


async def _receive(terminal: Terminal) -> bytes:
    """The file, or just enough of it for the library to see that it is too large."""
    data = bytearray()
    try:
        async with asyncio.timeout(UPLOAD_SECONDS):
            while len(data) <= MAX_BYTES and (chunk := await terminal.read()):
                data += chunk
    except TimeoutError:
        raise Refusal(f"The file did not arrive within {UPLOAD_SECONDS} seconds. Send it with < FILE.") from None
    return bytes(data)
