"""The host's log. It holds names, addresses and table codes, and never what was said, dealt or written."""

import logging
import traceback
from types import TracebackType
from typing import TextIO

from decks.text import one_line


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
