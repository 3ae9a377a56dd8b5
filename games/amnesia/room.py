"""Phrases from the room: written in secret in the lobby, and dealt to somebody else."""

from collections.abc import Sequence

from msgspec.structs import replace

from decks.model import AMNESIA, Deck, PhraseCard
from games.amnesia.panels import Written
from games.amnesia.state import Amnesia, Hand, Room, RoomPhrase
from games.kit.commands import (
    HOST,
    IN_LOBBY,
    OVER,
    OWNS_THE_TABLE,
    SEATED,
    Argument,
    Commands,
    Invocation,
    given,
    must,
    note_no_key,
)
from games.kit.piles import fingerprint
from games.kit.table import Table
from games.protocol.frames import Panel
from games.protocol.panels import Lobby
from games.protocol.requests import Reason, Refusal, cleaned
from words.message import Message, msg
from words.sameness import has_words, same

LONGEST_PHRASE = 200
MOST_EACH = 10
_CHANCE = 0.5  # That a roll deals one of them instead of a card.

COMMANDS = Commands()


def written(table: Table) -> list[RoomPhrase]:
    return table.kept(Room).written


def written_by(table: Table, seat: int) -> list[RoomPhrase]:
    return [phrase for phrase in written(table) if phrase.author == seat]


def tidy(table: Table) -> None:
    """A phrase waits for the next game, unless it has been played or its author has left."""
    table.kept(Room).written = [each for each in written(table) if not each.played and table.seat(each.author)]


def left(table: Table, seat: int) -> None:
    table.kept(Room).written = [each for each in written(table) if each.played or each.author != seat]


def merged(table: Table, seat: int, into: int) -> None:
    for phrase in written_by(table, seat):
        phrase.author = into


def loses_by_leaving(table: Table, seat: int) -> Message | None:
    unplayed = any(not phrase.played for phrase in written_by(table, seat))
    return msg("The phrases that you wrote will be removed.") if unplayed else None


def lobby_panels(lobby: Lobby, table: Table, seat: int) -> Sequence[Panel]:
    lobby, mine = replace(lobby, written=len(written(table))), written_by(table, seat)
    return [lobby, Written(tuple(phrase.text for phrase in mine))] if mine else [lobby]


def maybe_deal(match: Amnesia, table: Table, hand: Hand) -> None:
    """Nobody is dealt words that they or a team-mate wrote, even from another seat."""
    own = {seat for member in match.pawns[hand.pawn].members for seat in table.roster.seats_of(member)}
    spoilt = {fingerprint(phrase.text) for phrase in written(table) if phrase.author in own or phrase.played}
    playing = {seat for pawn in match.pawns for seat in pawn.members}
    unplayed = [each for each in written(table) if fingerprint(each.text) not in spoilt and each.author in playing]
    luck = table.dealer.luck()
    if unplayed and luck.random() < _CHANCE:
        phrase = luck.choice(unplayed)
        phrase.played = True
        hand.card, hand.author = PhraseCard(None, phrase.text), phrase.author


def _as_a_deck(table: Table) -> Deck:
    cards = (PhraseCard(None, phrase.text, reference=table.name(phrase.author)) for phrase in written(table))
    return Deck("", AMNESIA, tuple(cards))


@COMMANDS.define(
    "keep",
    msg("Keep our phrases as a deck"),
    HOST,
    OWNS_THE_TABLE,
    OVER,
    must(lambda table, _: written(table), Reason("no_phrases", msg("Nobody wrote any phrases for this game."))),
    argument=Argument("text", msg("Name the deck."), limit=LONGEST_PHRASE),
    keeps=_as_a_deck,
)
def _keep(call: Invocation) -> None:
    call.table.chat.announce("deck_kept", host=call.seat.name, deck=given(call.sent.text, "text"))
    note_no_key(call)


@COMMANDS.define(
    "write",
    msg("Write a secret phrase"),
    SEATED,
    IN_LOBBY,
    argument=Argument(
        "text",
        msg("Write a phrase for someone else to remember. It is secret until it is played, or the host keeps it."),
        limit=LONGEST_PHRASE,
    ),
)
def _write(call: Invocation) -> None:
    text = cleaned(given(call.sent.text, "text"), LONGEST_PHRASE)
    mine = [phrase.text for phrase in written_by(call.table, call.seat.id)]
    if not has_words(text):
        raise Refusal("no_words", msg("A phrase needs some words."))
    if any(same(text, other) for other in mine):
        raise Refusal("already_written", msg("You have already written that one."))
    if len(mine) >= MOST_EACH:
        raise Refusal("too_many", msg("The limit is {most} phrases each.", most=MOST_EACH))
    written(call.table).append(RoomPhrase(call.seat.id, text))


@COMMANDS.define(
    "unwrite",
    msg("Take back your last phrase"),
    SEATED,
    IN_LOBBY,
    must(lambda table, seat: written_by(table, seat.id), Reason("no_phrases", msg("You have written none."))),
)
def _unwrite(call: Invocation) -> None:
    written(call.table).remove(written_by(call.table, call.seat.id)[-1])
