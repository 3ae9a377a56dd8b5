"""What a session needs to know of its transport, to tell a guest how to get here."""

from typing import Protocol

from games.protocol.frames import Client


class Directions(Protocol):
    """How to reach this server from where a guest is."""

    def to_join(self, code: str | None) -> str:
        """That table, or the home screen."""

    def to_page(self, code: str | None) -> str | None:
        """The same in a browser, if the server has a page."""

    def to_rejoin(self, token: str, client: Client) -> str: ...

    def to_album(self, code_or_token: str) -> str: ...
