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
from tui.widgets.drawing import Drawing, set_title
from tui.widgets.editor import Editor
from words.message import msg

_CHAT = Prompt("chat", msg("Chat"), "text", limit=LONGEST_CHAT_LINE, blank=msg("go back"))


class ChatLog(Drawing[Sequence[ChatLine | NewsLine]]):
    """It wraps only the lines that are in sight, so a long night's chat is as quick as a short one's."""

    _last_shown: int | None = None  # A line's id, while it is scrolled back.
    lines_in_sight = 0

    def draw(self, width: int, height: int) -> Content:
        code = qr_code(self.view, width, height - 3) if self.view.tv and self.view.frame.status != "lobby" else []
        height -= len(code)
        rows: list[Content] = []
        self.lines_in_sight = 0
        for line in self._newest_first():
            if len(rows) >= height:
                break
            # A line that is too long for the pane shows its start, which says who wrote it.
            rows = (line.wrap(width)[:height] if height > 1 else [line.truncate(width, ellipsis=True)]) + rows
            self.lines_in_sight += len(rows) <= height
        blank = [Content()] * (height - len(rows))
        return lines([*(centred(row, width) for row in code), *blank, *rows[-height:]])

    def scroll_by(self, count: int) -> None:
        ids = [entry.id for entry in self.subject]
        at = ids.index(self._last_shown) if self._last_shown in ids else len(ids) - 1
        earliest = min(at, max(0, self.lines_in_sight - 1))
        at = max(earliest, at + count)
        self._last_shown = ids[at] if 0 <= at < len(ids) - 1 else None
        self.show(self.subject, self.view)

    def on_mouse_scroll_up(self, _: events.MouseScrollUp) -> None:
        self.scroll_by(-1)

    def on_mouse_scroll_down(self, _: events.MouseScrollDown) -> None:
        self.scroll_by(1)

    def _newest_first(self) -> Iterator[Content]:
        view = self.view
        chat = view.frame.panel(Chat)
        for text in reversed(chat.held if chat and self._last_shown is None else ()):
            yield Content.assemble(view.text(msg("held until the verdict:"), "$secret"), " ", text)
        for entry in reversed(self.subject):
            if self._last_shown is not None and entry.id > self._last_shown:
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
        self.log_view.show(entries, view)
        self.log_view.set_class(chatting, "-open")
        is_short_of_room = view.small or (view.tv and view.frame.status == "lobby")
        self.display = chatting or not is_short_of_room or (bool(entries) and not view.tv)
        if chatting and self.editor is None:
            self.editor = Editor(state, _CHAT)
            await self.mount(self.editor)
        if self.editor:
            self.editor.display = chatting

    def turn_page(self, pages: int) -> None:
        self.log_view.scroll_by(pages * max(1, self.log_view.lines_in_sight))

    async def on_click(self) -> None:
        await self.run_action("screen.chat(True)")
