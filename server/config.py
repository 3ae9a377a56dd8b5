"""How the owner has set the server up."""

from dataclasses import dataclass
from pathlib import Path

WEB_PORT = 8222


@dataclass(frozen=True)
class Options:
    data: Path
    decks: Path
    port: int = 2222
    web_port: int | None = None  # None means WEB_PORT, or a free port if that is taken.
    no_web: bool = False
    public_url: str | None = None  # Ends in a slash.
    share: bool = False
    bind: str | None = None
    password: str | None = None
    allow_keys: Path | None = None
    allow_anyone: bool = False
    no_uploads: bool = False
    lang: str = "en"
    grace: int = 20
    login_timeout: int = 300  # Long, because it includes the time spent reading ssh's question about the host key.
    max_tables: int = 200
    max_connections: int = 512
    max_per_address: int = 128

    @property
    def idle_timeout(self) -> int:
        """Seconds before a connection that is open, but asks for nothing, is closed."""
        return min(self.login_timeout, 30)

    @property
    def store_file(self) -> Path:
        return self.data / "tables.sqlite3"

    @property
    def incoming(self) -> Path:
        """Where an uploaded photo waits to be read. Files left by a killed server are deleted at the next start."""
        return self.data / "incoming"

    @property
    def has_page(self) -> bool:
        """A browser has no SSH key, so there is no page if a key is the only way in."""
        needs_a_key = self.allow_keys is not None and self.password is None
        return not self.no_web and not needs_a_key


class CannotStart(Exception):
    """Its message is one line for the host: what is wrong, and how to fix it."""
