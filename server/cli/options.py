"""The options that several commands share, and the checks on their values."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from server.config import WEB_PORT, Options

_Command = Callable[..., None]
_Decorator = Callable[[_Command], _Command]


class _WholeNumber(click.IntRange):
    name = "whole number"  # For the error: "'soon' is not a valid whole number."


_PORT = _WholeNumber(0, 65535)
_POSITIVE = _WholeNumber(1, 1_000_000)
_URL = re.compile(
    r"https?://(?:[\w.-]+|\[[\da-f:.]+\])(?::(?P<port>\d{1,5}))?(?:/[\w.~-]+)*/?", re.ASCII | re.IGNORECASE
)
_LONGEST_URL = 200


def not_empty(text: str) -> str:
    if not text:
        raise click.BadParameter("It is empty. Give a value.")
    return text


def _path(text: str | Path) -> Path:
    try:
        return Path(text).expanduser().absolute()
    except RuntimeError:
        raise click.BadParameter(f"The home folder in '{text}' can't be found.") from None


def _url(text: str) -> str:
    found = _URL.fullmatch(text)
    if not found or int(found["port"] or 0) > 65535 or len(text) > _LONGEST_URL:
        raise click.BadParameter(f"{text!r} is not an address such as https://example.org/games")
    return text.removesuffix("/") + "/"


def _language(text: str) -> str:
    from words import catalogues  # Imported here to keep --help quick.

    code = catalogues.first_known([text])
    if code is None:
        raise click.BadParameter(f"There is no language {text!r}. Choose from {', '.join(catalogues.names())}.")
    return code


def _default_data_folder() -> Path:
    from platformdirs import user_data_path  # Imported here to keep --help quick.

    return user_data_path("misremember", appauthor=False)


def _decks_or_default(context: click.Context, _option: click.Parameter, given: Path | None) -> Path:
    """Click handles an option that was not given after those declared before it, so --data is known by now."""
    return given or Path(context.params["data"], "decks")


def _option(flag: str, description: str, **settings: Any) -> _Decorator:
    """An option that is also an environment variable: --max-tables is MISREMEMBER_MAX_TABLES."""
    variable = "MISREMEMBER_" + flag.removeprefix("--").replace("-", "_").upper()
    return click.option(flag, help=description, envvar=variable, show_envvar=True, **settings)


def _number(flag: str, description: str, default: int | None, allowed: _WholeNumber = _POSITIVE) -> _Decorator:
    return _option(flag, description, metavar="N", type=allowed, default=default, show_default=True)


def _combined(*decorators: _Decorator) -> _Decorator:
    """One decorator that adds all these options, in this order."""

    def add_to(command: _Command) -> _Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return add_to


folder_options = _combined(
    _option(
        "--data",
        "The folder for the host key and saved tables.",
        metavar="DIR",
        type=_path,
        default=_default_data_folder,
        show_default="~/.local/share/misremember on Linux",
    ),
    _option(
        "--decks",
        "The folder of your own decks.",
        metavar="DIR",
        type=_path,
        callback=_decks_or_default,
        show_default="decks, in the data folder",
    ),
)

server_options = _combined(
    _number("--port", "The port for SSH; 0 takes a free one.", Options.port, _PORT),
    _number("--web-port", f"The page's port; 0 takes a free one. The default is {WEB_PORT}, if free.", None, _PORT),
    _option("--no-web", "SSH alone, with no page for browsers.", is_flag=True),
    _option("--public-url", "The page's address in links and QR codes, behind a proxy.", metavar="URL", type=_url),
    _option("--share", "Also give a link that works from anywhere, through Cloudflare.", is_flag=True),
    _option("--bind", "The address to listen on.", metavar="ADDRESS", type=not_empty, show_default="every interface"),
    folder_options,
    _option("--password", "A password that everyone must give.", metavar="TEXT", type=not_empty),
    _option("--allow-keys", "Let in only the keys in this authorized_keys file.", metavar="FILE", type=_path),
    _option("--allow-anyone", "Admit public addresses too, with no password or key list.", is_flag=True),
    _option("--no-uploads", "Refuse decks and photos from guests.", is_flag=True),
    _option(
        "--lang",
        "The language of a guest who has not said.",
        metavar="CODE",
        type=_language,
        default=Options.lang,
        show_default=True,
    ),
    _number("--grace", "Seconds that a game waits for a player who has dropped.", Options.grace),
    _number("--login-timeout", "Seconds allowed for logging in.", Options.login_timeout),
    _number("--max-tables", "Tables at once.", Options.max_tables),
    _number("--max-connections", "Connections at once.", Options.max_connections),
    _number("--max-per-address", "Connections at once from one address.", Options.max_per_address),
)

reading_options = _combined(
    # The choices are `decks.model.KINDS`. Importing that would make --help slow.
    click.option("--game", type=click.Choice(["amnesia", "memoria"]), help="The game that a list is for."),
    # These are `decks.parsing.layout.QUESTIONS`, and a wrong answer is refused with the right ones.
    click.option("--column", metavar="NAME", help="The column or key that holds the phrases, or its number."),
    click.option("--hard", metavar="NAME", help="The column of hard phrases, or none."),
    click.option("--category", metavar="NAME", help="The column of categories, or none."),
    click.option("--reference", metavar="NAME", help="The column that says who said it, or none."),
    click.option("--header", metavar="LINE", help="The number of the line that is a header or a title, or none."),
    click.option(
        "--separator", help="What separates columns: none, tab, semicolon, comma, bar, spaces, number or dash."
    ),
    click.option("--cards", help="What separates cards: line, paragraph, percent, dash or comma."),
    click.option(
        "--headings", help="Which lines are categories: none, hash, brackets, colon, equals, unmarked, first or alone."
    ),
    click.option("--marks", help="Whether to take list marks off: no, yes, or only to drop the other lines too."),
    click.option("--markup", help="Markup to take out: none, markdown or html."),
    click.option("--list", metavar="NAME", help="The list or the sheet that has the cards, or all."),
)
