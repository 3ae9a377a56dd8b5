"""The processes that open guests' files, with limits on memory and time.

In a thread, a huge or hostile file would hold the GIL and swell the server. The workers start when they are first
wanted, and then stay up. One that dies or takes too long is replaced, and costs only its own file.
"""

import multiprocessing
import os
import resource
import threading
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import TYPE_CHECKING, Any, TypeVar

from decks import limits
from decks.model import DeckError
from words.message import msg

if TYPE_CHECKING:
    from pebble import ProcessPool

COUNT = max(2, min(4, os.cpu_count() or 1))

_TOO_COSTLY = msg("Reading the file took too much time or memory. Make it smaller.")
_LOWEST_PRIORITY = 19

T = TypeVar("T")


class Workers:
    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self._pool: ProcessPool | None = None
        self._starting = threading.Lock()

    def start(self) -> "ProcessPool":
        from pebble import ProcessPool

        with self._starting:
            if self._pool is None or not self._pool.active:
                # glibc would keep a heap for each of a decoder's threads, and those count against the limit on memory.
                os.environ["MALLOC_ARENA_MAX"] = "1"
                context: Any = multiprocessing.get_context("spawn")  # A fork would copy the tables' secrets.
                self._pool = ProcessPool(COUNT, initializer=_prepare, initargs=[self._niceness], context=context)
                self._pool.schedule(int)  # Pebble starts its processes with its first task.
            return self._pool

    def run(self, work: Callable[..., T], *arguments: object) -> T:
        """Waits for the result. Whatever goes wrong in the worker is raised as a DeckError."""
        from pebble import ProcessExpired

        future = self.start().schedule(work, arguments, timeout=limits.SECONDS_FOR_A_FILE)
        try:
            return future.result()
        except DeckError:
            raise
        except (TimeoutError, MemoryError, ProcessExpired):
            raise DeckError(_TOO_COSTLY) from None
        except BaseException as error:  # A library that is written in Rust panics with one of these.
            if not future.done():
                raise
            failed = msg("The file could not be read ({cause}). Save it again.", cause=type(error).__name__)
            raise DeckError(failed) from None


# Somebody is waiting for each photo or list, so those never queue behind a folder or a zip, or share a core with it.
FOR_ONE_FILE = Workers(niceness=0)
FOR_MANY_FILES = Workers(niceness=_LOWEST_PRIORITY)


def _prepare(niceness: int) -> None:
    os.nice(niceness)
    # A decoder's complaints may quote a guest's file, and the server's output is its log.
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 1)
    os.dup2(nowhere, 2)
    for reader in ("decks.parsing.images", "decks.parsing.reading", "chardet"):
        import_module(reader)
    with suppress(ValueError, OSError):  # macOS refuses, and so does a system with a lower limit.
        resource.setrlimit(resource.RLIMIT_AS, (limits.READER_MEMORY, limits.READER_MEMORY))
