"""A deck as a file that reads back the same: TOML, or a zip of its photos."""

import re
import zipfile
from typing import IO

import tomli_w

from decks.library.edits import fields_of
from decks.model import Deck, DeckError
from decks.parsing.photo_files import OUR_ZIP
from decks.pictures import PictureStore
from words.message import msg


def file_name(deck: Deck) -> str:
    return _safe(deck.name) + (".zip" if deck.assets else ".toml")


def as_text(deck: Deck) -> str:
    top = tomli_w.dumps({"game": deck.game, **({"language": deck.language} if deck.language else {})})
    # tomli_w would put short cards on one line each, and those are harder to read and to change.
    cards = ({field: text for field, text in fields_of(card).items() if text} for card in deck.cards)
    return top + "".join(f"\n[[cards]]\n{tomli_w.dumps(card)}" for card in cards)


def write(deck: Deck, pictures: PictureStore, file: IO[bytes]) -> None:
    if not deck.assets:
        file.write(as_text(deck).encode())
        return
    names: set[str] = set()
    with zipfile.ZipFile(file, "w") as archive:
        archive.comment = OUR_ZIP
        for number, card in enumerate(deck.pictures, 1):
            image = pictures.image(card.white.asset or "")
            if image is None:
                missing = msg("The photo '{photo}' is missing from the server. Remove it.", photo=card.white.label)
                raise DeckError(missing)
            name = f"{_safe(card.white.label)}.{image.kind}"
            member = zipfile.ZipInfo(f"{number}/{name}" if name.casefold() in names else name)
            member.comment = card.white.label.encode()
            member.external_attr = 0o644 << 16
            archive.writestr(member, image.data)
            names.add(name.casefold())


def _safe(name: str) -> str:
    """As a file's name on any system."""
    return re.sub(r'[\\/:*?"<>|]', " ", name).strip(" .") or "_"
