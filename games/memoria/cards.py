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


def picture_by_id(table: GameTable, telling: Telling, picture_id: str) -> Picture:
    return next(picture(table, snatch) for snatch in telling.pictures if snatch.id == picture_id)


@per_deck
def pile(deck: Deck, side: str) -> Pile[Snatch]:
    snatches = (Snatch(card, face) for card in range(deck.size) for face in _SIDES[side])
    return Pile(snatches, partial(_snatch_fingerprint, deck))


@per_deck
def practice_pile(deck: Deck, side: str) -> Pile[Snatch]:
    """The pictures that a bot has a story for."""
    snatches = (snatch for snatch in pile(deck, side).cards.values() if script("en").about(_face(deck, snatch).label))
    return Pile(snatches, partial(_snatch_fingerprint, deck))


def on_the_table(match: Memoria) -> list[Snatch]:
    return [*match.shared, *(snatch for telling in match.tellings for snatch in telling.pictures)]


def draw(match: Memoria, table: GameTable, count: int) -> list[Snatch]:
    """Up to `count` pictures, on cards that are not on the table already."""
    assert table.deck is not None
    side = table.settings["side"]
    fingerprint_of = partial(_snatch_fingerprint, table.deck)
    already_out = on_the_table(match)
    whole_pile = practice_pile(table.deck, side) if table.practice else pile(table.deck, side)
    # The room's photos are dealt first. Otherwise a few photos among many cards might never be dealt.
    photo_ids = {
        _picture_fingerprint(Picture(photo.label, asset=photo.asset)) for photo in table.between_games(Room).photos
    }
    undealt_photo_ids = (photo_ids & whole_pile.cards.keys()) - set(table.dealer.seen)
    photo_pile = Pile((whole_pile.cards[card_id] for card_id in undealt_photo_ids), fingerprint_of)
    drawn: list[Snatch] = []
    for _ in range(count):
        cards_out = [snatch.card for snatch in (*already_out, *drawn)]
        in_play = {fingerprint_of(Snatch(card, face)) for card in cards_out for face in _SIDES[side]}
        photo = table.dealer.draw(photo_pile, in_play) if photo_pile.cards else None
        snatch = photo or table.dealer.draw(whole_pile, in_play)
        if snatch:
            drawn.append(snatch)
    return drawn


def _face(deck: Deck, snatch: Snatch) -> Picture:
    card = deck.pictures[snatch.card]
    return card.white if snatch.side == "white" else card.blue


def _snatch_fingerprint(deck: Deck, snatch: Snatch) -> int:
    return _picture_fingerprint(_face(deck, snatch))


def _picture_fingerprint(face: Picture) -> int:
    return fingerprint(face.label + (face.asset or ""))
