"""Reading what is posted, in bounded memory and time."""

from collections.abc import Callable
from urllib.parse import parse_qsl

from aiohttp import web
from aiohttp.http_exceptions import HttpProcessingError

from decks.limits import seconds_to_upload
from games.protocol.clock import Clock
from games.protocol.requests import Refusal
from server.frontends.tasks import first_to_finish
from server.hub.real_clock import wait_until
from words.message import Message, msg

STALLED_AFTER = 15  # Seconds.
_CHUNK = 64 * 1024
_LONGEST_FORM = 32 * 1024


def check_size(request: web.Request, most: int, too_large: Message) -> None:
    if (request.content_length or 0) > most:
        raise Refusal("too_long", too_large)


async def form(request: web.Request, clock: Clock) -> dict[str, str]:
    body = bytearray()
    await receive(request, clock, _LONGEST_FORM, msg("That form is too long."), body.extend)
    return dict(parse_qsl(body.decode(errors="replace")))


async def receive(
    request: web.Request, clock: Clock, most: int, too_large: Message, write: Callable[[bytes], object]
) -> None:
    check_size(request, most, too_large)
    began = last_heard = clock.now()
    size = 0

    async def read() -> None:
        nonlocal last_heard, size
        async for chunk in request.content.iter_chunked(_CHUNK):
            size += len(chunk)
            last_heard = clock.now()
            if size > most:
                raise Refusal("too_long", too_large)
            write(chunk)

    def deadline() -> float:
        """It moves later as data arrives."""
        return min(last_heard + STALLED_AFTER, began + seconds_to_upload(size))

    async def time_out() -> None:
        while clock.now() < deadline():
            await wait_until(clock, deadline())
        raise Refusal(
            "too_slow", msg("The upload stalled, or took over {most} seconds. Try again.", most=seconds_to_upload(size))
        )

    try:
        await first_to_finish(read(), time_out())
    except (ConnectionError, HttpProcessingError, web.RequestPayloadError):
        raise Refusal("bad_line", msg("What was sent is malformed, or was cut short. Try again.")) from None
