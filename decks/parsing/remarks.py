"""What a reader has to say about a file. Like remarks on many lines become one message that names them all."""

from itertools import groupby

from decks.parsing.rows import Place
from words.message import Listing, Message, listing, msg, plural

_MOST_MESSAGES, _MOST_RANGES = 50, 100


class Remarks:
    def __init__(self) -> None:
        self._alike: dict[object, tuple[Message, list[Place]]] = {}

    def add(self, remark: Message, place: Place | None = None) -> None:
        """Remarks with places are alike if their templates are."""
        _, places = self._alike.setdefault(remark.template if place else remark, (remark, []))
        if place and places[-1:] != [place]:
            places.append(place)

    def messages(self, wording: Message) -> list[Message]:
        """`wording` puts a `place` and a `remark` together."""
        told = []
        for remark, places in self._alike.values():
            message = wording.filled(place=places[0].message, remark=remark) if places else remark
            if others := places[1:]:
                message = msg("{message} The same is true of: {places}.", message=message, places=_named(others))
            told.append(message)
        if (untold := len(told) - _MOST_MESSAGES) > 1:
            told[-untold:] = [plural("There is {count} more note.", "There are {count} more notes.", untold)]
        return told


def _named(places: list[Place]) -> Listing:
    ranges: list[tuple[Message, int, int]] = []
    for wording, number in places:
        if ranges and ranges[-1][0] == wording and ranges[-1][2] == number - 1:
            ranges[-1] = wording, ranges[-1][1], number
        else:
            ranges.append((wording, number, number))
    named = [
        wording.filled(number=", ".join(f"{first}-{last}" if last > first else str(first) for _, first, last in run))
        for wording, run in groupby(ranges[:_MOST_RANGES], key=lambda each: each[0])
    ]
    more = sum(last - first + 1 for _, first, last in ranges[_MOST_RANGES:])
    rest = [plural("and {count} more", "and {count} more", more)] if more else []
    return listing([*named, *rest], "commas")
