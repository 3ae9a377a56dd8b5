"""The pages of a browser's own decks. A long deck comes a few cards at a time, as it is scrolled."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import PurePath
from typing import NamedTuple

from decks.library import edits, report
from decks.library.catalog import GuestDeck
from decks.library.preview import Preview
from decks.model import Card
from web import files
from web.templating import environment
from words.language import Language
from words.message import Message

CARDS_AT_ONCE = 60


class Cards(NamedTuple):
    numbered: list[tuple[int, Card]]
    has_more: bool


class DeckPages:
    def __init__(self, language: Language, takes_uploads: bool) -> None:
        self.say = language.say
        self._templates = environment(language)
        self._takes_uploads = takes_uploads

    def list(self, decks: Sequence[GuestDeck], problem: Message | None = None) -> str:
        return self._render("list.html", decks=decks, problem=problem)

    def editor(self, deck: GuestDeck, after: int | None, find: str) -> str:
        """With `after`, only the cards that follow the one of that number."""
        upload = deck.upload
        numbers = (upload.numbers[at] for at in range(bisect_right(upload.numbers, after or 0), len(upload.numbers)))
        found = ((number, upload.cards[number]) for number in numbers if edits.mentions(upload.cards[number], find))
        part = "page" if after is None else "cards"
        return self._render("editor.html", part=part, deck=deck, cards=_first_few(found), find=find)

    def changes(self, deck: GuestDeck, *numbers: int) -> str:
        """What is said about the deck, and those cards. One that is not in the deck is taken off the page."""
        cards = [(number, deck.upload.cards.get(number)) for number in numbers]
        return self._render("editor.html", part="changes", deck=deck, cards=cards)

    def buttons(self, deck: GuestDeck, number: int) -> str:
        """What a card's buttons say depends on its words. The rest of it stays, since it is being typed in."""
        return self._render("editor.html", part="buttons", number=number, card=deck.upload.cards[number])

    def deleted(self, deck: GuestDeck, number: int, card: Card | None) -> str:
        return self._render("editor.html", part="deleted", deck=deck, number=number, card=card)

    def preview(self, preview: Preview, after: int | None) -> str:
        return self._preview(preview, after or 0, "page" if after is None else "cards")

    def preview_changes(self, preview: Preview) -> str:
        return self._preview(preview, 0, "changes")

    def _preview(self, preview: Preview, after: int, part: str) -> str:
        cards = preview.deck.cards[after : after + CARDS_AT_ONCE + 1] if preview.deck else ()
        name = PurePath(preview.file_name).stem.replace(",", " ")[:40]
        return self._render(
            "preview.html", part=part, preview=preview, name=name, cards=_first_few(enumerate(cards, after + 1))
        )

    def _render(self, template: str, **values: object) -> str:
        return self._templates.get_template(f"decks/{template}").render(
            script=files.files()["decks.js"].name,
            takes_uploads=self._takes_uploads,
            report=report,
            edits=edits,
            **values,
        )


def _first_few(cards: Iterator[tuple[int, Card]]) -> Cards:
    found = [*islice(cards, CARDS_AT_ONCE + 1)]
    return Cards(found[:CARDS_AT_ONCE], len(found) > CARDS_AT_ONCE)
