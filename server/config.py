"""How the owner has set the server up."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Options:
    data: Path
    decks: Path
    port: int = 2222
    bind: str | None = None
    password: str | None = None
    allow_keys: Path | None = None
    no_uploads: bool = False
    grace: int = 20
    login_timeout: int = 30
    max_tables: int = 200
    max_connections: int = 512
    max_per_address: int = 128


class CannotStart(Exception):
    """One line for the host: the cause, and the way out."""
