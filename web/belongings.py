"""The pages that list a browser's albums and decks."""

from collections.abc import Mapping, Sequence

from games.protocol.album import ListedAlbum
from web.templating import environment
from words.language import Language
from words.message import Message


def albums(listed: Sequence[ListedAlbum], language: Language) -> str:
    return environment(language).get_template("albums.html").render(albums=listed)


def decks(listed: Mapping[str, Message], language: Language) -> str:
    """`listed` has a line about each deck, by its name."""
    return environment(language).get_template("decks.html").render(decks=listed)
