"""Dealing pictures."""

from functools import cache

from decks.model import Picture
from games.kit.dealer import fingerprint
from games.kit.table import Table
from games.memoria.state import Memoria, Room, Side, Snatch

_SIDES: dict[str, list[Side]] = {"white": ["white"], "blue": ["blue"], "mixed": ["white", "blue"]}


def picture(table: Table, snatch: Snatch) -> Picture:
    assert table.deck is not None
    card = table.deck.pictures[snatch.card]
    return card.white if snatch.side == "white" else card.blue


def draw(match: Memoria, table: Table, count: int) -> list[Snatch]:
    """Up to `count` pictures, on cards that are not on the table already."""
    assert table.deck is not None

    @cache
    def mark(snatch: Snatch) -> int:
        face = picture(table, snatch)
        return fingerprint(face.label + (face.asset or ""))

    sides = _SIDES[table.settings["side"]]
    out = [*match.shared, *(snatch for telling in match.tellings for snatch in telling.pictures)]
    pile = [Snatch(card, side) for card in range(len(table.deck.pictures)) for side in sides]
    # The room's photos come first, so that a few of them are not lost among the cards that make up the number.
    rooms, seen = set(table.kept(Room).assets()), set(table.dealer.seen)
    first = [snatch for snatch in pile if rooms and picture(table, snatch).asset in rooms and mark(snatch) not in seen]
    drawn: list[Snatch] = []
    for _ in range(count):
        in_play = {mark(Snatch(snatch.card, side)) for snatch in (*out, *drawn) for side in sides}
        if snatch := table.dealer.draw(first, mark, in_play) or table.dealer.draw(pile, mark, in_play):
            drawn.append(snatch)
    return drawn
