"""Screens that take the table's place: the rules, the album, and a picture or the QR code at full size."""

from collections.abc import Iterable, Iterator
from typing import ClassVar

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import ItemGrid, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from games.protocol.album import AlbumGame, AlbumStory, AlbumView
from games.protocol.blocks import Gallery
from games.protocol.frames import Chapter
from games.protocol.panels import PictureView
from tui.art import sprites
from tui.art.sprites import lines, paragraphs
from tui.blocks.lobby import Invitation
from tui.blocks.podium import award_line
from tui.keys import key, name_of, worded
from tui.panes.blocks import turn_page
from tui.screens.base import GameScreen
from tui.state import PlayerState
from tui.view import View
from tui.widgets.pictures import Picture, Pictures, file_of
from words.message import Message, listing, msg, verbatim

_LEAST_FOR_A_COLUMN = 60


class ReadingPage(GameScreen, inherit_bindings=False):
    """Boxes of words, in as many columns as fit."""

    BINDINGS: ClassVar[list[BindingType]] = [
        key("enter,escape,question_mark,q", "close", msg("back")),
        key("space,pagedown", "page(1)", msg("more")),
        key("pageup", "page(-1)"),
        key("down", "line(1)"),
        key("up", "line(-1)"),
    ]

    def sections(self, view: View) -> Iterator[tuple[Content, Content | Table]]:
        """The title and the body of each box."""
        raise NotImplementedError

    def compose_panes(self) -> ComposeResult:
        with VerticalScroll(can_focus=False), ItemGrid(min_column_width=_LEAST_FOR_A_COLUMN):
            for title, body in self.sections(self.state.view()):
                section = Static(body, classes="pane")
                section.border_title = title
                yield section

    def action_page(self, pages: int) -> None:
        turn_page(self.query_one(VerticalScroll), pages)

    def action_line(self, rows: int) -> None:
        self.query_one(VerticalScroll).scroll_relative(y=rows, animate=False, immediate=True)


class Help(ReadingPage):
    def __init__(self, state: PlayerState, bindings: Iterable[BindingType]) -> None:
        super().__init__(state)
        explained = (each for each in bindings if isinstance(each, Binding) and each.tooltip)
        self._keys = Chapter(msg("Keys"), tuple((_keys_of(each), worded(each.tooltip)) for each in explained))

    def sections(self, view: View) -> Iterator[tuple[Content, Content | Table]]:
        if view.frame.tip and not self.state.in_a_reveal:  # It could give the result away.
            yield view.text(msg("Right now"), "$accent"), view.text(view.frame.tip)
        for chapter in (*self.state.session.rules(), self._keys):
            table = Table.grid(padding=(0, 1 if view.small else 2))
            for entry in chapter.lines:
                term, meaning = (verbatim("·"), entry) if isinstance(entry, Message) else entry
                table.add_row(Text(view.say(term), "bold", overflow="fold"), Text(view.say(meaning), overflow="fold"))
            yield view.text(chapter.title), table


def _keys_of(binding: Binding) -> Message:
    return verbatim(binding.key_display or listing(map(name_of, binding.key.split(",")), "or"))


class Album(ReadingPage):
    def __init__(self, state: PlayerState, album: AlbumView) -> None:
        super().__init__(state)
        self._album = album

    def sections(self, view: View) -> Iterator[tuple[Content, Content | Table]]:
        yield (
            view.text(msg("A night to misremember"), "$accent"),
            view.text(self.state.session.ways_back.about_the_album()),
        )
        for game in self._album.games:
            yield view.text(game.title), _game(game, view)
        for story in self._album.stories:
            yield view.text(msg("{name}'s story", name=story.speaker), view.colour(story.speaker)), _story(story, view)


def _game(game: AlbumGame, view: View) -> Content:
    scores = Content("  ").join(view.name(each.name) + f" {each.score}" for each in game.placings)
    bluff = [view.text(msg("The best bluff"), "bold $secret"), *map(view.text, game.replay)] if game.replay else []
    awards = (award_line(award, view) for award in game.awards)
    return paragraphs([view.text(game.headline, "bold $accent"), scores, *awards, *bluff])


def _story(story: AlbumStory, view: View) -> Content:
    face = sprites.MEMORIA if story.true else sprites.BLUFF
    rows = [view.text(listing(picture.label for picture in story.pictures), "$dim"), Content(story.text)]
    for each in story.questions:
        rows += [view.name(each.asker) + f": {each.question}", view.name(story.speaker) + f": {each.answer}"]
    rows += (view.name(vote.voter) + f": {vote.reason}" for vote in story.votes if vote.reason)
    verdict = Content.assemble(sprites.chip(face, view), " ", view.say(story.verdict))
    return lines([paragraphs(rows), " ", paragraphs([verdict, Content(story.behind)])])


class WholePicture(Pictures[PictureView]):
    MOST_ROWS = 60
    WHOLE = True

    def pictures(self, subject: PictureView, view: View) -> list[Picture]:
        return [Picture(subject, file_of(subject, view), view.say(subject.label), action="screen.close")]


class Zoom(GameScreen, inherit_bindings=False):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("z,escape,enter,ctrl+o", "close", msg("back")),
        key("right,down,space", "step(1)", msg("next")),
        key("left,up", "step(-1)"),
    ]

    def __init__(self, state: PlayerState, card: str) -> None:
        super().__init__(state)
        self._card = card
        self._picture = WholePicture()

    def compose_panes(self) -> ComposeResult:
        yield self._picture

    def action_step(self, by: int) -> None:
        ids = [picture.id for picture in self._pictures()]
        if self._card in ids:
            self._card = ids[(ids.index(self._card) + by) % len(ids)]
            self.state.changed = True

    async def show_panes(self, view: View) -> None:
        if card := next((picture for picture in self._pictures() if picture.id == self._card), None):
            self._picture.show(card, view)
        else:
            self.action_close()

    def _pictures(self) -> tuple[PictureView, ...]:
        gallery = self.state.stage.find(Gallery)
        return gallery.pictures if gallery else ()


class InvitationPage(GameScreen, inherit_bindings=False):
    BINDINGS: ClassVar[list[BindingType]] = [key("z,escape,enter", "close", msg("back"))]

    def __init__(self, state: PlayerState) -> None:
        super().__init__(state)
        self._invitation = Invitation()

    def compose_panes(self) -> ComposeResult:
        yield self._invitation

    async def show_panes(self, view: View) -> None:
        self._invitation.show(None, view)
        if view.frame.status != "lobby":
            self.action_close()
