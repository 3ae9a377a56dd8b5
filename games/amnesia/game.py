"""Amnesia, as the table knows it."""

from collections.abc import Sequence

from msgspec.structs import replace

from decks.model import LONG_SHOT, Deck
from games.amnesia import answers, awards, board, bot, commands, flow, guide, habits, prompts, roles, room, scene
from games.amnesia.state import Amnesia, Room
from games.kit.commands import Commands
from games.kit.game import DeckUse, Game
from games.kit.settings import MODE, Setting
from games.kit.table import Table
from games.protocol.frames import Panel
from games.protocol.panels import Lobby
from words.message import Message, msg, plural

_TEAMS = {str(count): plural("{count} team", "{count} teams", count) for count in range(2, roles.MOST_PAWNS + 1)}


def _obstacle(table: Table) -> Message | None:
    if not table.typed and not all(seat.human for seat in table.seats):
        return msg("Bots can't hear you: switch to typing, or remove them.")
    return None


def _minutes(table: Table) -> float:
    """A turn takes about a minute with its reading, and a pawn gains about a space and three quarters a round."""
    rounds = (len(board.track(table.settings["length"])) - 1) / 1.75
    return rounds * len(roles.first_pawns(table)) * {"1": 1, "mixed": 1.15, "2": 1.3}[table.settings["level"]]


def _shortfall(table: Table, deck: Deck) -> Message | None:
    pawns, phrases = len(roles.first_pawns(table)), deck.size - len(deck.categories.get(LONG_SHOT, ()))
    if phrases >= pawns:
        return None
    return plural(
        "The deck '{deck}' is too small: {count} phrase for {pawns} pawns.",
        "The deck '{deck}' is too small: {count} phrases for {pawns} pawns.",
        phrases,
        deck=deck.name,
        pawns=pawns,
    )


def _suggestion(table: Table) -> Message | None:
    if commands.needs_teams(table):
        return msg("There are too many of you for a pawn each. In teams, 16 can play.")
    if len(table.seats) >= roles.MOST_PAWNS and table.settings["teams"] == "no":
        return msg("The table is full. With teams it seats 16; the short game suits a crowd.")
    if len(roles.first_pawns(table)) >= 6 and table.settings["length"] == "full":
        return msg("With six pawns or more, the short game is suggested.")
    return None


def _lobby_panels(lobby: Lobby, table: Table, seat: int) -> Sequence[Panel]:
    return room.lobby_panels(replace(lobby, blurb=_suggestion(table) or lobby.blurb), table, seat)


GAME = Game(
    id="amnesia",
    title=msg("Amnesia"),
    blurb=msg("Hear a phrase. Sit through everyone else's. Say yours back, or get away with not."),
    state=Amnesia,
    start=flow.start,
    asks=prompts.asks,
    answer=answers.answer,
    scene=scene.scene,
    scores=lambda match: {seat: pawn.space for pawn in match.pawns for seat in pawn.members},
    proceed=flow.proceed,
    lapse=answers.lapse,
    bot=bot.play,
    sides=lambda match, table: [pawn.members for pawn in match.pawns],
    teams=roles.teams,
    muted=scene.muted,
    spectator_question=scene.spectator_question,
    undone=flow.undone,
    stop=flow.stop,
    awards=awards.awards,
    commands=Commands(commands.COMMANDS | room.COMMANDS),
    words={
        **awards.WORDS,
        "long_shot_taken": msg("{name} takes the Long Shot. It is read when this round ends."),
        "practice_over": msg("Practice lasts {rounds} rounds, so the furthest pawn wins."),
        "deck_kept": msg("{host} kept the room's phrases as the deck '{deck}'."),
    },
    rules=(*guide.RULES, habits.RULES),
    settings=(
        MODE,
        Setting("level", msg("Phrases"), {"1": msg("easy"), "2": msg("hard"), "mixed": msg("each chooses")}),
        Setting("length", msg("Length"), {"full": msg("full"), "short": msg("short")}),
        Setting("teams", msg("Teams"), {"no": msg("none"), **_TEAMS}),
        Setting(
            "verifier", msg("Typed words are checked by"), {"player": msg("a player"), "server": msg("the server")}
        ),
        Setting("strength", msg("Bots"), {"fair": msg("fair"), "weak": msg("weak"), "strong": msg("strong")}),
    ),
    deck=DeckUse("amnesia", "classic", _shortfall),
    capacity=lambda settings: roles.MOST_PAWNS * (1 if settings["teams"] == "no" else 2),
    obstacle=_obstacle,
    minutes=_minutes,
    preselect=lambda table: {"length": "short" if len(roles.first_pawns(table)) >= 6 else "full"},
    lobby_panels=_lobby_panels,
    between_games=Room,
    tidy=room.tidy,
    left=room.left,
    merged=room.merged,
    loses_by_leaving=room.loses_by_leaving,
    practice={"length": "short", "timers": "off", "strength": "weak"},
)
