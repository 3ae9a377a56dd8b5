"""Tuning the garbage collector, so that players don't notice its pauses."""

import asyncio
import gc

_SECONDS_FOR_APP_TO_STOP = 0.2
_SECONDS_BETWEEN_COLLECTIONS = 3.0


def freeze_imports() -> None:
    """What has been imported lives for ever. Without this, each collection walks all of it and stalls every player."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(2_000, 10, 100)  # Young collections stay a few milliseconds long, and full ones rare.


async def collect_after(app_closed: asyncio.Event) -> None:
    """A closed app is full of reference cycles, so only a full collection frees it, and those are rare."""
    while True:
        await app_closed.wait()
        await asyncio.sleep(_SECONDS_FOR_APP_TO_STOP)
        app_closed.clear()
        gc.collect()
        await asyncio.sleep(_SECONDS_BETWEEN_COLLECTIONS)
