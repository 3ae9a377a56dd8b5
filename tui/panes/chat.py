"""The pane of chat and the table's news."""

from collections.abc import Iterator, Sequence

from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content

from games.protocol.frames import Prompt
from games.protocol.panels import Chat, ChatLine, NewsLine
from games.protocol.requests import LONGEST_CHAT_LINE
from tui.art.sprites import centred, lines
from tui.blocks.lobby import qr_code
from tui.state import PlayerState
from tui.view import View
from tui.widgets.drawing import Drawing, set_own_class, set_title
from tui.widgets.editor import Editor
from words.message import msg

_CHAT = Prompt("chat", msg("Chat"), "text", limit=LONGEST_CHAT_LINE, blank=msg("go back"))
_LEAST_ROWS_TO_CHAT = 4


class ChatLog(Drawing[Sequence[ChatLine | NewsLine]]):
    """It wraps only the lines that are in sight, so a long night's chat is as quick as a short one's."""

    is_open = False  # They are chatting.
    _rows_back = 0
    _newest = 0  # While it is scrolled back, the id of the line that it is scrolled back from.

    def draw(self, width: int, height: int) -> Content:
        code = qr_code(self.view, width, height - 3) if self.view.tv and self.view.frame.status != "lobby" else []
        height -= len(code)
        rows: list[Content] = []
        for line in self._newest_first():
            if len(rows) >= height + self._rows_back:
                break
            rows = self._wrapped(line, width, height) + rows
        self._rows_back = max(0, min(self._rows_back, len(rows) - height))
        in_sight = ([Content()] * height + rows[: len(rows) - self._rows_back])[-height:]
        return lines([*(centred(row, width) for row in code), *in_sight])

    def _wrapped(self, line: Content, width: int, height: int) -> list[Content]:
        """Until the chat is opened, a line that is too long for it shows its start, which says who wrote it."""
        rows = line.wrap(width)
        if len(rows) <= height or self.is_open or self._rows_back or height < 1:
            return rows
        cut_short = Content(" ").join(rows[height - 1 : height + 1]).truncate(width, ellipsis=True)
        return [*rows[: height - 1], cut_short]

    def set_open(self, is_open: bool) -> None:
        self.is_open = is_open
        self._rows_back = 0
        self.set_class(is_open, "-open")

    def scroll_by(self, rows: int) -> None:
        if not self._rows_back and self.subject:
            self._newest = self.subject[-1].id
        self._rows_back = max(0, self._rows_back - rows)
        self.show(self.subject, self.view)

    def on_mouse_scroll_up(self, _: events.MouseScrollUp) -> None:
        self.scroll_by(-1)

    def on_mouse_scroll_down(self, _: events.MouseScrollDown) -> None:
        self.scroll_by(1)

    def _newest_first(self) -> Iterator[Content]:
        view = self.view
        chat = view.frame.panel(Chat)
        for text in reversed(chat.held if chat and not self._rows_back else ()):
            yield Content.assemble(view.text(msg("sent after the verdict:"), "$secret"), " ", text)
        for entry in reversed(self.subject):
            if self._rows_back and entry.id > self._newest:
                continue
            if isinstance(entry, ChatLine):
                yield Content.assemble((f"{entry.seat}: ", f"bold {view.colour(entry.seat)}"), entry.text)
            else:
                yield view.text(entry.text, "$dim")


class ChatPane(Vertical):
    def __init__(self, state: PlayerState) -> None:
        super().__init__()
        self._state = state
        self.log_view = ChatLog()
        self.editor: Editor | None = None  # An editor is costly, so it is mounted when it is first wanted.

    def compose(self) -> ComposeResult:
        yield self.log_view

    async def show(self, view: View, chatting: bool) -> None:
        state = self._state
        set_title(self, view.text(msg("Chat")))
        only_recent = view.tv or (view.small and not chatting)
        entries = state.news if only_recent else [entry for entry, _ in state.chat.values()]
        if chatting != self.log_view.is_open:
            self.log_view.set_open(chatting)
            set_own_class(self, chatting and not view.small, "-open")
            set_own_class(self, self.has_class("-open") and self.size.height < _LEAST_ROWS_TO_CHAT, "-cramped")
        self.log_view.show(entries, view)
        is_short_of_room = view.small or (view.tv and view.frame.status == "lobby")
        self.display = chatting or not is_short_of_room or (bool(entries) and not view.tv)
        if chatting and self.editor is None:
            self.editor = Editor(state, _CHAT)
            await self.mount(self.editor)
        if self.editor:
            self.editor.display = chatting

    def turn_page(self, pages: int) -> None:
        self.log_view.scroll_by(pages * max(1, self.log_view.size.height - 1))

    async def on_click(self) -> None:
        await self.run_action("screen.chat(True)")
