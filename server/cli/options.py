"""The options of `serve` and `play`. Each is a flag and a MISREMEMBER_ environment variable."""

import argparse
import os
import re
from collections.abc import Callable
from dataclasses import fields
from pathlib import Path

from platformdirs import user_data_path

from server.config import WEB_PORT, Options
from words import catalogues

_NUMBERS = {
    "grace": "seconds that a game waits for a player who has dropped",
    "login_timeout": "seconds allowed for logging in",
    "max_tables": "tables at once",
    "max_connections": "connections at once",
    "max_per_address": "connections at once from one address",
}


def add_folder_options(parser: argparse.ArgumentParser) -> None:
    usual = user_data_path("misremember", appauthor=False)
    _add(parser, "data", "DIR", _path, "folder for the host key and saved tables", usual)
    _add(parser, "decks", "DIR", _path, "folder of more decks (default: decks, in the data folder)")


def add_server_options(parser: argparse.ArgumentParser) -> None:
    _add(parser, "port", "N", _whole_number(0, 65535), "port to listen on; 0 takes a free one", Options.port)
    page_port = f"the page's port; 0 takes a free one (default: {WEB_PORT}, or a free one if that is taken)"
    _add(parser, "web_port", "N", _whole_number(0, 65535), page_port)
    _add_switch(parser, "no_web", "SSH alone, with no page for browsers")
    _add(parser, "public_url", "URL", _url, "the page's address in links and QR codes, behind a proxy")
    _add(parser, "bind", "ADDRESS", not_empty, "address to listen on (default: every interface)")
    add_folder_options(parser)
    _add(parser, "password", "TEXT", not_empty, "a password that everyone must give")
    _add(parser, "allow_keys", "FILE", _path, "let in only the keys in this authorized_keys file")
    _add_switch(parser, "allow_anyone", "admit public addresses too, with no password or key list")
    _add_switch(parser, "no_uploads", "refuse decks and photos from guests")
    _add(parser, "lang", "CODE", _language, "the language of a guest who has not said", Options.lang)
    for name, meaning in _NUMBERS.items():
        _add(parser, name, "N", _whole_number(1, 1_000_000), meaning, getattr(Options, name))


def decks_folder(args: argparse.Namespace) -> Path:
    return Path(args.decks or args.data / "decks")


def from_arguments(args: argparse.Namespace) -> Options:
    given = {field.name: getattr(args, field.name) for field in fields(Options)}
    return Options(**{**given, "decks": decks_folder(args)})


def _add(
    parser: argparse.ArgumentParser,
    name: str,
    metavar: str,
    convert: Callable[[str], object],
    meaning: str,
    default: object = None,
) -> None:
    parser.add_argument(
        "--" + name.replace("_", "-"),
        metavar=metavar,
        type=convert,
        default=_from_environment(name) or default,  # argparse converts and checks a default that is a string.
        help=meaning if default is None else f"{meaning} (default: {default})".replace("%", "%%"),
    )


def _add_switch(parser: argparse.ArgumentParser, name: str, meaning: str) -> None:
    default = (_from_environment(name) or "0").lower() not in ("0", "no", "false", "off")
    parser.add_argument("--" + name.replace("_", "-"), action="store_true", default=default, help=meaning)


def _from_environment(name: str) -> str | None:
    return os.environ.get(f"MISREMEMBER_{name.upper()}")


def _path(text: str) -> Path:
    return Path(text).expanduser().absolute()


def _url(text: str) -> str:
    found = re.fullmatch(
        r"https?://(?:[\w.-]+|\[[\da-f:.]+\])(?::(\d{1,5}))?(?:/[\w.~-]+)*/?", text, re.ASCII | re.IGNORECASE
    )
    if not found or int(found[1] or 0) > 65535 or len(text) > 200:
        raise argparse.ArgumentTypeError(f"{text!r} is not an address such as https://example.org/games")
    return text.removesuffix("/") + "/"


def _language(text: str) -> str:
    if code := catalogues.first_known([text]):
        return code
    raise argparse.ArgumentTypeError(f"there is no language {text!r}; choose from {', '.join(catalogues.names())}")


def not_empty(text: str) -> str:
    if not text:
        raise argparse.ArgumentTypeError("it is empty; give a value, or leave the option out")
    return text


def _whole_number(least: int, most: int) -> Callable[[str], int]:
    def convert(text: str) -> int:
        if not text.isdecimal() or not least <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from {least} to {most}")
        return int(text)

    return convert
