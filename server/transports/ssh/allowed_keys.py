"""The file of --allow-keys, read as sshd(8) reads authorized_keys. asyncssh's own reader ignores most options."""

import logging
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from fnmatch import fnmatchcase
from ipaddress import ip_address, ip_network
from math import inf
from pathlib import Path

import asyncssh

from server.config import CannotStart

_OPTION = r'([\w-]+)(?:="((?:\\"|[^"])*+)")?'
_LINE = re.compile(r'(?P<options>(?:[^\s"]|"(?:\\"|[^"])*+")++)\s+(?P<key>.*)')
_FEATURES = ("agent-forwarding", "port-forwarding", "x11-forwarding", "user-rc", "pty", "touch-required")
_FLAGS = {"cert-authority", "restrict", "verify-required", *_FEATURES, *(f"no-{each}" for each in _FEATURES)}
_IRRELEVANT_OPTIONS = {"environment", "permitlisten", "permitopen", "tunnel"}  # The server offers none of these things.
_OPTIONS_WITH_VALUES = {"command", "expiry-time", "from", "principals", *_IRRELEVANT_OPTIONS}
_NOT_HONOURED = ("command", "verify-required")
_TIME_FORMATS = {8: "%Y%m%d", 12: "%Y%m%d%H%M", 14: "%Y%m%d%H%M%S"}

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Certificate:
    """A certificate whose signature and dates have been checked."""

    authority: asyncssh.SSHKey
    principals: frozenset[str]
    sources: tuple[str, ...]
    forces_command: bool
    pty: bool


@dataclass(frozen=True)
class Grant:
    """Permission to log in, and whether it includes a terminal."""

    pty: bool = True


@dataclass(frozen=True)
class _Entry:
    line: int
    key: asyncssh.SSHKey
    options: dict[str, str]
    expires: float
    pty: bool


class AllowedKeys:
    def __init__(self, path: Path) -> None:
        self._path = path
        try:
            self._can_reread = path.is_file()  # A pipe can be read only once.
            self._text = path.read_bytes()
        except OSError as error:
            raise self._unusable(error.strerror) from None
        if not any(_key_and_options(line) for _, line in _lines(self._text)):
            raise self._unusable("it holds no public key")
        self._entries = list(_parse_entries(self._text))

    def grant_to_key(self, key: asyncssh.SSHKey, address: str, now: float) -> Grant | None:
        return _grant(next(self._valid_entries(key, address, now, authority=False), None))

    def grant_to_certificate(self, certificate: Certificate, user: str, address: str, now: float) -> Grant | None:
        for entry in self._valid_entries(certificate.authority, address, now, authority=True):
            if cause := _certificate_problem(certificate, entry, user, address):
                _log_refusal(entry.line, cause)
            else:
                return _grant(entry, certificate.pty)
        return None

    def _valid_entries(self, key: asyncssh.SSHKey, address: str, now: float, authority: bool) -> Iterator[_Entry]:
        self._reread()
        for entry in self._entries:
            is_authority = "cert-authority" in entry.options
            if entry.key.public_data != key.public_data or is_authority != authority:
                continue
            if now > entry.expires:
                _log_refusal(entry.line, "its expiry-time has passed")
            elif not _address_matches(address, entry.options.get("from", "*")):
                _log_refusal(entry.line, f"its from= does not allow {address}")
            else:
                yield entry

    def _reread(self) -> None:
        try:
            text = self._path.read_bytes() if self._can_reread else self._text
        except OSError as error:
            log.warning("No key gets in, since --allow-keys %s can't be read: %s", self._path, error.strerror)
            text = b""
        if text != self._text:
            self._text = text
            self._entries = list(_parse_entries(text))

    def _unusable(self, cause: str | None) -> CannotStart:
        return CannotStart(f"Can't use --allow-keys {self._path}: {cause}. It takes an authorized_keys file.")


def _log_refusal(line: int, cause: object) -> None:
    log.warning("Line %d of --allow-keys does not let its key in: %s", line, cause)


def _grant(entry: _Entry | None, pty: bool = True) -> Grant | None:
    """Only the first valid line for a key is passed here, so a later line can't remove its restrictions."""
    if entry is None or any(name in entry.options for name in _NOT_HONOURED):
        return None
    return Grant(entry.pty and pty)


