"""Dealing pictures."""

from functools import partial

from decks.model import Deck, Picture
from games.kit.game_table import GameTable
from games.kit.piles import Pile, fingerprint, per_deck
from games.memoria.script import script
from games.memoria.state import Memoria, Room, Side, Snatch, Telling

_SIDES: dict[str, list[Side]] = {"white": ["white"], "blue": ["blue"], "mixed": ["white", "blue"]}


def picture(table: GameTable, snatch: Snatch) -> Picture:
    assert table.deck is not None
    return _face(table.deck, snatch)


def named(table: GameTable, telling: Telling, picture_id: str) -> Picture:
    return next(picture(table, each) for each in telling.pictures if each.id == picture_id)


@per_deck
def pile(deck: Deck, side: str) -> Pile[Snatch]:
    return Pile((Snatch(card, face) for card in range(deck.size) for face in _SIDES[side]), partial(_mark, deck))


@per_deck
def practice_pile(deck: Deck, side: str) -> Pile[Snatch]:
    """The pictures that a bot has a story for."""
    faces = (face for face in pile(deck, side).cards.values() if script("en").about(_face(deck, face).label))
    return Pile(faces, partial(_mark, deck))


def on_the_table(match: Memoria) -> list[Snatch]:
    return [*match.shared, *(snatch for telling in match.tellings for snatch in telling.pictures)]


def draw(match: Memoria, table: GameTable, count: int) -> list[Snatch]:
    """Up to `count` pictures, on cards that are not on the table already."""
    assert table.deck is not None
    side, mark = table.settings["side"], partial(_mark, table.deck)
    out = on_the_table(match)
    everything = (practice_pile if table.practice else pile)(table.deck, side)
    # The room's photos come first, so that a few of them are not lost among the cards that make up the number.
    rooms = {_mark_of(Picture(photo.label, asset=photo.asset)) for photo in table.between_games(Room).photos}
    first = Pile((everything.cards[each] for each in (rooms & everything.cards.keys()) - {*table.dealer.seen}), mark)
    drawn: list[Snatch] = []
    for _ in range(count):
        in_play = {mark(Snatch(snatch.card, face)) for snatch in (*out, *drawn) for face in _SIDES[side]}
        own = table.dealer.draw(first, in_play) if first.cards else None
        if snatch := own or table.dealer.draw(everything, in_play):
            drawn.append(snatch)
    return drawn


def _face(deck: Deck, snatch: Snatch) -> Picture:
    card = deck.pictures[snatch.card]
    return card.white if snatch.side == "white" else card.blue


def _mark(deck: Deck, snatch: Snatch) -> int:
    return _mark_of(_face(deck, snatch))


def _mark_of(face: Picture) -> int:
    return fingerprint(face.label + (face.asset or ""))
