"""A page with no socket. A phone that has locked itself keeps its seat, until the game has to wait for it."""

import asyncio
from contextlib import suppress

from games.protocol.frames import Timed
from games.protocol.requests import Answer, Refusal
from server.frontends.tasks import first_to_finish
from server.hub.real_clock import wait_until
from server.session.guest_session import GuestSession

LONGEST_AT_A_TABLE, LONGEST_AT_HOME = 600, 60  # Seconds.
TO_RECONNECT = 4  # When it is their move.


async def wait_in_pocket(session: GuestSession, changed: asyncio.Event) -> None:
    """Returns when the guest should count as away. Until then it lets reveals move on, as their screen would."""
    clock = session.clock
    gives_up = clock.now() + (LONGEST_AT_A_TABLE if session.frame().table else LONGEST_AT_HOME)
    token, asked_at = None, 0.0
    while not session.over and clock.now() < gives_up:
        changed.clear()
        frame, due = session.frame(), gives_up
        prompt = frame.prompt if frame.status == "playing" else None
        if prompt is None or prompt.early or prompt.optional:
            token = None
        else:
            if prompt.token != token:
                token, asked_at = prompt.token, clock.now()
            shown_for = None if frame.panel(Timed) else prompt.auto
            due = min(due, asked_at + (shown_for or TO_RECONNECT))
            if clock.now() >= due:
                if not shown_for:
                    return
                with suppress(Refusal):
                    await session.send(Answer(prompt.token, prompt.options[0].id))
                due = gives_up
        await first_to_finish(changed.wait(), wait_until(clock, due))