def _certificate_problem(certificate: Certificate, entry: _Entry, user: str, address: str) -> str | None:
    listed = entry.options.get("principals")
    # Guests may type a table's code as the user name, but all user names mean the account "game".
    wanted = {user, "game"} if listed is None else set(listed.split(","))
    any_user_will_do = listed is None and not certificate.principals
    if not any_user_will_do and wanted.isdisjoint(certificate.principals):
        return "the certificate has none of the principals that it needs"
    if certificate.sources and not _address_matches(address, ",".join(certificate.sources)):
        return f"the certificate's source-address does not allow {address}"
    if certificate.forces_command:
        return "the certificate's force-command can't be honoured"
    return None


def _address_matches(address: str, patterns: str) -> bool:
    """Names are not looked up, as with sshd's default of UseDNS no."""
    found = False
    for written in patterns.lower().split(","):
        pattern = written.removeprefix("!")
        try:
            hit = ip_address(address) in ip_network(pattern)
        except ValueError:
            hit = fnmatchcase(address, pattern.replace("[", "[[]"))
        if hit and written.startswith("!"):
            return False
        if hit:
            found = True
    return found


def _lines(text: bytes) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(text.decode("utf-8-sig", errors="replace").split("\n"), 1):
        if line.strip() and not line.lstrip().startswith("#"):
            yield number, line.strip()


def _parse_entries(text: bytes) -> Iterator[_Entry]:
    for number, line in _lines(text):
        try:
            entry = _parse_entry(number, line)
        except ValueError as error:
            _log_refusal(number, error)
            continue
        for name in _NOT_HONOURED:
            if name in entry.options:
                _log_refusal(number, f"its option {name} can't be honoured")
        yield entry


def _key_and_options(line: str) -> tuple[asyncssh.SSHKey, str] | None:
    """The line is tried as a key alone, and then as options followed by a key."""
    readings = [("", line)]
    if parts := _LINE.fullmatch(line):
        readings.append((parts["options"], parts["key"]))
    for options, rest in readings:
        without_comment = " ".join(rest.split()[:2])
        try:
            return asyncssh.import_public_key(without_comment), options
        except ValueError:
            continue
    return None


def _parse_entry(number: int, line: str) -> _Entry:
    found = _key_and_options(line)
    if found is None:
        raise ValueError("it holds no public key that can be read")
    key, written = found
    if not re.fullmatch(f"(?:{_OPTION}(?:,|$))*", written):
        raise ValueError('its options are not written as name,name="value"')
    options: dict[str, str] = {}
    expires = inf
    pty = True
    for option in re.finditer(_OPTION, written):
        name = option[1].lower()
        value = option[2]
        known = _FLAGS if value is None else _OPTIONS_WITH_VALUES
        if name not in known:
            raise ValueError(f"its option {name} is unknown, or is not written that way")
        if name in options and name in ("command", "from", "principals"):
            raise ValueError(f"its option {name} is given twice")
        options[name] = value or ""
        if name == "expiry-time":
            expires = min(expires, _parse_time(value))
        elif name == "from":
            _check_networks(value)
        elif name in ("restrict", "no-pty"):
            pty = False
        elif name == "pty":
            pty = True
    return _Entry(number, key, options, expires, pty)


def _parse_time(text: str) -> float:
    digits = re.sub("(?i)(Z|UTC)$", "", text)
    try:
        when = datetime.strptime(digits, _TIME_FORMATS[len(digits)])
        if digits != text:  # It ended in Z or UTC. Otherwise it is local time.
            when = when.replace(tzinfo=UTC)
        return when.timestamp()
    except (KeyError, ValueError):
        raise ValueError("its expiry-time is not YYYYMMDD[HHMM[SS]][Z]") from None


def _check_networks(patterns: str) -> None:
    """A mistyped network matches nobody. After a "!", that would let in the addresses that it should keep out."""
    for pattern in patterns.split(","):
        if "/" in pattern:
            try:
                ip_network(pattern.removeprefix("!"))
            except ValueError:
                raise ValueError(f"{pattern} in its from= is not a network") from None
