"""The command that a guest types after `ssh game@host`."""

import argparse
import re
import shlex
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from decks.model import KINDS
from decks.parsing.layout import QUESTIONS
from games.engine.events import Plan
from games.engine.registry import GAMES
from games.protocol.frames import Client
from games.protocol.requests import Refusal, within
from server.session.intent import Intent
from words import catalogues
from words.language import Language
from words.message import Message, listing, msg
from words.text import excerpt

_USAGE = (
    ("ssh game@HOST", msg("the home screen")),
    ("ssh CODE@HOST", msg("straight to that table")),
    ("ssh game@HOST plain", msg("the home screen in plain lines, for screen readers")),
    (
        "ssh game@HOST new GAME [--set KEY=VALUE]... [--bots N]",
        msg("a new table, as its host; GAME is {games}", games=listing(GAMES, "or")),
    ),
    ("ssh game@HOST practice GAME", msg("learn that game against bots; it takes the flags of new")),
    ("ssh game@HOST join CODE", msg("a seat")),
    ("ssh game@HOST watch CODE", msg("a spectator's view")),
    ("ssh -t game@HOST tv", msg("the shared screen of a new table, with its QR code")),
    ("ssh -t game@HOST watch CODE --tv", msg("the shared screen of that table")),
    ("ssh game@HOST rejoin TOKEN", msg("your seat back, from any device")),
    ("ssh game@HOST album [CODE] > night.html", msg("your key's newest album, or that table's, for a browser")),
    ("ssh game@HOST album TOKEN > night.html", msg("the same, with no key")),
    ("ssh game@HOST rules GAME", msg("that game's rules")),
    (
        "ssh game@HOST deck add NAME [--game GAME] [--column NAME] [--shared] [--replace | --add] < FILE",
        msg("upload a list, or a zip of photos; --shared lets every table play it"),
    ),
    ("ssh game@HOST deck list", msg("your key's decks")),
    ("ssh game@HOST deck show NAME > FILE", msg("one of them as text, or as a zip of its photos")),
    ("ssh game@HOST deck remove NAME", msg("delete one of them")),
    ("ssh game@HOST help", msg("this list")),
)
_HELP_INDENT = 37  # Where each description starts in the help.
_LONGEST_COMMAND = 4000
_INSIDE_A_WORD = re.compile(r"(?<=\w)'(?=\w)")
_AFTER_A_LETTER = re.compile(r"(?<=\w)'")  # As in "Parents' evening".
_HOME_SCREEN_CLIENTS: dict[str, Client] = {"plain": "plain", "--plain": "plain", "--json": "json"}
# Each command, and the name of the argument that it must have, if any.
_REQUIRED_ARGUMENT = {
    "new": "GAME",
    "practice": "GAME",
    "join": "CODE",
    "watch": "CODE",
    "tv": None,
    "rejoin": "TOKEN",
    "album": None,
    "rules": "GAME",
    "deck add": "NAME",
    "deck list": None,
    "deck show": "NAME",
    "deck remove": "NAME",
}


@dataclass(frozen=True)
class Play:
    intent: Intent
    name: str | None = None
    client: Client | None = None


@dataclass(frozen=True)
class Rules:
    game: str
    as_json: bool


@dataclass(frozen=True)
class GetAlbum:
    code_or_token: str | None


@dataclass(frozen=True)
class AddDeck:
    name: str
    shared: bool
    if_taken: str | None  # "replace" or "add".
    chosen: dict[str, str]  # How to read the file.


@dataclass(frozen=True)
class ListDecks:
    as_json: bool


@dataclass(frozen=True)
class ShowDeck:
    name: str


@dataclass(frozen=True)
class RemoveDeck:
    name: str


