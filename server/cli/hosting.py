"""`serve` and `play`: start, say how to get in, run until told to stop."""

import asyncio
import resource
import signal
import sys
from contextlib import AsyncExitStack, suppress

import click
import uvloop

from decks import art
from server.cli import logs, memory
from server.cli.banner import banner
from server.cli.listeners import listening
from server.cli.startup import opened
from server.config import CannotStart, Options
from server.frontends.caller import Caller
from server.frontends.terminal_guest import serve
from server.hub.database import StoreError
from server.hub.real_clock import RealClock
from server.session.services import Services
from server.transports.directions import Endpoints
from server.transports.local import LocalTerminal
from server.transports.ssh import credentials
from web.templating import macros
from words import catalogues, letters


def host(options: Options, seated: bool) -> None:
    """If `seated`, the host also plays, in this terminal."""
    logs.log_to(sys.stderr)
    _allow_open_files(4 * options.max_connections + 256)
    try:
        uvloop.run(_run(options, seated))
    except (CannotStart, StoreError) as error:
        raise click.ClickException(str(error)) from None


def _allow_open_files(wanted: int) -> None:
    """Some systems allow only 256 unless the process asks for more."""
    with suppress(ValueError, OSError):
        current, highest = resource.getrlimit(resource.RLIMIT_NOFILE)
        possible = min(wanted, highest)
        if possible > current:
            resource.setrlimit(resource.RLIMIT_NOFILE, (possible, highest))


async def _run(options: Options, seated: bool) -> None:
    loop = asyncio.get_running_loop()
    stop = asyncio.Event()
    loop.set_exception_handler(logs.log_stray_exception)
    loop.add_signal_handler(signal.SIGINT, stop.set)
    loop.add_signal_handler(signal.SIGTERM, stop.set)
    if signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:  # Respect nohup.
        loop.add_signal_handler(signal.SIGHUP, stop.set)
    warming_up = loop.run_in_executor(None, _warm_up, options)
    async with opened(options, RealClock()) as services:
        await warming_up
        async with listening(services) as endpoints, AsyncExitStack() as stack:
            memory.freeze_imports()
            collecting = asyncio.create_task(memory.collect_after(services.app_closed))
            _announce(banner(services, endpoints, credentials.host_key(options.data).get_fingerprint()))
            if options.share:
                from server.cli.sharing import sharing  # It needs aiohttp, which --no-web never loads.

                await stack.enter_async_context(sharing(services, endpoints, _announce, prints_links=not seated))
            playing = asyncio.create_task(_play(services, endpoints, stop)) if seated else None
            await stop.wait()
            collecting.cancel()
        if playing:
            await playing
    _announce("Stopped. Games under way are saved, and go on at the next start.")


def _warm_up(options: Options) -> None:
    """Load slow things while the store is being opened, so that the first guest does not wait for them."""
    art.warm_up()
    letters.warm_up()
    if options.has_page:
        macros(catalogues.language(options.lang))


async def _play(services: Services, endpoints: Endpoints, stop: asyncio.Event) -> None:
    """Seat the host. If friends are still connected when the host leaves, keep serving them."""
    terminal = LocalTerminal()
    caller = Caller("this terminal", endpoints.directions(), key="local", has_pty=terminal.has_pty)
    try:
        with logs.moved_to_file(services.options.data / "play.log"), terminal.taken_over():
            ending = await serve(services, caller, terminal)
        _announce((ending.out + ending.error).rstrip())
    finally:
        friends_are_connected = bool(services.on_close)
        if friends_are_connected and not stop.is_set():
            _announce("Friends are still connected, so the server keeps running. Ctrl+C stops it.")
        else:
            stop.set()


def _announce(text: str) -> None:
    with suppress(OSError):  # The host's window may have been closed.
        print(text, flush=True)
