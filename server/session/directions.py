"""What a session needs to know of its transport, to tell a guest how to get here."""

from typing import Protocol

from games.protocol.frames import Client
from words.message import Message


class Directions(Protocol):
    """How to reach this server from where a guest is."""

    @property
    def network_advice(self) -> Message:
        """What a friend must do before these directions will work, if anything."""

    def to_join(self, code: str | None) -> str:
        """How to reach the table with this code. With no code, how to reach the home screen."""

    def to_page(self, code: str | None) -> str | None:
        """Like `to_join`, but a link for a browser. None if the server has no page."""

    def to_rejoin(self, token: str, client: Client) -> str: ...

    def to_album(self, code_or_token: str) -> str: ...
