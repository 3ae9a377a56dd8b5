"""Format 3: each seat's emblem. Browsers' seats, TVs and the room's photos are new, so nothing else converts."""

from typing import Any

from decks.pictures import PictureStore

SCHEMA = ()


def convert(table: Any, deck: Any, pictures: PictureStore) -> None:
    """A colour used to go by a seat's place, so each keeps the one that it had."""
    for place, seat in enumerate(seat for seat in table["everyone"] if seat["role"] != "watcher"):
        seat["emblem"] = place
