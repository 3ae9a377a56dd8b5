"""What the editor and the preview share: a pane about the deck, its cards, and the card that is pointed at."""

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Container
from textual.content import Content

from decks.model import Card, PhraseCard, PictureCard
from games.protocol.panels import PictureView
from tui.art.sprites import lines, paragraphs
from tui.keys import key
from tui.screens.base import GameScreen
from tui.screens.dialogs import INNER, Item, Menu
from tui.state import PlayerState
from tui.styles.themes import CHOSEN
from tui.view import View
from tui.widgets.drawing import Drawing, Words, clickable, set_title
from tui.widgets.pictures import Picture, Pictures, file_of
from words.message import Text, msg
from words.text import excerpt

_ROWS_A_WHEEL_TURN = 3
_PHOTO_GRIDS = {"small": (3, 1), "medium": (4, 2), "large": (6, 3)}  # Across, and down.


class PhraseList(Drawing[tuple[Sequence[Card], int]]):
    """Only the cards in sight are drawn. A `DataTable` would measure all 20,000 first, and every table would wait."""

    _first = 0

    def draw(self, width: int, height: int) -> Content:
        cards, pointed = self.subject
        self._first = min(pointed, max(self._first, pointed - height + 1))
        in_sight = enumerate(cards[self._first : self._first + height], self._first)
        return lines(_row(card, at, at == pointed, width) for at, card in in_sight if isinstance(card, PhraseCard))


class PhotoGrid(Pictures[tuple[Sequence[Card], int]]):
    def pictures(self, subject: tuple[Sequence[Card], int], view: View) -> list[Picture]:
        cards, pointed = subject
        across, down = _PHOTO_GRIDS[view.window]
        first = pointed - pointed % (across * down)
        pictures = []
        for at, card in enumerate(cards[first : first + across * down], first):
            if isinstance(card, PictureCard):
                face = PictureView(str(at), card.white.label, emoji=card.white.emoji, asset=card.white.asset)
                style = CHOSEN if at == pointed else "bold"
                pictures.append(
                    Picture(face, file_of(face, view), excerpt(card.white.label, 12), style, f"screen.pick({at})")
                )
        return pictures


class CardsScreen(GameScreen, inherit_bindings=False):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("up,k", "move_rows(-1)"),
        key("down,j", "move_rows(1)"),
        key("left", "move(-1)"),
        key("right", "move(1)"),
        key("pageup", "move_pages(-1)"),
        key("pagedown,space", "move_pages(1)"),
        key("home", "move(-100000)"),
        key("end", "move(100000)"),
    ]

    def __init__(self, state: PlayerState) -> None:
        super().__init__(state)
        self.decks = state.session.decks
        self.at = 0  # The index of the card that is pointed at.
        self._about, self._detail = Words(id="about"), Words(id="detail")
        self._phrases, self._photos = PhraseList(), PhotoGrid()
        self._cards = Container(self._phrases, self._photos, id="cards", classes="pane")

    def compose_panes(self) -> ComposeResult:
        yield from (self._about.add_class("pane"), self._cards, self._detail.add_class("pane"))

    def open_menu(self, title: Text, items: Sequence[Item]) -> None:
        self.app.push_screen(Menu(self.state, title, items, INNER))

    def action_move(self, cards: int) -> None:
        self.at = max(0, self.at + cards)
        self.state.changed = True

    def action_move_rows(self, rows: int) -> None:
        self.action_move(rows * (self._photos.across if self._photos.display else 1))

    def action_move_pages(self, pages: int) -> None:
        across, down = _PHOTO_GRIDS[self.state.view().window]
        self.action_move(pages * (across * down if self._photos.display else self._phrases.size.height))

    def action_pick(self, at: int) -> None:
        self.action_move(at - self.at)

    def on_mouse_scroll_down(self, _: events.MouseScrollDown) -> None:
        self.action_move_rows(1 if self._photos.display else _ROWS_A_WHEEL_TURN)

    def on_mouse_scroll_up(self, _: events.MouseScrollUp) -> None:
        self.action_move_rows(-1 if self._photos.display else -_ROWS_A_WHEEL_TURN)

    def show_cards(self, view: View, about: Content, cards: Sequence[Card], news: Text = "") -> None:
        self.at = max(0, min(self.at, len(cards) - 1))
        view = replace(view, pointing=str(self.at), picture_file=self.decks.picture_file)
        self._photos.display = bool(cards) and isinstance(cards[0], PictureCard)
        self._phrases.display = not self._photos.display
        self._photos.show((cards, self.at), view)
        self._phrases.show((cards, self.at), view)
        self._about.show(about, view)
        place = msg("{number} of {total}", number=self.at + 1, total=len(cards)) if cards else ""
        set_title(self._cards, view.text(place))
        complaint = view.text(self.state.complaint if self.is_active else "", "bold $bad")
        whole = _whole(cards[self.at]) if cards else Content()
        self._detail.show(complaint or view.text(news, "$good") or whole, view)


def _row(card: PhraseCard, at: int, is_pointed: bool, width: int) -> Content:
    """Without colours, the bar at the left still shows which card is pointed at."""
    words = Content.assemble("▌" if is_pointed else " ", card.easy, (f" / {card.hard}" if card.hard else "", "$dim"))
    category = Content.styled(f" {card.category} " if card.category else "", "$dim").truncate(width // 4, ellipsis=True)
    row = words.truncate(width - category.cell_length, ellipsis=True, pad=True) + category
    return clickable(row.stylize(CHOSEN) if is_pointed else row, f"screen.pick({at})")


def _whole(card: Card) -> Content:
    if isinstance(card, PictureCard):
        return Content.styled(card.white.label, "bold")
    details = " — ".join(filter(None, (card.category, card.reference)))
    return paragraphs([Content.styled(card.easy, "bold"), Content(card.hard or ""), Content.styled(details, "$dim")])
