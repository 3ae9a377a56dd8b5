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
        """Where it happened and its type. An exception's message could quote a card or a story."""
        kind, _, trace = ei
        return f"Traceback (most recent call last):\n{''.join(traceback.format_tb(trace))}{kind and kind.__name__}"


def log_to(stream: TextIO) -> None:
    handler = logging.StreamHandler(stream)
    handler.setFormatter(_Formatter("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%d %H:%M:%S"))
    logging.basicConfig(level=logging.INFO, handlers=[handler], force=True)
    logging.getLogger("asyncssh").setLevel(logging.ERROR)  # Below this it logs commands, which hold tokens.


@contextmanager
def off_the_screen(path: Path) -> Iterator[None]:
    """Log to a file for a while, if the log would otherwise scribble over a game in this terminal."""
    stderr = sys.stderr
    if not stderr.isatty():
        yield
        return
    with open(os.open(path, os.O_CREAT | os.O_WRONLY | os.O_TRUNC, 0o600), "w", encoding="utf-8") as file:
        log_to(file)
        try:
            yield
        finally:
            log_to(stderr)


def log_stray_exception(_loop: object, context: dict[str, Any]) -> None:
    """In place of asyncio's own report, which quotes the exception's message and a callback's arguments."""
    logging.getLogger(__name__).error("A task or callback failed", exc_info=context.get("exception"))