def help_text(language: Language) -> str:
    lines = [language.say(msg("Misremember: party games of memory and bluffing.")), ""]
    for usage, meaning in _USAGE:
        start = f"  {usage}"
        if len(start) >= _HELP_INDENT:  # The description does not fit beside it.
            lines.append(start)
            start = ""
        lines.append(start.ljust(_HELP_INDENT) + language.say(meaning))
    notes = (
        msg("new, practice, join, watch and rejoin take --name NAME, and --json or --plain."),
        msg("Any command takes --lang CODE, where CODE is {codes}.", codes=listing(catalogues.names(), "or")),
        msg("With a command, add -t (ssh -t game@HOST ...) for the full screen; without it you get plain lines."),
    )
    return "\n".join([*lines, "", *map(language.say, notes), ""])


def split(command: str | None) -> tuple[list[str], str | None]:
    """Returns the command's words without `--lang CODE`, and that language, if one is given."""
    typed_words = _words_of(within(_LONGEST_COMMAND, command or ""))
    words: list[str] = []
    for word in typed_words:
        if word.startswith("--lang="):
            words += word.split("=", 1)
        else:
            words.append(word)
    if "--lang" not in words:
        return words, None
    at = words.index("--lang")
    given = words[at + 1] if at + 1 < len(words) else ""
    return words[:at] + words[at + 2 :], known_language(given)


def _words_of(command: str) -> list[str]:
    """The guest's shell has taken the quotes off "Dad's 60th", so not every apostrophe opens a quotation."""
    for apostrophe in (_INSIDE_A_WORD, _AFTER_A_LETTER):
        with suppress(ValueError):
            return [word.replace("\0", "'") for word in shlex.split(apostrophe.sub("\0", command))]
    raise Refusal("bad_command", msg("That command has a quotation mark that is never closed."))


def known_language(given: str) -> str:
    if code := catalogues.first_known([given]):
        return code
    unknown = msg("There is no language '{code}' here. Choose from: {languages}.", code=excerpt(given))
    languages = (f"{code} ({name})" for code, name in catalogues.names().items())
    raise Refusal("unknown_language", unknown.filled(languages=listing(languages, "commas")))


def parse(
    command: list[str], user: str
) -> Play | AddDeck | ListDecks | ShowDeck | RemoveDeck | Rules | GetAlbum | Literal["help"]:
    verb, *words = command or [""]
    if not verb and not words:
        return Play(Intent("home", user))
    if verb in _HOME_SCREEN_CLIENTS:
        if words:
            raise _unexpected_words(verb, words)
        return Play(Intent("home", user), client=_HOME_SCREEN_CLIENTS[verb])
    if verb in ("help", "--help", "-h"):
        return "help"
    if verb == "deck":
        verb = " ".join([verb, *words[:1]])
        words = _with_spaces_put_back(words[1:])
        if verb not in _REQUIRED_ARGUMENT:
            raise _usage_error("deck", msg("say `deck add NAME`, `deck list`, `deck show NAME` or `deck remove NAME`"))
    if verb not in _REQUIRED_ARGUMENT:
        unknown = msg("'{verb}' is not a command here: this is a game, with no shell or files. Try `help`.")
        raise Refusal("bad_command", unknown.filled(verb=excerpt(verb)))
    args = _arguments(verb, words)
    if verb == "deck add":
        if "--replace" in words and "--add" in words:
            raise _unexpected_words(verb, ["--replace", "--add"])
        chosen = {name: answer for name in QUESTIONS if (answer := getattr(args, name))}
        return AddDeck(args.target, args.shared, args.if_taken, chosen)
    if verb == "deck show":
        return ShowDeck(args.target)
    if verb == "deck list":
        return ListDecks(args.client == "json")
    if verb == "deck remove":
        return RemoveDeck(args.target)
    if verb == "album":
        return GetAlbum(args.target)
    if verb == "rules":
        return Rules(args.target, args.client == "json")
    if verb in ("new", "practice"):
        return Play(Intent("new", args.target, _plan(args)), args.name, args.client)
    return Play(Intent("tv" if args.tv else args.verb, args.target or ""), args.name, args.client)


