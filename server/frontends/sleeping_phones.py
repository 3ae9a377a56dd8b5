"""A tab with no socket. A phone that has locked itself stays in its seat, until the game has to wait for it."""

import asyncio

from games.presenter.presenter import Presenter
from server.frontends.tasks import first_to_finish
from server.hub.real_clock import wait_until

# In seconds.
LONGEST_AT_A_TABLE = 600
LONGEST_AT_HOME = 60
TO_RECONNECT = 4  # When it is their move.


async def until_it_counts_as_away(presenter: Presenter, changed: asyncio.Event) -> None:
    clock = presenter.session.clock
    gives_up = clock.now() + (LONGEST_AT_A_TABLE if presenter.frame.table else LONGEST_AT_HOME)
    token, due = None, gives_up
    while not presenter.session.over:
        changed.clear()
        if _token_that_needs_them(presenter) != token:
            token = _token_that_needs_them(presenter)
            due = min(gives_up, clock.now() + TO_RECONNECT) if token else gives_up
        if clock.now() >= due:
            return
        await first_to_finish(changed.wait(), wait_until(clock, due))


def _token_that_needs_them(presenter: Presenter) -> str | None:
    """A reveal goes on without them. A reading does not, since they have to see it."""
    prompt = presenter.frame.prompt
    if prompt is None or presenter.frame.status != "playing" or prompt.early or prompt.optional:
        return None
    return None if prompt.auto and not presenter.stage.reading else prompt.token
