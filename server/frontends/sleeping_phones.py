"""A tab with no socket. A phone that has locked itself stays in its seat, until the game has to wait for it."""

import asyncio

from games.presenter.presenter import Presenter
from server.frontends.tasks import first_to_finish
from server.hub.real_clock import wait_until

# In seconds.
LONGEST_AT_A_TABLE = 600
LONGEST_AT_HOME = 60
TO_RECONNECT = 4  # How long the game waits for a sleeping phone when it is that player's move.


async def until_it_counts_as_away(presenter: Presenter, changed: asyncio.Event) -> None:
    clock = presenter.session.clock
    latest = clock.now() + (LONGEST_AT_A_TABLE if presenter.frame.table else LONGEST_AT_HOME)
    token = None
    due = latest
    while not presenter.session.over:
        changed.clear()
        if _awaited_token(presenter) != token:
            token = _awaited_token(presenter)
            due = min(latest, clock.now() + TO_RECONNECT) if token else latest
        if clock.now() >= due:
            return
        await first_to_finish(changed.wait(), wait_until(clock, due))


def _awaited_token(presenter: Presenter) -> str | None:
    """The token of the prompt that the game can't go on without, if this player has one."""
    prompt = presenter.frame.prompt
    if prompt is None or presenter.frame.status != "playing" or prompt.early or prompt.optional or prompt.aloud:
        return None
    if prompt.auto and not presenter.stage.reading:  # They may miss a reveal, but they must see a phrase to learn it.
        return None
    return prompt.token