def _with_spaces_put_back(words: list[str]) -> list[str]:
    """A deck's name, or a sheet's or a column's, arrives as several words once the guest's shell has unquoted it."""
    joined: list[str] = []
    has_name = False
    for are_options, group in groupby(words, lambda word: word.startswith("-") and word != "-"):
        run = list(group)
        if are_options:
            joined += run
            continue
        if joined and joined[-1].removeprefix("--") in QUESTIONS and not has_name:  # The name follows this answer.
            joined.append(run.pop(0))
        if run:
            joined.append(" ".join(run))
            has_name = True
    return joined


def _arguments(verb: str, words: list[str]) -> argparse.Namespace:
    """argparse's own error messages are sentences that we can't translate, so they are never shown."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False, exit_on_error=False)
    parser.set_defaults(verb=verb, target=None, name=None, tv=False)
    if verb != "deck list":
        parser.add_argument("target", nargs="?")
    if verb == "deck add":
        for name in QUESTIONS:
            parser.add_argument(f"--{name}")
        parser.add_argument("--shared", action="store_true")
        for choice in ("replace", "add"):
            parser.add_argument(f"--{choice}", dest="if_taken", action="store_const", const=choice)
    elif not verb.startswith("deck"):
        parser.add_argument("--name")
    clients = parser.add_mutually_exclusive_group()
    for client in ("json", "plain"):
        clients.add_argument(f"--{client}", dest="client", action="store_const", const=client)
    if verb == "watch":
        parser.add_argument("--tv", action="store_true")
    if verb in ("new", "practice"):
        parser.add_argument("--set", action="append", default=[])
        parser.add_argument("--bots", default="0")
    try:
        args, extra = parser.parse_known_args(words)
    except argparse.ArgumentError as error:
        if error.argument_name in ("--json", "--plain"):
            raise _usage_error(verb, msg("give just one of --json and --plain, with no value")) from None
        if error.argument_name in ("--shared", "--replace", "--add", "--tv"):
            raise _usage_error(verb, msg("{flag} takes no value", flag=error.argument_name)) from None
        raise _usage_error(verb, msg("{flag} needs a value", flag=error.argument_name or "")) from None
    # The guest's own shell takes the quotes off `--name "Mary Ann"` before ssh sends it.
    after_name = words[words.index("--name") + 2 :] if args.name and "--name" in words else []
    extra_follows_the_name = extra == after_name[: len(extra)]
    are_plain_words = bool(extra) and not any(word.startswith("-") for word in extra)
    if are_plain_words and extra_follows_the_name:
        args.name = " ".join([args.name, *extra])
    elif extra:
        raise _unexpected_words(verb, extra)
    if args.target is None and _REQUIRED_ARGUMENT[verb] == "GAME":
        raise _usage_error(verb, msg("name the game, {games}", games=listing(GAMES, "or")))
    if args.target is None and (needed := _REQUIRED_ARGUMENT[verb]):
        raise _usage_error(verb, msg("its {argument} is missing", argument=needed))
    if verb == "deck add" and args.game not in (None, *KINDS):
        raise _usage_error(verb, msg("--game takes {games}", games=listing(KINDS, "or")))
    return args


def _plan(args: argparse.Namespace) -> Plan:
    try:
        bots = int(args.bots)
    except ValueError:
        bots = -1
    if bots < 0:
        raise _usage_error(args.verb, msg("--bots takes a whole number, 0 or more"))
    settings = {}
    for pair in args.set:
        key, equals, value = pair.partition("=")
        if not equals:
            raise _usage_error(args.verb, msg("--set takes KEY=VALUE, not '{words}'", words=excerpt(pair)))
        settings[key] = value
    return Plan(args.target, settings, bots, practice=args.verb == "practice")


def _unexpected_words(verb: str, words: list[str]) -> Refusal:
    return _usage_error(verb, msg("it does not take '{words}'", words=excerpt(" ".join(words))))


def _usage_error(verb: str, problem: Message) -> Refusal:
    return Refusal("bad_command", msg("{verb}: {problem}. `help` lists the commands.", verb=verb, problem=problem))
