"""The host's log. It holds names, addresses and table codes, and never what was said, dealt or written."""

import logging
import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import TracebackType
from typing import Any, TextIO

from words.text import one_line


class _Formatter(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:
        return one_line(super().formatMessage(record))

    def formatException(
        self, ei: tuple[type[BaseException], BaseException, TracebackType | None] | tuple[None, None, None]
    ) -> str:
        """Leaves out the exception's message, which could quote a card or a story."""
        kind, _, trace = ei
        frames = "".join(traceback.format_tb(trace))
        type_name = kind.__name__ if kind else "None"
        return f"Traceback (most recent call last):\n{frames}{type_name}"


def log_to(stream: TextIO) -> None:
    handler = logging.StreamHandler(stream)
    handler.setFormatter(_Formatter("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%d %H:%M:%S"))
    logging.basicConfig(level=logging.INFO, handlers=[handler], force=True)
    logging.getLogger("asyncssh").setLevel(logging.ERROR)  # Lower levels log commands, which may hold tokens.


@contextmanager
def moved_to_file(path: Path) -> Iterator[None]:
    """Log to a file for a while, if the log would otherwise be printed over the game in this terminal."""
    stderr = sys.stderr
    if not stderr.isatty():
        yield
        return
    descriptor = os.open(path, os.O_CREAT | os.O_WRONLY | os.O_TRUNC, 0o600)
    with open(descriptor, "w", encoding="utf-8") as file:
        log_to(file)
        try:
            yield
        finally:
            log_to(stderr)


def log_stray_exception(_loop: object, context: dict[str, Any]) -> None:
    """In place of asyncio's own report, which quotes the exception's message and a callback's arguments."""
    logging.getLogger(__name__).error("A task or callback failed", exc_info=context.get("exception"))
