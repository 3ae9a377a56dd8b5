"""The main screen's panes, and what goes in each. `styles/table.tcss` says where they are."""

from dataclasses import replace

from textual.app import ComposeResult
from textual.containers import Container
from textual.content import Content

from games.protocol.blocks import Block, Comparison, FlashCard, Gallery, Setup, Speech
from games.protocol.stage import CHARACTERS_A_SECOND, SHORTEST_PAGE
from tui.blocks.cards import secret_title
from tui.blocks.kinds import Pane, pane_of
from tui.blocks.lobby import Invitation
from tui.panes.answer import AnswerPane
from tui.panes.blocks import BlockPane, turn_page
from tui.panes.chat import ChatPane
from tui.panes.players import MOST_IN_ONE_COLUMN, Players
from tui.screens.base import GameScreen
from tui.state import PlayerState
from tui.view import View
from tui.widgets.drawing import set_title
from words.message import NOTHING, msg


class _Group(Container):
    BLANK = True  # It has no border, so Textual need not draw it.


class TablePanes(GameScreen, inherit_bindings=False):
    chatting = False
    pointed: str | None = None  # The key of the lobby's setting that the host's arrows are on.

    def __init__(self, state: PlayerState) -> None:
        super().__init__(state)
        self.invitation = Invitation()
        self.players = Players()
        self.board, self.stage, self.hand = BlockPane("board"), BlockPane("stage"), BlockPane("hand")
        self.chat = ChatPane(state)
        self.answer = AnswerPane(state)
        self._token_before_chat: str | None = None
        self._chatter: str | None = None
        self._to_read: tuple[object, object] = None, None
        self._page_turned_at = 0.0

    def compose_panes(self) -> ComposeResult:
        side = _Group(self.players, self.hand, self.chat, id="side")
        yield _Group(self.invitation, self.board, _Group(side, self.stage, id="middle"), id="table")
        yield self.answer

    def classes_for(self, view: View) -> frozenset[str]:
        has_a_slide = view.stage.slide_at(view.time) is not None
        wanted = {
            "-home": view.frame.status == "home",
            "-lobby": view.frame.status == "lobby",
            "-tv": view.tv,
            "-with-board": any(block.region == "board" for block in view.stage.blocks) and not has_a_slide,
            "-crowd": len(view.frame.seats) > MOST_IN_ONE_COLUMN,
            "-too-small": self.state.window_is_too_small,
        }
        return super().classes_for(view) | {name for name, is_wanted in wanted.items() if is_wanted}

    @property
    def hides_the_question(self) -> bool:
        return self.chatting

    async def show_panes(self, view: View) -> None:
        self._follow_the_prompt(view)
        picking = self.answer.prompt is not None and self.answer.prompt.kind == "choices"
        pointing = self.answer.highlighted if picking else self.pointed
        view = replace(view, picked=tuple(self.answer.picked) if picking else (), pointing=pointing)
        await self._show_blocks(view)
        await self.answer.show(view)
        await self.show_chat(view)
        self.invitation.show(None, view)
        self.players.show(None, view)
        is_writing_a_story = self.answer.prompt is not None and self.answer.prompt.long
        self.players.display = not (view.small and is_writing_a_story)  # Its pictures need the row.
        set_title(self.invitation, view.text(msg("Invite friends")))
        set_title(self.players, view.text(msg("Players")))
        set_title(self.board, view.text(msg("Board")))
        set_title(self.stage, _stage_title(view))
        answering = self.answer.editor if self.answer.typing else self.answer
        self.set_focus(self.chat.editor if self.chatting else answering, scroll_visible=False)

    async def show_chat(self, view: View) -> None:
        await self.chat.show(view, self.chatting)
        self.answer.show_news(view)

    def turn_the_page_if_due(self) -> None:
        """For a TV, which nobody scrolls. The pages of a story turn at a reader's speed."""
        speech = self.state.stage.find(Speech)
        if not self.stage.max_scroll_y or self.state.in_a_reveal:
            return
        share_in_sight = self.stage.size.height / self.stage.virtual_size.height
        characters = share_in_sight * speech.length if speech else 0
        if self.state.now >= self._page_turned_at + max(SHORTEST_PAGE, characters / CHARACTERS_A_SECOND):
            self._page_turned_at = self.state.now
            turn_page(self.stage, 1)

    def _follow_the_prompt(self, view: View) -> None:
        """A new move takes the keyboard back from the chat: at once, or when a half-written line has been sent."""
        state = self.state
        prompt = None if state.in_a_reveal or state.window_is_too_small else state.prompt
        if self.chat.editor and state.frame.sharing and state.frame.you != self._chatter:
            self.chat.editor.text = ""  # It is the last player's.
        self._chatter = state.frame.you
        if not self.chatting:
            self._token_before_chat = state.frame.token if prompt else None
        is_new_move = state.frame.my_move and prompt is not None and prompt.token != self._token_before_chat
        is_writing = self.chat.editor is not None and self.chat.editor.text
        if self.chatting and (state.frame.table is None or (is_new_move and not is_writing)):
            self.chatting = False
            self._token_before_chat = state.frame.token
            state.guard()
        if self.chatting and state.stage.reading and view.small:  # The chat would cover it.
            self.chatting = False
            state.interrupt_typing(NOTHING)
        self.answer.ask(prompt)

    async def _show_blocks(self, view: View) -> None:
        blocks = view.stage.blocks_at(view.time)
        panes: dict[Pane, BlockPane] = {"board": self.board, "stage": self.stage, "hand": self.hand}
        for name, pane in panes.items():
            await pane.show([block for block in blocks if pane_of(block, view) == name], view)
        self._scroll_to_what_is_new(view, [block for block in blocks if block.at <= view.time])

    def _scroll_to_what_is_new(self, view: View, due: list[Block]) -> None:
        """For a stage that has more than fits. Somebody who is paging through a story is left where they are."""
        speech = view.stage.find(Speech)
        story = speech if speech and speech.long and not view.has_verdict else None
        subject = (story.name, story.text) if story else view.frame.step
        news = speech, view.frame.token, len(due)
        if view.tv and story:  # It turns its own pages, so a question does not take it to the end.
            news = None, None, 0
        if (subject, news) == self._to_read:
            return
        self._page_turned_at = self.state.now
        self.stage.was_scrolled_by_hand &= story is not None and subject == self._to_read[0]
        self._to_read = subject, news
        if story:
            ends_in_news = bool(story.replies) and not view.tv
        else:
            ends_in_news = view.stage.podium not in due and view.frame.status != "lobby"
        self.stage.call_after_refresh(self.stage.bring_into_sight, ends_in_news)


def _stage_title(view: View) -> Content:
    stage, frame = view.stage, view.frame
    if stage.slide_at(view.time):
        return Content()
    if stage.podium and view.time >= stage.podium.at:
        return view.text(frame.title)
    gallery = stage.find(Gallery)
    if gallery and gallery.region == "private" and not view.hidden:
        return secret_title(gallery.title, view).stylize("$secret")
    if speech := stage.find(Speech):
        topic = view.text(speech.topic, "not bold $dim")
        return Content(" · ").join(filter(None, (view.text(speech.title, view.colour(speech.name)), topic)))
    if reading := stage.find(FlashCard):
        return view.text(reading.title, "$accent" if reading.name == frame.you else view.colour(reading.name))
    if stage.find(Setup):
        return view.text(msg("Settings: the arrows change them") if frame.settings else msg("How to play"))
    titled = stage.find(Comparison) or gallery
    return view.text(titled.title if titled and titled.region == "main" else frame.stage)
