"""One guest at a terminal, over any transport: read their command, pick a front end, and say goodbye."""

import asyncio
import logging
from dataclasses import replace

from games.protocol.frames import Client
from games.protocol.requests import Refusal
from server.frontends import command_line, guest_deck_commands, json_lines, narration
from server.frontends.caller import Caller, Exit
from server.frontends.command_line import AddDeck, GetAlbum, ListDecks, Play, RemoveDeck, Rules, ShowDeck
from server.frontends.plain_lines import PlainLines
from server.hub.hub import CODE_LENGTH, Guest
from server.hub.seat_connection import SCREEN_FAULT, STOPPING
from server.session import own_albums
from server.session.guest_session import GuestSession
from server.session.rules import rule_pages
from server.session.services import Services
from tui.app import run_app
from tui.terminal import LOCALE_VARIABLES, Terminal
from web import album
from words import catalogues
from words.language import ENGLISH, Language
from words.message import msg

log = logging.getLogger(__name__)


async def serve(services: Services, caller: Caller, terminal: Terminal) -> Exit:
    caller = replace(caller, language=_usual_language(services, caller, terminal))
    try:
        words, lang_option = command_line.split(caller.command)
        if lang_option:
            caller = replace(caller, language=catalogues.language(lang_option))
        if caller.turned_away:
            raise Refusal(*caller.turned_away)
        if services.closed:
            raise Refusal(*STOPPING.reason)
        match command_line.parse(words, caller.user):
            case Play() as play:
                return await _play(services, caller, terminal, play, lang_option)
            case AddDeck() as command:
                return Exit(0, await guest_deck_commands.add(services, caller, terminal, command))
            case ListDecks(as_json=as_json):
                return Exit(0, await guest_deck_commands.list_own(services, caller, as_json))
            case ShowDeck(name=name):
                return Exit(0, await guest_deck_commands.show(services, caller, terminal, name))
            case RemoveDeck(name=name):
                return Exit(0, await guest_deck_commands.remove(services, caller, name))
            case GetAlbum(code_or_token=word):
                return Exit(0, await _album(services, caller, word))
            case Rules(game=game, as_json=True):
                return Exit(0, json_lines.line(caller.language, type="rules", chapters=rule_pages(game)))
            case Rules(game=game):
                return Exit(0, caller.lines(*narration.read_out(rule_pages(game))))
            case _:
                return Exit(0, command_line.help_text(caller.language))
    except Refusal as refusal:
        code, message = refusal.code, refusal.message
    except ConnectionError:
        return Exit(1)
    except Exception:
        log.exception("The session of %s crashed", caller.address)
        code = "fault"
        message = msg("Sorry, there was a fault in the server. Connect again to continue.")
    error = caller.lines(message)
    if caller.wants_json:
        return Exit(1, json_lines.line(caller.language, type="error", code=code, message=error.strip()), error)
    return Exit(1, "", error)


def _usual_language(services: Services, caller: Caller, terminal: Terminal) -> Language:
    if caller.wants_json:
        return ENGLISH
    chosen = services.hub.store.profile(caller.key).language if caller.key else None
    code = catalogues.first_known([chosen, _terminal_language(terminal)])
    return catalogues.language(code or services.options.lang)


def _terminal_language(terminal: Terminal) -> str | None:
    """The first of the variables that is set decides, even if it is "C"."""
    locale = next(filter(None, map(terminal.environment.get, LOCALE_VARIABLES)), None)
    return catalogues.first_known([locale])


async def _album(services: Services, caller: Caller, code_or_token: str | None) -> str:
    if code_or_token is None or len(code_or_token) == CODE_LENGTH:
        view = await own_albums.by_key(services.hub, caller.key, code_or_token)
    else:
        view = await own_albums.by_token(services, code_or_token, caller.address, caller.explain_wait)
    return await asyncio.to_thread(album.page, view, caller.language, services.hub.store.pictures)


async def _play(services: Services, caller: Caller, terminal: Terminal, play: Play, lang_option: str | None) -> Exit:
    full_screen = caller.has_pty and terminal.environment.get("TERM") != "dumb"
    client: Client = play.client or ("app" if full_screen else "plain")
    # Only programs use JSON from a terminal, and the protocol asks them nothing before they are seated.
    guest = Guest(
        caller.address, caller.key, client, play.name, program=client == "json", language=caller.language.code
    )
    sent = {"language": _terminal_language(terminal), "colours": terminal.environment.get("NO_COLOR")}
    guest.set_by_terminal = frozenset(field for field, value in sent.items() if value)
    session = GuestSession(services, guest, caller.directions)
    tv = play.intent.verb == "tv"
    if lang_option:
        # A TV's language is for the whole room, so it is not saved as this guest's own choice.
        session.languages.choose(lang_option, remember=not tv)
    try:
        await session.begin(play.intent, caller.explain_wait)
        await _run_front_end(client, caller, terminal, session, tv)
        hung_up = not session.over
    finally:
        session.end()
        if client == "app":
            services.app_closed.set()
    await session.caught_up()  # So that by the time their command exits, the table knows that they have gone.
    caller = replace(caller, language=session.languages.current)
    assert session.goodbye is not None
    status = session.goodbye.status
    farewell = session.ways_back.farewell(session.goodbye)
    if client == "json":
        return Exit(status, "" if hung_up else json_lines.line(caller.language, type="bye", message=farewell))
    return Exit(status, caller.lines(farewell))


async def _run_front_end(client: Client, caller: Caller, terminal: Terminal, session: GuestSession, tv: bool) -> None:
    try:
        if client == "app":
            await run_app(terminal, session, tv)
        elif client == "json":
            await json_lines.JsonLines(terminal, session, caller.has_pty).run()
        else:
            await PlainLines(terminal, session, caller.has_pty).run()
    except ConnectionError:
        pass
    except Exception:
        log.exception("The front end of %s crashed", caller.address)
        session.end(SCREEN_FAULT)
