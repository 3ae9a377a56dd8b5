"""Phrases from the room: written in secret in the lobby, and dealt to somebody else."""

from collections.abc import Sequence

from msgspec.structs import replace

from decks.model import AMNESIA, Deck, PhraseCard
from games.amnesia.panels import Written
from games.amnesia.state import Amnesia, Hand, Room, RoomPhrase
from games.kit.commands import Argument, Commands, Invocation, Shortcut, given, must
from games.kit.game import Contributions
from games.kit.game_table import GameTable
from games.kit.piles import fingerprint
from games.protocol.frames import Panel
from games.protocol.panels import Lobby
from games.protocol.requests import Reason, Refusal, cleaned
from words.message import Message, msg
from words.sameness import has_words, same

LONGEST_PHRASE = 200
MOST_EACH = 10
_ROOM_PHRASE_CHANCE = 0.5  # The chance that a roll deals one of the room's phrases, instead of a card from the deck.

COMMANDS: Commands = Commands()


def written(table: GameTable) -> list[RoomPhrase]:
    return table.between_games(Room).written


def written_by(table: GameTable, seat: int) -> list[RoomPhrase]:
    return [phrase for phrase in written(table) if phrase.author == seat]


def tidy(table: GameTable) -> None:
    """A phrase waits for the next game, unless it has been played or its author has left."""
    table.between_games(Room).written = [
        phrase for phrase in written(table) if not phrase.played and not table.has_left(phrase.author)
    ]


def remove_cards_of(table: GameTable, seat: int) -> None:
    table.between_games(Room).written = [phrase for phrase in written(table) if phrase.played or phrase.author != seat]


def move_cards(table: GameTable, seat: int, into: int) -> None:
    for phrase in written_by(table, seat):
        phrase.author = into


def leaving_warning(table: GameTable, seat: int) -> Message | None:
    unplayed = any(not phrase.played for phrase in written_by(table, seat))
    return msg("The phrases that you wrote will be removed.") if unplayed else None


CONTRIBUTIONS = Contributions(Room, remove_cards_of, move_cards, leaving_warning, tidy)


def lobby_panels(lobby: Lobby, table: GameTable, seat: int) -> Sequence[Panel]:
    lobby = replace(lobby, written=len(written(table)))
    mine = written_by(table, seat)
    return [lobby, Written(tuple(phrase.text for phrase in mine))] if mine else [lobby]


def maybe_deal(match: Amnesia, table: GameTable, hand: Hand) -> None:
    """Nobody is dealt words that they or a team-mate wrote, even from another seat."""
    own_seats = {seat for member in match.pawns[hand.pawn].members for seat in table.seats_of(member)}
    known = {fingerprint(phrase.text) for phrase in written(table) if phrase.author in own_seats or phrase.played}
    playing = {seat for pawn in match.pawns for seat in pawn.members}
    unknown = [phrase for phrase in written(table) if fingerprint(phrase.text) not in known]
    candidates = [phrase for phrase in unknown if phrase.author in playing]
    luck = table.dealer.luck()
    if candidates and luck.random() < _ROOM_PHRASE_CHANCE:
        phrase = luck.choice(candidates)
        phrase.played = True
        hand.card = PhraseCard(None, phrase.text)
        hand.author = phrase.author


def _as_a_deck(table: GameTable) -> Deck:
    cards = (PhraseCard(None, phrase.text, reference=table.name(phrase.author)) for phrase in written(table))
    return Deck("", AMNESIA, tuple(cards))


@COMMANDS.define(
    "keep",
    msg("Keep our phrases as a deck"),
    must(lambda table, _: written(table), Reason("no_phrases", msg("Nobody wrote any phrases for this game."))),
    who="owner",
    when="over",
    argument=Argument("text", msg("Name the deck."), limit=LONGEST_PHRASE),
    saves_deck=_as_a_deck,
)
def _keep(call: Invocation) -> None:
    call.table.announce("deck_kept", host=call.table.name(call.seat), deck=given(call.sent.text, "text"))


@COMMANDS.define(
    "write",
    msg("Write a secret phrase"),
    who="player",
    when="lobby",
    shortcut=Shortcut("w", msg("write a phrase")),
    argument=Argument(
        "text",
        msg("Write a phrase for someone else to remember. It is secret until it is played, or the host keeps it."),
        limit=LONGEST_PHRASE,
    ),
)
def _write(call: Invocation) -> None:
    text = cleaned(given(call.sent.text, "text"), LONGEST_PHRASE)
    mine = [phrase.text for phrase in written_by(call.table, call.seat)]
    if not has_words(text):
        raise Refusal("no_words", msg("A phrase needs some words."))
    if any(same(text, other) for other in mine):
        raise Refusal("already_written", msg("You have already written that one."))
    if len(mine) >= MOST_EACH:
        raise Refusal("too_many", msg("The limit is {most} phrases each.", most=MOST_EACH))
    written(call.table).append(RoomPhrase(call.seat, text))


@COMMANDS.define(
    "unwrite",
    msg("Remove your last phrase"),
    must(written_by, Reason("no_phrases", msg("You have written none."))),
    who="player",
    when="lobby",
    shortcut=Shortcut("u", msg("remove it")),
)
def _unwrite(call: Invocation) -> None:
    written(call.table).remove(written_by(call.table, call.seat)[-1])
