"""The command that a guest types after `ssh game@host`."""

import argparse
import shlex
from dataclasses import dataclass
from typing import NoReturn

from games.engine.events import Plan
from games.engine.registry import GAMES
from games.protocol.frames import Client
from games.protocol.requests import Refusal
from words.text import one_line

HELP = f"""\
Misremember: party games of memory and bluffing.

  ssh game@HOST                      the home screen
  ssh CODE@HOST                      straight to that table
  ssh game@HOST plain                the home screen in plain lines, for screen readers
  ssh game@HOST new GAME [--set KEY=VALUE]... [--bots N]
                                     a new table, as its host; GAME is {" or ".join(GAMES)}
  ssh game@HOST join CODE            a seat
  ssh game@HOST watch CODE           a spectator's view
  ssh game@HOST rejoin TOKEN         your seat back, from any device
  ssh game@HOST deck add NAME [--game GAME] < FILE
                                     upload a deck
  ssh game@HOST help                 this list

new, join, watch and rejoin take --name NAME, and --json or --plain.
With a command, add -t (ssh -t game@HOST ...) for the full screen; without it you get plain lines.
"""


@dataclass(frozen=True)
class Intent:
    verb: str  # home, new, join, watch, rejoin, upload or help.
    target: str = ""  # The user name, game, code, token or deck name.
    name: str | None = None
    client: Client | None = None
    plan: Plan | None = None
    game: str | None = None


class _Parser(argparse.ArgumentParser):
    def __init__(self, verb: str, target: str) -> None:
        super().__init__(prog=verb, add_help=False, allow_abbrev=False)
        self.add_argument("target", metavar=target)

    def error(self, message: str) -> NoReturn:
        raise Refusal(f"{self.prog}: {one_line(message)[:200]}. `help` lists the commands.")


def parse(command: str | None, user: str) -> Intent:
    try:
        verb, *words = shlex.split(command or "") or [""]
    except ValueError:
        raise Refusal("That command has a quotation mark that is never closed.") from None
    if verb in ("", "plain", "--plain") and not words:
        return Intent("home", user, client="plain" if verb else None)
    if verb in ("help", "--help", "-h"):
        return Intent("help")
    if verb == "deck" and words[:1] == ["add"]:
        parser = _Parser("deck add", "NAME")
        parser.add_argument("--game", choices=list(GAMES))
        args = parser.parse_args(words[1:])
        return Intent("upload", args.target, game=args.game)
    targets = {"new": "GAME", "join": "CODE", "watch": "CODE", "rejoin": "TOKEN"}
    if verb not in targets:
        raise Refusal(
            f"'{one_line(verb)[:40]}' is not a command here: this is a game, with no shell or files. Try `help`."
        )
    return _table_entry(_Parser(verb, targets[verb]), words)


def _table_entry(parser: _Parser, words: list[str]) -> Intent:
    parser.add_argument("--name")
    clients = parser.add_mutually_exclusive_group()
    for client in ("json", "plain"):
        clients.add_argument(f"--{client}", dest="client", action="store_const", const=client)
    if parser.prog == "new":
        parser.add_argument("--set", action="append", default=[])
        parser.add_argument("--bots", type=int, default=0)
    args, extra = parser.parse_known_args(words)
    name = args.name
    # The guest's own shell takes the quotes off `--name "Mary Ann"` before ssh sends it.
    after_name = words[words.index("--name") + 2 :] if "--name" in words else []
    if extra and extra == after_name[: len(extra)] and not any(word.startswith("-") for word in extra):
        name = " ".join([name, *extra])
    elif extra:
        parser.error(f"it does not take '{' '.join(extra)}'")
    plan = _plan(parser, args) if parser.prog == "new" else None
    return Intent(parser.prog, args.target, name, args.client, plan)


def _plan(parser: _Parser, args: argparse.Namespace) -> Plan:
    if args.bots < 0:
        parser.error("--bots can't be less than 0")
    settings = {}
    for pair in args.set:
        key, equals, value = pair.partition("=")
        if not equals:
            parser.error(f"--set takes KEY=VALUE, not '{pair}'")
        settings[key] = value
    return Plan(args.target, settings, args.bots)
