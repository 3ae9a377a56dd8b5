"""The processes that open guests' files, with limits on memory and time.

In a thread, a huge or hostile file would hold the GIL and swell the server. The workers start when they are first
wanted, and then stay up. One that dies or takes too long is replaced, and costs only its own file.
"""

import atexit
import multiprocessing
import os
import resource
import signal
import threading
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from importlib import import_module
from multiprocessing import resource_tracker
from typing import TYPE_CHECKING, Any, TypeVar

from decks import limits
from decks.model import DeckError
from words.message import Message, msg

if TYPE_CHECKING:
    from pebble import ProcessPool

COUNT = max(2, min(4, os.cpu_count() or 1))

_TOO_COSTLY = msg("Reading the file took too much time or memory. Make it smaller, or save a workbook as CSV.")
_LOWEST_PRIORITY = 19
_LIBRARIES_MEMORY = 128 * limits.MEGABYTE  # A worker that stays up holds every reader, and not just this file's.
_ENVIRONMENT = {
    # glibc would keep a heap for each of a decoder's threads, and those count against the limit on memory.
    "MALLOC_ARENA_MAX": "1",
    # A new Python would import any pickle.py that lies in the working folder.
    "PYTHONSAFEPATH": "1",
    # After a kill, Python's helper process deletes the pool's locks, and would call them a leak.
    "PYTHONWARNINGS": "ignore:resource_tracker",
}

T = TypeVar("T")


class WorkersError(DeckError):
    """The workers could not start or have all stopped, so the same file may be read later."""


class Workers:
    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self._pool: ProcessPool | None = None
        self._starting = threading.Lock()

    def start(self) -> "ProcessPool":
        with self._starting:
            if self._pool is None or not self._pool.active:
                self.stop()  # A broken pool leaves its other workers running.
                self._pool = _new_pool(self._niceness)
                atexit.register(self.stop)
            return self._pool

    def stop(self) -> None:
        if self._pool:
            self._pool.stop()  # type: ignore[no-untyped-call]
            self._pool.join()
            self._pool = None

    def run(self, work: Callable[..., T], *arguments: object) -> T:
        """Waits for the result. Whatever goes wrong in the worker is raised as a DeckError."""
        from pebble import ProcessExpired

        try:
            future = self.start().schedule(work, arguments, timeout=limits.SECONDS_FOR_A_FILE)
        except (OSError, RuntimeError) as error:
            raise WorkersError(_could_not_be_read(error)) from error
        match future.exception():
            case None | DeckError():
                return future.result()
            case TimeoutError() | MemoryError() | ProcessExpired():
                raise DeckError(_TOO_COSTLY)
            case BrokenProcessPool() as broken:
                raise WorkersError(_could_not_be_read(broken))
            case crash:
                raise DeckError(_could_not_be_read(crash))


# Somebody is waiting for each photo or list, so those never queue behind a folder or a zip, or share a core with it.
FOR_ONE_FILE = Workers(niceness=0)
FOR_MANY_FILES = Workers(niceness=_LOWEST_PRIORITY)


def _could_not_be_read(error: BaseException) -> Message:
    return msg("The file could not be read ({cause}). Save it again.", cause=type(error).__name__)


def _new_pool(niceness: int) -> "ProcessPool":
    from pebble import ProcessPool

    os.environ.update(_ENVIRONMENT)
    context: Any = multiprocessing.get_context("spawn")  # A fork would copy the tables' secrets.
    resource_tracker.ensure_running()  # It unblocks SIGINT as it starts, so it must start first.
    # Ctrl+C reaches the workers too, and one that is still starting would print a traceback. They inherit this mask.
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        pool = ProcessPool(COUNT, initializer=_prepare, initargs=[niceness], context=context)
        pool.schedule(int)  # Pebble starts its processes with its first task.
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
    return pool


def _end_with_the_server() -> None:
    """Once the server has been killed, nothing else would limit the time that a file takes."""
    server = multiprocessing.parent_process()
    assert server is not None
    server.join()
    os._exit(0)


def _prepare(niceness: int) -> None:
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    os.nice(niceness)
    # A decoder's complaints may quote a guest's file, and the server's output is its log.
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 1)
    os.dup2(nowhere, 2)
    for reader in ("decks.parsing.images", "decks.parsing.reading", "chardet"):
        import_module(reader)
    memory = limits.READER_MEMORY + _LIBRARIES_MEMORY
    with suppress(ValueError, OSError):  # macOS refuses, and so does a system with a lower limit.
        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
