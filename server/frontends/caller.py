"""What a transport knows of a guest at a terminal, and the result of that guest's command."""

from collections.abc import Callable
from dataclasses import dataclass

from games.protocol.requests import Reason
from server.session.directions import Directions
from words.language import ENGLISH, Language
from words.message import Message
from words.text import printable


@dataclass(frozen=True)
class Caller:
    """What a transport knows of whoever has connected."""

    address: str
    directions: Directions
    user: str = "game"
    key: str | None = None
    command: str | None = None
    has_pty: bool = False
    turned_away: Reason | None = None  # If set, the connection was accepted only to show this refusal.
    language: Language = ENGLISH
    write_error: Callable[[str], None] = lambda text: None

    @property
    def wants_json(self) -> bool:
        """Known even for a command that can't be parsed, since its refusal is JSON too."""
        words = (self.command or "").split()
        return any(word.strip("'\"") == "--json" for word in words)

    def explain_wait(self, notice: Message) -> None:
        self.write_error(self.lines(notice))

    def lines(self, *messages: Message) -> str:
        return "".join(f"{printable(self.language.say(message))}\n" for message in messages)


@dataclass(frozen=True)
class Exit:
    status: int
    out: str = ""
    error: str = ""
