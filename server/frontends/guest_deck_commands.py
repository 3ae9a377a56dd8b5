"""The `deck` commands, as a guest types them after `ssh game@host`."""

import asyncio
import shlex
from tempfile import TemporaryFile

from decks.library import download, report
from decks.library.incoming import Incoming
from decks.limits import seconds_to_upload
from games.protocol.frames import NeedsChoice
from games.protocol.requests import Refusal
from server.frontends import json_lines
from server.frontends.caller import Caller
from server.frontends.command_line import AddDeck
from server.hub.guest_decks import NewDeck, deck_errors_as_refusals
from server.session.own_decks import NO_KEY, OwnDecks
from server.session.services import Services
from tui.terminal import Terminal
from words.message import in_lines, msg

_CHUNK = 64 * 1024


async def add(services: Services, caller: Caller, terminal: Terminal, command: AddDeck) -> str:
    decks = services.guest_decks
    decks.require_uploads()
    if caller.has_pty:
        raise Refusal(
            "bad_command", msg("Send the file without a terminal (no -t): ssh game@HOST deck add NAME < FILE")
        )
    loop = asyncio.get_running_loop()

    def tell_progress(number: int, total: int) -> None:
        if number % report.PHOTOS_BETWEEN_LINES == 0:
            loop.call_soon_threadsafe(caller.explain_wait, report.progress(number, total))

    stays_as_it_is = command.if_taken == "add" and not command.shared
    new = NewDeck(command.name, caller.key, None if stays_as_it_is else command.shared, command.if_taken)
    try:
        old = await decks.check(new)
        chosen = {"game": old.game, **command.chosen} if old and old.game and new.if_taken == "add" else command.chosen
        with deck_errors_as_refusals(), services.inbox.new_file() as file, services.decks.arrival() as arrival:
            await _receive(terminal, file)
            reading = await OwnDecks(services, caller.key).read(file.path, "", chosen, arrival, tell_progress)
            if reading.doubts:
                raise Refusal("bad_deck", in_lines(report.asking(reading)))
            deck = await decks.add(new, reading.deck())
    except NeedsChoice as taken:
        advice = msg("{why} Give --replace to replace it, or --add to add to it.", why=taken.message)
        raise Refusal(taken.code, advice) from None
    advice = msg("Play it by the name {deck}: pick it in the lobby, or --set deck={deck}", deck=deck.name)
    if shlex.quote(deck.name) != deck.name:
        advice = msg("The host can pick it in the lobby, under Deck.")
    summary = report.summary(deck.upload.deck, reading)
    return _reply(caller, caller.lines(*summary, report.audience(deck.shared), advice))


async def list_own(services: Services, caller: Caller, as_json: bool) -> str:
    own = await OwnDecks(services, caller.key).all()
    if as_json:
        rows = [{"name": deck.name, "game": deck.game, "cards": deck.size, "shared": deck.shared} for deck in own]
        return json_lines.line(caller.language, type="decks", decks=rows)
    if not own:
        return caller.lines(msg("You have no decks here."))
    return caller.lines(*map(report.in_a_line, own))


async def show(services: Services, caller: Caller, terminal: Terminal, name: str) -> str:
    found = await services.guest_decks.by_name(_require_key(caller), name)
    with deck_errors_as_refusals():
        deck = found.upload.deck
    if caller.wants_json:
        return json_lines.line(caller.language, type="deck", **report.as_json(deck))
    if not deck.assets:
        return await services.decks.in_a_thread(lambda: download.as_text(deck))
    if caller.has_pty:
        raise Refusal(
            "bad_command", msg("Fetch photos without a terminal (no -t): ssh game@HOST deck show NAME > FILE.zip")
        )
    with TemporaryFile(dir=services.options.data) as file:
        await OwnDecks(services, caller.key).download(found.id, file)
        file.seek(0)
        while chunk := file.read(_CHUNK):
            terminal.write(chunk)
            await terminal.drained()
    return ""


async def remove(services: Services, caller: Caller, name: str) -> str:
    deck = await services.guest_decks.by_name(_require_key(caller), name)
    await OwnDecks(services, caller.key).remove(deck.id)
    return _reply(caller, caller.lines(msg("Removed {name}.", name=deck.name)))


def _reply(caller: Caller, lines: str) -> str:
    return json_lines.line(caller.language, type="ok", message=lines.strip()) if caller.wants_json else lines


def _require_key(caller: Caller) -> str:
    if caller.key is None:
        raise Refusal("no_key", NO_KEY)
    return caller.key


async def _receive(terminal: Terminal, file: Incoming) -> None:
    began = asyncio.get_running_loop().time()
    try:
        async with asyncio.timeout(seconds_to_upload(0)) as limit:
            while chunk := await terminal.read():
                file.write_deck(chunk)
                limit.reschedule(began + seconds_to_upload(file.size))
    except TimeoutError:
        late = msg("The file did not arrive within {seconds} seconds. Send it with < FILE.")
        raise Refusal("bad_deck", late.filled(seconds=seconds_to_upload(file.size))) from None
