"""Screens that take the table's place: the rules, and a picture at full size."""

from collections.abc import Iterable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from games.protocol.blocks import Gallery
from games.protocol.frames import Chapter
from games.protocol.panels import PictureView
from tui.adapter.abilities import Abilities
from tui.keys import key, name_of, worded
from tui.painters.gallery import zoomed
from tui.painters.painter import PaintContext
from tui.screens.base import GameScreen
from tui.state import PlayerState
from tui.text import BLANK, Line, Span, line, prose, wrap
from tui.widgets.bars import KeyHints, TitleBar
from tui.widgets.rows import Rows
from words.message import Message, listing, msg, verbatim


class Overlay(GameScreen, inherit_bindings=False):
    def compose(self) -> ComposeResult:
        self.page = Rows(id="page")
        yield from (TitleBar(), self.page, KeyHints())

    async def show(self, look: Abilities) -> None:
        width, height = self.app.size
        self.show_clock(look)
        self.draw_page(self.context(look, width, height - 2))
        self.query_one(KeyHints).show(self.state, width, look.dark)

    def show_clock(self, look: Abilities) -> None:
        self.query_one(TitleBar).show(self.state, True, self.app.size.width, look.dark)

    def draw_page(self, context: PaintContext) -> None:
        raise NotImplementedError


class Help(Overlay, inherit_bindings=False):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("enter,escape,question_mark,q", "close", msg("back")),
        key("space,pagedown,down", "page(1)", msg("more")),
        key("pageup,up", "page(-1)"),
    ]

    def __init__(self, state: PlayerState, bindings: Iterable[BindingType]) -> None:
        super().__init__(state)
        explained = (each for each in bindings if isinstance(each, Binding) and each.tooltip)
        self._keys = Chapter(msg("Keys"), tuple((_keys_of(each), worded(each.tooltip)) for each in explained))

    def action_page(self, pages: int) -> None:
        self.page.turn_page(pages)

    def draw_page(self, context: PaintContext) -> None:
        width, tip = min(context.width - 1, 96), self.state.frame.tip
        now = [Chapter(msg("Right now"), (tip,))] if tip else []
        rows: list[Line] = []
        for chapter in (*now, *self.state.session.rules(), self._keys):
            rows += [*([BLANK] if rows else []), (Span(self.say(chapter.title), "accent"),)]
            for entry in chapter.lines:
                if isinstance(entry, Message):
                    rows += prose(self.say(entry), width, lead=line(Span("· ", "dim")))
                elif width < 60:
                    rows += wrap(line(Span(context.lead(entry[0]), "bold"), self.say(entry[1])), width)
                else:
                    rows += prose(self.say(entry[1]), width, lead=(Span(f"  {self.say(entry[0]):<20}", "bold"),))
        self.page.update(rows, width, context.look.dark)


def _keys_of(binding: Binding) -> Message:
    return verbatim(binding.key_display or listing(map(name_of, binding.key.split(",")), "or"))


class Zoom(Overlay, inherit_bindings=False):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("z,escape,enter,ctrl+o", "close", msg("back")),
        key("right,down,space", "step(1)", msg("next")),
        key("left,up", "step(-1)"),
    ]

    def __init__(self, state: PlayerState, card: str) -> None:
        super().__init__(state)
        self._card = card

    def action_step(self, by: int) -> None:
        ids = [picture.id for picture in self._pictures()]
        if self._card in ids:
            self._card, self.state.changed = ids[(ids.index(self._card) + by) % len(ids)], True

    def draw_page(self, context: PaintContext) -> None:
        if card := next((picture for picture in self._pictures() if picture.id == self._card), None):
            self.page.update(zoomed(card, context), context.width, context.look.dark)
        else:
            self.action_close()

    def _pictures(self) -> tuple[PictureView, ...]:
        gallery = self.state.stage.find(Gallery)
        return gallery.pictures if gallery else ()
