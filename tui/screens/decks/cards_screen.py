"""What the editor and the preview share: some lines about a deck, above its cards."""

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

from textual import events
from textual.binding import BindingType

from decks.model import Card, PhraseCard, PictureCard
from games.protocol.panels import PictureView
from tui.keys import key
from tui.painters import gallery
from tui.painters.painter import PaintContext
from tui.screens.dialogs import INNER, Item, Menu
from tui.screens.overlays import Overlay
from tui.state import PlayerState
from tui.text import BLANK, Line, Span, fit, line, prose, shorten, spread, width_of, wrap
from words.message import Text, msg

_WIDEST = 110
_ROWS_A_WHEEL_TURN = 3


class CardsScreen(Overlay, inherit_bindings=False):
    """Only the cards that are in view are drawn, so a long deck scrolls as quickly as a short one."""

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
        self._first_shown = 0
        self._across = 1
        self._shown = 1

    def open_menu(self, title: Text, items: Sequence[Item]) -> None:
        self.app.push_screen(Menu(self.state, title, items, INNER))

    def action_move(self, cards: int) -> None:
        self.at = max(0, self.at + cards)
        self.state.changed = True

    def action_move_rows(self, rows: int) -> None:
        self.action_move(rows * self._across)

    def action_move_pages(self, pages: int) -> None:
        self.action_move(pages * self._shown)

    def action_pick(self, at: int) -> None:
        self.action_move(at - self.at)

    def on_mouse_scroll_down(self, _: events.MouseScrollDown) -> None:
        self.action_move_rows(_ROWS_A_WHEEL_TURN if self._across == 1 else 1)

    def on_mouse_scroll_up(self, _: events.MouseScrollUp) -> None:
        self.action_move_rows(-_ROWS_A_WHEEL_TURN if self._across == 1 else -1)

    def page_width(self, context: PaintContext) -> int:
        return min(context.width - 2, _WIDEST)

    def draw_cards(self, context: PaintContext, above: list[Line], cards: Sequence[Card], news: Text = "") -> None:
        width = self.page_width(context)
        self.at = max(0, min(self.at, len(cards) - 1))
        complaint = self.state.complaint if self.is_active else ""
        place = (Span(self.say(msg("{number} of {total}", number=self.at + 1, total=len(cards))), "dim"),)
        below = prose(self.say(complaint), width, "bad") if complaint else prose(self.say(news), width, "good")
        below = below if complaint or news else [spread(BLANK, place if cards else BLANK, width)]
        above = above[: context.height // 2]
        rows = max(1, context.height - len(above) - len(below))
        context = replace(context, width=width, pointing=str(self.at), picture_file=self.decks.picture_file)
        if cards and isinstance(cards[0], PictureCard):
            drawn = self._pictures(cards, rows, context)
        else:
            drawn = self._phrases(cards, rows, width)
        filled = [*drawn, *[BLANK] * rows][:rows]
        self.page.update([*above, *filled, *below], width, context.look.dark)

    def _scroll(self, across: int, down: int) -> range:
        """The indexes to show, among which is the one that is pointed at."""
        self._across = across
        self._shown = across * down
        row = self.at // across
        first_row = min(row, max(self._first_shown // across, row - down + 1))
        self._first_shown = first_row * across
        return range(self._first_shown, self._first_shown + self._shown)

    def _pictures(self, cards: Sequence[Card], rows: int, context: PaintContext) -> list[Line]:
        size, across, down = gallery.grid_size(context, rows)
        shown = self._scroll(across, down)
        faces = [(at, card.white) for at in shown if at < len(cards) and isinstance(card := cards[at], PictureCard)]
        views = [PictureView(str(at), face.label, emoji=face.emoji, asset=face.asset) for at, face in faces]
        return gallery.in_a_grid(views, across, size, context)

    def _phrases(self, cards: Sequence[Card], rows: int, width: int) -> list[Line]:
        """The card that is pointed at is shown whole, and each other on one row."""
        pointed = cards[self.at] if cards else None
        whole = _whole(pointed, self.at, width)[:rows] if isinstance(pointed, PhraseCard) else []
        drawn: list[Line] = []
        for at in self._scroll(1, max(1, rows - len(whole) + 1)):
            if at == self.at:
                drawn += whole
            elif at < len(cards) and isinstance(card := cards[at], PhraseCard):
                drawn.append(_on_one_row(card, at, width))
        return drawn


def _on_one_row(card: PhraseCard, at: int, width: int) -> Line:
    click = f"screen.pick({at})"
    category = (Span(f" {shorten(card.category, width // 4)} ", "dim", click),) if card.category else BLANK
    hard = Span(f" / {card.hard}" if card.hard else "", "dim", click)
    return line(fit(line(Span(f" {card.easy}", "", click), hard), width - width_of(category)), category)


def _whole(card: PhraseCard, at: int, width: int) -> list[Line]:
    details = " — ".join(filter(None, (card.category, card.reference)))
    rows = [row for text in (card.easy, card.hard, details) if text for row in wrap((Span(text),), width - 2)]
    # Without colours, the bar at the left still shows which card is pointed at.
    return [
        tuple(Span(span.text, "chosen", f"screen.pick({at})") for span in fit(line("▌", row), width)) for row in rows
    ]
