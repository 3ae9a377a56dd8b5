"""`serve` and `play`: start, say how to get in, run until told to stop."""

import asyncio
import gc
import os
import resource
import signal
import sys
from contextlib import suppress

import uvloop

from server import addresses, logs, venue
from server.data_folder import CannotStart
from server.local import LocalTerminal
from server.options import Options
from server.session import Caller, attend
from server.ssh import listener
from server.store import StoreError
from server.timekeeping import RealClock
from server.venue import Venue


def host(options: Options, seated: bool) -> int:
    logs.log_to(sys.stderr)
    with suppress(ValueError, OSError):  # Some systems allow only 256 open files unless asked.
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 2 * options.max_connections + 256)), hard))
    try:
        uvloop.run(_run(options, seated))
    except (CannotStart, StoreError) as error:
        print(f"misremember: {error}", file=sys.stderr)
        return 1
    return 0


async def _run(options: Options, seated: bool) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) is not signal.SIG_IGN or number != signal.SIGHUP:  # Respect nohup.
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with venue.opened(options, RealClock()) as here:
        key = listener.host_key(options.data)
        async with listener.listening(here, key):
            _settle_memory()
            print(banner(here, key.get_fingerprint()), flush=True)
            playing = asyncio.create_task(_play(here, stop)) if seated else None
            await stop.wait()
        if playing:
            await playing
    print("Stopped. Games under way are saved, and go on at the next start.", flush=True)


def _settle_memory() -> None:
    """What has been imported lives for ever. Without this, each collection walks all of it and stalls every player."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000, 10, 10)


def banner(here: Venue, fingerprint: str) -> str:
    options = here.options
    ways = ["the password"] * (options.password is not None) + ["a listed key"] * (options.allow_keys is not None)
    if options.bind and addresses.is_loopback(options.bind):
        where = "Only this machine can reach the server"
    else:
        where = f"Anyone who can reach {options.bind or 'this machine'} on port {here.port} can connect"
    who = f"; they need {' or '.join(ways)}." if ways else ", with no password. --password or --allow-keys adds one."
    lines = [f"    ssh -p {here.port} game@{address}" for address in here.addresses]
    restored = [f"Tables restored: {len(here.hub.tables)}."] if here.hub.tables else []
    return "\n".join(
        [
            "Misremember is open. Guests join with:\n",
            *lines,
            f"\n{where}{who}",
            f"Host key: {fingerprint}",
            f"Your own decks go in {options.decks}",
            *restored,
            "Ctrl+C stops it.",
        ]
    )


async def _play(here: Venue, stop: asyncio.Event) -> None:
    """Seat the host. If friends are still connected when the host leaves, keep serving them."""
    terminal = LocalTerminal()
    caller = Caller("this terminal", here.addresses[0], key="local", has_pty=terminal.has_pty)
    log_path = here.options.data / "play.log"
    with open(os.open(log_path, os.O_CREAT | os.O_WRONLY | os.O_TRUNC, 0o600), "w", encoding="utf-8") as log_file:
        logs.log_to(log_file if sys.stderr.isatty() else sys.stderr)  # It would scribble over the game.
        with terminal.taken_over():
            outcome = await attend(here, caller, terminal)
        logs.log_to(sys.stderr)
    print(outcome.out + outcome.error, end="", flush=True)
    if here.farewells and not stop.is_set():
        print("Friends are still connected, so the server keeps running. Ctrl+C stops it.", flush=True)
    else:
        stop.set()
