"""Using the store from the event loop, which must never wait for the disk."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from server.hub.database import StoreError
from server.hub.store import Store

T = TypeVar("T")

log = logging.getLogger(__name__)


class StoreWriter:
    """Runs jobs in order, on one thread. Jobs that arrive while it is busy share one transaction and sync."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._thread = ThreadPoolExecutor(1, "store")
        self._waiting: list[tuple[Callable[[Store], Any], asyncio.Future[Any]]] = []
        self.task: asyncio.Task[None] | None = None  # While it has work.

    def run(self, job: Callable[[Store], T]) -> asyncio.Future[T]:
        """The future ends when the writes are on disk, or with a StoreError. Cancelling it does not stop the job."""
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append((job, done))
        self.task = self.task or asyncio.create_task(self._work())
        return done

    def post(self, job: Callable[[Store], object]) -> None:
        """Like `run`, but the result is ignored, even if it is a failure."""
        self.run(job).cancel()

    def close(self) -> None:
        self._thread.shutdown()

    async def _work(self) -> None:
        while batch := self._waiting:
            self._waiting = []
            jobs = [job for job, _ in batch]
            results = await asyncio.get_running_loop().run_in_executor(self._thread, self._commit, jobs)
            for (_, done), result in zip(batch, results, strict=True):
                if done.cancelled():
                    continue
                if isinstance(result, StoreError):
                    done.set_exception(result)
                else:
                    done.set_result(result)
        self.task = None

    def _commit(self, jobs: list[Callable[[Store], Any]]) -> list[Any]:
        try:
            with self._store.transaction():
                return [job(self._store) for job in jobs]
        except Exception as error:
            if isinstance(error, StoreError):
                return [StoreError(str(error)) for _ in jobs]
            if len(jobs) > 1:  # One job's bug must not fail every table's save, so run each job alone.
                return [result for job in jobs for result in self._commit([job])]
            log.exception("A job for the store crashed")
            return [StoreError(type(error).__name__)]
