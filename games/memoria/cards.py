"""Dealing pictures."""

from functools import cache

from decks.model import Picture
from games.kit.dealer import fingerprint
from games.kit.table import Table
from games.memoria.state import Memoria, Side, Snatch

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
    drawn: list[Snatch] = []
    for _ in range(count):
        in_play = {mark(Snatch(snatch.card, side)) for snatch in (*out, *drawn) for side in sides}
        if snatch := table.dealer.draw(pile, mark, in_play):
            drawn.append(snatch)
    return drawn
