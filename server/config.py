"""How the owner has set the server up."""

from dataclasses import dataclass
from pathlib import Path

WEB_PORT = 8222


@dataclass(frozen=True)
class Options:
    data: Path
    decks: Path
    port: int = 2222
    web_port: int | None = None  # None for the usual one.
    no_web: bool = False
    public_url: str | None = None  # Ends in a slash.
    bind: str | None = None
    password: str | None = None
    allow_keys: Path | None = None
    allow_anyone: bool = False
    no_uploads: bool = False
    lang: str = "en"
    grace: int = 20
    login_timeout: int = 300  # It runs while a newcomer reads ssh's question about the host key.
    max_tables: int = 200
    max_connections: int = 512
    max_per_address: int = 128

    @property
    def idle_timeout(self) -> int:
        """For a connection that is open and asks for nothing. Nobody is reading a question then."""
        return min(self.login_timeout, 30)

    @property
    def store_file(self) -> Path:
        return self.data / "tables.sqlite3"

    @property
    def incoming(self) -> Path:
        """Where a photo waits to be read. What a kill leaves there is deleted at the next start."""
        return self.data / "incoming"

    @property
    def has_page(self) -> bool:
        """A browser has no SSH key to show."""
        return not self.no_web and (self.allow_keys is None or self.password is not None)


class CannotStart(Exception):
    """One line for the host: the cause, and the way out."""
