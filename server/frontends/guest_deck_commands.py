"""`deck add`, `deck list` and `deck remove`, as a guest types them after `ssh game@host`."""

import asyncio
from dataclasses import replace

from decks.library import report
from decks.library.uploads import Incoming
from decks.limits import seconds_to_upload
from games.protocol.frames import NeedsChoice
from games.protocol.requests import Refusal
from server.frontends import json_lines
from server.frontends.caller import Caller
from server.frontends.command_line import AddDeck
from server.hub.guest_decks import REPLACE, GuestDecks
from tui.terminal import Terminal
from words.message import msg


async def add(decks: GuestDecks, caller: Caller, terminal: Terminal, command: AddDeck) -> str:
    decks.require_uploads()
    if caller.has_pty:
        raise Refusal(
            "bad_command", msg("Send the file without a terminal (no -t): ssh game@HOST deck add NAME < FILE")
        )

    def report_progress(number: int, total: int) -> None:
        if number % report.PHOTOS_BETWEEN_LINES == 0:
            caller.explain_wait(report.progress(number, total))

    upload = replace(command.upload, owner=caller.key)
    if_taken = REPLACE.id if command.replaces else None
    try:
        await decks.check(upload, if_taken)
        async with decks.incoming(caller.explain_wait) as file:
            await _receive(terminal, file)
            deck = await decks.add_file(upload, if_taken, file, report_progress)
    except NeedsChoice as taken:
        advice = msg("{why} Give --replace to replace it, or choose another name.", why=taken.message)
        raise Refusal(taken.code, advice) from None
    advice = msg("Play it by the name {deck}: pick it in the lobby, or --set deck={deck}", deck=deck.name)
    lines = caller.lines(*report.summary(deck), report.audience(upload.shared), advice)
    return _reply(caller, lines)


async def list_own(decks: GuestDecks, caller: Caller, as_json: bool) -> str:
    own = await decks.owned_by(_require_key(caller))
    if as_json:
        rows = [{"name": deck.name, "game": deck.game, "cards": deck.size, "shared": deck.shared} for deck in own]
        return json_lines.line(caller.language, type="decks", decks=rows)
    if not own:
        return caller.lines(msg("You have no decks here."))
    return caller.lines(*map(report.in_a_line, own))


async def remove(decks: GuestDecks, caller: Caller, name: str) -> str:
    deck = await decks.remove(_require_key(caller), name)
    return _reply(caller, caller.lines(msg("Removed {name}.", name=deck.name)))


def _reply(caller: Caller, lines: str) -> str:
    return json_lines.line(caller.language, type="ok", message=lines.strip()) if caller.wants_json else lines


def _require_key(caller: Caller) -> str:
    if caller.key is None:
        raise Refusal(
            "no_key", msg("You came with no SSH key, so no deck here is yours. Use the key that you uploaded with.")
        )
    return caller.key


async def _receive(terminal: Terminal, file: Incoming) -> None:
    began = asyncio.get_running_loop().time()
    try:
        async with asyncio.timeout(seconds_to_upload(0)) as limit:
            while chunk := await terminal.read():
                file.write(chunk)
                limit.reschedule(began + seconds_to_upload(file.size))
    except TimeoutError:
        late = msg("The file did not arrive within {seconds} seconds. Send it with < FILE.")
        raise Refusal("bad_deck", late.filled(seconds=seconds_to_upload(file.size))) from None
