"""Amnesia, as the table knows it."""

from decks.model import Deck
from games.amnesia import bot, cards, flow, guide, prompts, roles, scene
from games.amnesia.awards import honours
from games.amnesia.state import Amnesia
from games.kit.game import Game
from games.kit.settings import Setting
from games.kit.table import Table
from words.text import counted

_TEAMS = {"no": "none"} | {str(count): f"{count} teams" for count in range(2, roles.MOST_PAWNS + 1)}


def _obstacle(table: Table, deck: Deck) -> str | None:
    pawns, phrases = len(roles.first_pawns(table)), len(cards.ordinary(deck))
    if not table.typed and not all(seat.human for seat in table.seats):
        return "Bots can't hear you: switch to typing, or remove them."
    if not table.typed and pawns < 3:
        return f"Spoken play needs three {'players' if table.settings['teams'] == 'no' else 'teams'}. Two can type."
    if phrases < pawns:
        return f"The deck '{deck.name}' is too small: {counted(phrases, 'phrase')} for {pawns} pawns."
    return None


def _suggest(table: Table) -> str | None:
    if len(table.seats) >= roles.MOST_PAWNS and table.settings["teams"] == "no":
        return "The table is full. With teams it seats 16; the short game suits a crowd."
    if len(roles.first_pawns(table)) >= 6 and table.settings["length"] == "full":
        return "With six pawns or more, the short game is suggested."
    return None


AMNESIA = Game(
    id="amnesia",
    title="Amnesia",
    blurb="Hear a phrase. Sit through everyone else's. Say yours back, or get away with not.",
    rules=guide.RULES,
    state=Amnesia,
    settings=(
        Setting("level", "Phrases", {"1": "easy", "2": "hard", "mixed": "each chooses"}),
        Setting("length", "Length", {"full": "full", "short": "short"}),
        Setting("teams", "Teams", _TEAMS),
        Setting("strength", "Bots", {name: name for name in bot.STRENGTHS}),
    ),
    deck="classic",
    first_seat="Who starts?",
    capacity=lambda settings: roles.MOST_PAWNS * (1 if settings["teams"] == "no" else 2),
    obstacle=_obstacle,
    start=flow.start,
    asks=prompts.asks,
    answer=prompts.answer,
    lapse=prompts.lapse,
    proceed=flow.proceed,
    sides=lambda match, table: [pawn.members for pawn in match.pawns],
    stop=flow.stop,
    scores=lambda match: {seat: pawn.space for pawn in match.pawns for seat in pawn.members},
    scene=scene.scene,
    honours=honours,
    riddle=scene.riddle,
    solution=scene.solution,
    bot=bot.play,
    teams=roles.teams,
    suggest=_suggest,
    complete=cards.with_long_shots,
    muted=scene.muted,
    undo=flow.undo,
    undoable=lambda match: match.before_verdict is not None,
    practice={"length": "short", "timers": "off", "strength": "weak", "listed": "no"},
    takes_phrases=True,
)
