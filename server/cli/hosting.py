"""`serve` and `play`: start, say how to get in, run until told to stop."""

import asyncio
import resource
import signal
import sys
from contextlib import suppress

from decks import art
from server.cli import logs, memory
from server.cli.startup import opened
from server.config import CannotStart, Options
from server.frontends.terminal import Caller, serve
from server.hub.database import StoreError
from server.hub.real_clock import RealClock
from server.session.services import Services
from server.transports import addresses
from server.transports.local import LocalTerminal
from server.transports.ssh import credentials, listener
from server.transports.ssh.connection import Listener


def host(options: Options, seated: bool) -> int:
    logs.log_to(sys.stderr)
    with suppress(ValueError, OSError):  # Some systems allow only 256 open files unless asked.
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 2 * options.max_connections + 256)), hard))
    try:
        with asyncio.Runner(loop_factory=_new_event_loop) as runner:
            runner.run(_run(options, seated))
    except (CannotStart, StoreError) as error:
        print(f"misremember: {error}", file=sys.stderr)
        return 1
    return 0


def _new_event_loop() -> asyncio.AbstractEventLoop:
    try:
        import uvloop
    except ImportError:  # It is installed only where it needs no compiler.
        return asyncio.new_event_loop()
    return uvloop.new_event_loop()


async def _run(options: Options, seated: bool) -> None:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    loop.set_exception_handler(logs.log_stray_exception)
    loop.add_signal_handler(signal.SIGINT, stop.set)
    loop.add_signal_handler(signal.SIGTERM, stop.set)
    if signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:  # Respect nohup.
        loop.add_signal_handler(signal.SIGHUP, stop.set)
    async with opened(options, RealClock()) as services:
        key = credentials.host_key(options.data)
        async with listener.listening(services, key) as ssh:
            art.warm_up()
            memory.settle()
            sweeping = asyncio.create_task(memory.sweep_after(services.app_closed))
            _announce(_banner(services, ssh, key.get_fingerprint()))
            playing = asyncio.create_task(_play(services, ssh, stop)) if seated else None
            await stop.wait()
            sweeping.cancel()
        if playing:
            await playing
    _announce("Stopped. Games under way are saved, and go on at the next start.")


def _banner(services: Services, ssh: Listener, fingerprint: str) -> str:
    lines = [
        "Misremember is open. Guests join with:\n",
        *(f"    ssh -p {ssh.port} game@{address}" for address in ssh.addresses),
        f"\n{_who_gets_in(services.options, ssh.port)}",
        f"Host key: {fingerprint}",
        f"Your own decks go in {services.options.decks}",
    ]
    if services.hub.tables:
        lines.append(f"Tables restored: {len(services.hub.tables)}.")
    return "\n".join([*lines, "Ctrl+C stops it."])


def _who_gets_in(options: Options, port: int) -> str:
    if options.bind and addresses.is_loopback(options.bind):
        reach = "Only this machine can connect"
    else:
        reach = f"Anyone who can reach {options.bind or 'this machine'} on port {port} can connect"
    ways = [way for way, given in (("the password", options.password), ("a listed key", options.allow_keys)) if given]
    if ways:
        return f"{reach}. Guests need {' or '.join(ways)}."
    return f"{reach}, with no password. --password or --allow-keys adds one."


async def _play(services: Services, ssh: Listener, stop: asyncio.Event) -> None:
    """Seat the host. If friends are still connected when the host leaves, keep serving them."""
    terminal = LocalTerminal()
    directions = addresses.SshDirections(ssh.addresses[0], ssh.port)
    caller = Caller("this terminal", directions, key="local", has_pty=terminal.has_pty)
    try:
        with logs.off_the_screen(services.options.data / "play.log"), terminal.taken_over():
            ending = await serve(services, caller, terminal)
        _announce((ending.out + ending.error).rstrip())
    finally:
        if services.on_close and not stop.is_set():
            _announce("Friends are still connected, so the server keeps running. Ctrl+C stops it.")
        else:
            stop.set()


def _announce(text: str) -> None:
    with suppress(OSError):  # The host's window may have been closed.
        print(text, flush=True)
