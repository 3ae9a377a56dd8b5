"""One session, whatever carries it: read its command, pick a front end, and say goodbye."""

import asyncio
import logging
from dataclasses import dataclass

from decks import report
from decks.limits import MAX_BYTES
from decks.text import printable
from games.frames import Client
from games.requests import Refusal
from server import entry, json_lines
from server.hub import Guest
from server.live_table import Parting
from server.plain_lines import PlainLines
from server.venue import STOPPING, Venue
from server.visit import Visit
from tui.app import run_app
from tui.ports import Terminal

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
class Outcome:
    status: int
    out: str = ""
    error: str = ""


async def attend(venue: Venue, caller: Caller, terminal: Terminal) -> Outcome:
    wants_json = "--json" in (caller.command or "").split()
    try:
        if caller.refusal:
            raise Refusal(caller.refusal)
        if venue.closed:
            raise Refusal(STOPPING)
        asked = entry.parse(caller.command, caller.user)
        if asked.verb == "help":
            return Outcome(0, entry.HELP)
        if asked.verb == "upload":
            return Outcome(0, await _upload(venue, caller, terminal, asked))
        return await _visit(venue, caller, terminal, asked)
    except Refusal as refusal:
        reason = printable(str(refusal))
    except ConnectionError:
        return Outcome(1)
    except Exception:
        log.exception("The session of %s crashed", caller.address)
        reason = "Sorry: your session hit a fault in the server. Connect again to carry on."
    return Outcome(1, _json_line("error", reason) if wants_json else "", f"{reason}\n")


async def _visit(venue: Venue, caller: Caller, terminal: Terminal, asked: entry.Entry) -> Outcome:
    full_screen = caller.has_pty and terminal.environment.get("TERM") != "dumb"
    client: Client = asked.client or ("app" if full_screen else "plain")
    visit = Visit(venue, Guest(caller.address, caller.key, client, asked.name), caller.reached_at)
    venue.farewells.add(visit.end)
    try:
        await visit.begin(asked)
        if visit.parting:
            raise Refusal(visit.parting.message)
        await _show(client, caller, terminal, visit)
        hung_up = not visit.over
    finally:
        venue.farewells.discard(visit.end)
        visit.end()
        if client == "app":
            venue.app_closed.set()
    status = visit.parting.status if visit.parting else 0
    if client == "json":
        return Outcome(status, "" if hung_up else _json_line("bye", visit.farewell()))
    return Outcome(status, f"{printable(visit.farewell())}\n")


async def _show(client: Client, caller: Caller, terminal: Terminal, visit: Visit) -> None:
    try:
        if client == "app":
            await run_app(terminal, visit)
        elif client == "json":
            await json_lines.JsonLines(terminal, visit, caller.has_pty).run()
        else:
            await PlainLines(terminal, visit, caller.has_pty).run()
    except ConnectionError:
        pass
    except Exception:
        log.exception("The front end of %s crashed", caller.address)
        visit.end(Parting("Sorry: your screen hit a fault in the server.", 1, seat_kept=True))


def _json_line(kind: str, text: str) -> str:
    return f"{json_lines.message(kind, text).decode()}\n"


async def _upload(venue: Venue, caller: Caller, terminal: Terminal, asked: entry.Entry) -> str:
    venue.shelf.require_uploads()
    if caller.has_pty:
        raise Refusal("Send the file without a terminal (no -t): ssh game@HOST deck add NAME < FILE")
    async with venue.shelf.upload_slots:
        deck = await venue.shelf.add(asked.target, await _receive(terminal), caller.key, asked.game)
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
