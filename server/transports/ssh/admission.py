"""What it takes to get in: nothing, a password, a listed key, or either of those."""

import secrets
from pathlib import Path

import asyncssh
from asyncssh.saslprep import SASLPrepError, saslprep

from server.config import CannotStart, Options


class Admission:
    def __init__(self, options: Options) -> None:
        self._password = None if options.password is None else _as_guests_send_it(options.password)
        self._keys = None if options.allow_keys is None else _read_keys(options.allow_keys)
        self.takes_password = self._password is not None
        self.lists_keys = self._keys is not None
        self.open_to_all = not self.takes_password and not self.lists_keys

    def admits_key(self, key: asyncssh.SSHKey, address: str) -> bool:
        if self._keys is None:
            return self.open_to_all
        return self._keys.validate(key, address, address) is not None

    def admits_password(self, password: str) -> bool:
        if self._password is None:
            return self.open_to_all
        return secrets.compare_digest(password.encode(), self._password)


def _as_guests_send_it(password: str) -> bytes:
    """asyncssh normalises what a guest types, so the host's spelling has to be normalised to match."""
    try:
        return saslprep(password).encode()
    except SASLPrepError:
        raise CannotStart("SSH can't carry that --password. Use letters, digits, spaces and punctuation.") from None


def _read_keys(path: Path) -> asyncssh.SSHAuthorizedKeys:
    try:
        return asyncssh.read_authorized_keys(str(path))
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else "it holds no public key"
        raise CannotStart(f"Can't use --allow-keys {path}: {cause}. It takes an authorized_keys file.") from None
