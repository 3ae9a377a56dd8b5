"""A real server on a loopback port, in the test's own event loop."""

from contextlib import asynccontextmanager
from random import Random

from server.cli.listeners import listening
from server.cli.startup import opened
from server.config import Options
from server.hub.deck_watcher import SCAN_EVERY
from tests.support.clock import ManualClock
from tests.support.ssh_json import eventually


@asynccontextmanager
async def opened_for_a_test(options, clock, seed):
    """Gives the Services once the deck watcher waits. Its first look runs in a thread, and would race with a test."""
    async with opened(options, clock, Random(seed)) as here:
        await eventually(lambda: clock.rings_in(SCAN_EVERY))
        yield here


@asynccontextmanager
async def serving(folder, clock=None, seed=1, **options):
    """Gives the Services. Its SSH port is `.port`, its page `.url`, and its clock `.hub.clock`."""
    options = Options(data=folder / "data", decks=folder / "decks", port=0, bind="127.0.0.1", **options)
    async with (
        opened_for_a_test(options, clock or ManualClock(), seed) as here,
        listening(here) as reach,
    ):
        here.port, here.web_port = reach.port, reach.web_port
        here.url = reach.page_at("127.0.0.1")
        yield here


def ssh_command(port, *options):
    """The system's own client, blind to this machine's keys, agent and settings."""
    settings = {
        "StrictHostKeyChecking": "no",
        "UserKnownHostsFile": "/dev/null",
        "LogLevel": "ERROR",
        "IdentityAgent": "none",
        "IdentityFile": "none",
    }
    return ["ssh", "-F", "/dev/null", "-p", str(port), *options, *(f"-o{k}={v}" for k, v in settings.items())]
