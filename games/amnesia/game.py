"""Amnesia, as the table knows it."""

from collections.abc import Sequence

from msgspec.structs import replace

from decks.model import LONG_SHOT, Deck
from games.amnesia import awards, board, bot, calls, commands, flow, guide, habits, look, roles, room
from games.amnesia.settings import SETTINGS
from games.amnesia.state import Amnesia
from games.kit.game import DeckUse, Game
from games.kit.game_table import GameTable
from games.protocol.frames import Panel
from games.protocol.panels import Lobby
from words.message import Message, msg, plural


def _why_not_start(table: GameTable) -> Message | None:
    if not table.typed and any(map(table.is_bot, table.seated)):
        return msg("Bots can't hear you: switch to typing, or remove them.")
    return None


def _turns(table: GameTable) -> float:
    """A pawn gains about a space and three quarters a round."""
    rounds = board.centre(table.settings["length"]) / 1.75
    return rounds * len(roles.first_pawns(table))


def _minutes(table: GameTable) -> float:
    """A turn takes about a minute with its reading."""
    minutes_a_turn = {"1": 1, "mixed": 1.15, "2": 1.3}[table.settings["level"]]
    return _turns(table) * minutes_a_turn


def _why_too_small(table: GameTable, deck: Deck) -> Message | None:
    pawns = len(roles.first_pawns(table))
    phrases = deck.size - len(deck.categories.get(LONG_SHOT, ()))
    if phrases >= pawns:
        return None
    return plural(
        "The deck '{deck}' is too small: {count} phrase for {pawns} pawns.",
        "The deck '{deck}' is too small: {count} phrases for {pawns} pawns.",
        phrases,
        deck=deck.name,
        pawns=pawns,
    )


def _suggestion(table: GameTable) -> Message | None:
    if commands.needs_teams(table):
        return msg("There are too many of you for a pawn each. In teams, 16 can play.")
    if len(table.seated) >= roles.MOST_PAWNS and table.settings["teams"] == "no":
        return msg("The table is full. With teams, 16 can play. The short game is best for many players.")
    if len(roles.first_pawns(table)) >= 6 and table.settings["length"] == "full":
        return msg("With six pawns or more, the short game is suggested.")
    return None


def _lobby_panels(lobby: Lobby, table: GameTable, seat: int) -> Sequence[Panel]:
    return room.lobby_panels(replace(lobby, blurb=_suggestion(table) or lobby.blurb), table, seat)


GAME = Game(
    id="amnesia",
    title=msg("Amnesia"),
    blurb=msg("Hear a phrase, and repeat it later. Be exact, or change a word and hope that nobody notices."),
    state=Amnesia,
    phases=flow.PHASES,
    start=flow.start,
    what_next=flow.what_next,
    scores=lambda match: {seat: pawn.space for pawn in match.pawns for seat in pawn.members},
    look=look.blocks,
    bot=bot.play,
    round=lambda match: match.round,
    sides=lambda match: [pawn.members for pawn in match.pawns],
    teams=roles.teams,
    undone=flow.undone,
    stop=flow.stop,
    awards=awards.awards,
    commands=calls.COMMANDS.by_name | commands.COMMANDS.by_name | room.COMMANDS.by_name,
    words={
        **awards.WORDS,
        "long_shot_taken": msg("{name} takes the Long Shot. It is read when this round ends."),
        "practice_over": msg("A practice lasts {rounds} rounds. The pawn in front wins."),
        "deck_kept": msg("{host} kept the room's phrases as the deck '{deck}'."),
    },
    rules=(*guide.RULES, habits.RULES),
    lesson=guide.LESSON,
    settings=SETTINGS,
    deck=DeckUse("amnesia", "classic", _why_too_small, lambda table: round(_turns(table))),
    capacity=lambda settings: roles.MOST_PAWNS * (1 if settings["teams"] == "no" else 2),
    why_not_start=_why_not_start,
    minutes=_minutes,
    preselect=lambda table: {"length": "short" if len(roles.first_pawns(table)) >= 6 else "full"},
    lobby_panels=_lobby_panels,
    contributions=room.CONTRIBUTIONS,
    practice={"length": "short", "timers": "thinking", "strength": "weak"},
)
