"""The main screen's widgets, and how its rows are shared among them."""

from dataclasses import replace

from textual.app import ComposeResult

from games.protocol.blocks import Gallery, Speech
from games.protocol.frames import Prompt
from games.protocol.requests import LONGEST_CHAT_LINE
from tui.adapter.abilities import Abilities
from tui.adapter.widgets import restyle
from tui.layout import arrange
from tui.painters.painter import PaintContext
from tui.painters.stage import paint
from tui.screens.base import GameScreen
from tui.state import PlayerState
from tui.text import BLANK, Line, Span, centre_each, centred, wrap
from tui.widgets.bars import KeyHints, TitleBar
from tui.widgets.buttons import Buttons
from tui.widgets.chat import ChatPane
from tui.widgets.editor import Editor
from tui.widgets.rows import Rows
from words.message import Text, msg

SMALLEST = (40, 16)
CHAT_ALONGSIDE_FROM, CHAT_WIDTH = 120, 34
WIDEST = 116
CHAT = Prompt("chat", msg("Chat. Tab goes back to the game."), "text", limit=LONGEST_CHAT_LINE, blank=msg("go back"))
_TOO_SMALL = msg("Please make this window bigger: at least {width} by {height}.", width=SMALLEST[0], height=SMALLEST[1])


class TableView(GameScreen, inherit_bindings=False):
    def __init__(self, state: PlayerState) -> None:
        super().__init__(state)
        self.bar, self.hints, self.chat_log = TitleBar(), KeyHints(), ChatPane()
        self.stage, self.question, self.buttons = Rows(), Rows(), Buttons(state)
        # An editor costs as much as all the rest, so each is mounted when it is first wanted.
        self.editor: Editor | None = None
        self.chat_editor: Editor | None = None
        self.chatting = False
        self.pointed: str | None = None  # The key of the lobby's setting that the host's arrows are on.
        self._painted: tuple[PaintContext, int] | None = None

    def compose(self) -> ComposeResult:
        yield from (self.bar, self.stage, self.question, self.buttons, self.chat_log, self.hints)

    async def show(self, look: Abilities) -> None:
        state = self.state
        columns, rows = self.app.size
        too_small = columns < SMALLEST[0] or rows < SMALLEST[1]
        if state.frame.table is None:
            self.chatting = False
        wide = columns >= CHAT_ALONGSIDE_FROM and state.frame.table is not None
        self.set_class(wide, "-wide")
        across = columns - (CHAT_WIDTH if wide else 0)
        width = min(WIDEST, across - 2) if across >= 60 else across
        height = rows - 2
        context = self.context(look, width, height)
        hides_prompt = too_small or state.in_a_reveal or (self.chatting and height < 28)
        prompt = None if hides_prompt else state.prompt
        taken = await self._show_prompt(prompt, context) + await self._show_chat_editor(context, too_small)
        self._place_editors(across, context)
        question = centred(self.say(_TOO_SMALL), width) if too_small else self._question(prompt, width)
        self.question.update([BLANK, *question] if height >= 26 and question else question, width, look.dark)
        room = height - taken - self.question.height
        if too_small:
            self._show_stage(context, 0)
            self._show_chat(context, width, 0)
        elif wide:
            self._show_stage(context, room)
            self._show_chat(context, CHAT_WIDTH - 3, height - 1)
        else:
            wanted_for_chat = min(room // 2, 8) if self.chatting else min(1, len(state.news), room - 8)
            for_chat = max(0, wanted_for_chat)
            self._show_stage(context, room - for_chat)
            self._show_chat(context, width, max(for_chat, room - self.stage.height))
        answering = self.editor if prompt and prompt.kind == "text" else self.buttons
        self.set_focus(self.chat_editor if self.chatting else answering, scroll_visible=False)
        self.show_clock(look)
        self.hints.show(state, columns, look.dark)

    def show_clock(self, look: Abilities) -> None:
        self.bar.show(self.state, not self.is_active or self.chatting, self.app.size.width, look.dark)

    @property
    def overflows(self) -> bool:
        return self._painted is not None and self.stage.height > self._painted[1]

    async def _show_prompt(self, prompt: Prompt | None, context: PaintContext) -> int:
        """Gives the rows that it takes."""
        typing = prompt is not None and prompt.kind == "text"
        width, height = context.width, context.height
        if prompt and typing and self.editor is None:
            self.editor = Editor(self.state, prompt, passes_keys=True)
            await self.mount(self.editor, after=self.buttons)
        self.buttons.ask(None if typing else prompt)
        if not self.buttons.asking:
            self.buttons.update([], width, context.look.dark)
        if self.editor:
            restyle(self.editor, display="block" if typing else "none")
        if prompt is None:
            return 0
        if self.editor and typing:
            bordered = height >= 20
            rows = _editor_rows(prompt, height, bordered)
            self.editor.ask(prompt)
            self.editor.show(width, rows, bordered)
            return rows
        status = context.frame.status
        if status == "home":
            most = height - 7
        else:
            # The lobby's settings need the rows more than its one button does.
            is_short = height < (28 if status == "lobby" else 20)
            most = 2 if is_short else max(5, height // 4)
            width = max(context.card_width, min(width, 78))
        gallery = context.stage.find(Gallery)
        self.buttons.show(context.look, width, most, drawn_elsewhere=gallery is not None and gallery.choosing)
        return min(most, self.buttons.height)

    async def _show_chat_editor(self, context: PaintContext, too_small: bool) -> int:
        if self.chatting and self.chat_editor is None:
            self.chat_editor = Editor(self.state, CHAT)
            await self.mount(self.chat_editor, after=self.chat_log)
        if self.chat_editor is None:
            return 0
        restyle(self.chat_editor, display="block" if self.chatting and not too_small else "none")
        self.chat_editor.show(context.width, 3, bordered=True, title=CHAT.text)
        return 3 if self.chat_editor.display else 0

    def _place_editors(self, across: int, context: PaintContext) -> None:
        for editor in filter(None, (self.editor, self.chat_editor)):
            wanted = min(context.card_width, 44) if (editor.prompt.limit or 0) < 50 else context.card_width
            restyle(editor, width=wanted, offset=((across - wanted) // 2, 0))

    def _question(self, prompt: Prompt | None, width: int) -> list[Line]:
        state, frame = self.state, self.state.frame

        def marked(mark: str, ink: str, text: Text, text_ink: str = "") -> list[Line]:
            return centre_each(wrap((Span(f"{mark} ", ink), Span(self.say(text), text_ink)), width), width)

        rows = marked("!", "bad", frame.notice, "bad") if frame.notice else []
        if state.complaint and state.complaint != frame.notice and self.is_active:
            rows += marked("✗", "bad", state.complaint, "bad")
        if state.stage.reading:
            return rows + centred(self.say(msg("Remember every word.")), width, "dim")
        if state.in_a_reveal:
            return [*rows, *centred("" if state.tv else self.say(msg("Any key skips ahead.")), width, "dim"), BLANK]
        if frame.control("rematch"):
            next_game = msg("Press r to play again, or g to change game.")
            rows += [] if prompt else marked("▶", "accent", next_game, "bold")
        elif frame.status == "paused":
            rows += marked("▶", "accent", msg("Press p to carry on."), "bold") if frame.control("resume") else []
        elif frame.headline and frame.waiting:
            rows += marked("…", "accent", frame.headline)
        return rows + (marked("▶", "accent", prompt.text, "bold") if prompt else [])

    def _show_stage(self, context: PaintContext, room: int) -> None:
        picking = self.buttons.asking and self.buttons.prompt.kind == "choices"
        pointing = self.buttons.highlighted if picking else self.pointed
        picked = tuple(self.buttons.picked) if picking else ()
        painted = replace(context, picked=picked, pointing=pointing), room
        if painted == self._painted:
            return
        last = self._painted[0] if self._painted else None
        self._painted = painted
        margin = [BLANK] * max(1 if context.height >= 20 else 0, (context.height - 34) // 5)
        rows = [*margin, *arrange(paint(painted[0]), room - len(margin))] if room > 0 else []
        if context.frame.status == "home":
            rows = [*[BLANK] * ((room - len(rows)) // 3), *rows]
        if room > len(rows) + 1 and context.height < 26:
            rows.append(BLANK)
        self.stage.update(rows, context.width, context.look.dark, max(0, room))
        if len(rows) > room and (last is None or _to_read(last) != _to_read(context)):
            story = context.stage.find(Speech)
            if story and story.replies:  # Voters need to read the speaker's answers, which are at the end.
                self.stage.scroll_end(animate=False)
            else:
                self.stage.scroll_home(animate=False)

    def _show_chat(self, context: PaintContext, width: int, height: int) -> None:
        wide = self.has_class("-wide")
        restyle(self.chat_log, max_height=height if wide else None)
        if self.chatting or (wide and not self.state.tv):
            edge = (Span("│ ", "edge"),) if wide else BLANK
            self.chat_log.show_all([entry for entry, _ in self.state.chat.values()], context, width, height, edge)
        else:
            self.chat_log.show_news(self.state.news, context, width, height)


def _editor_rows(prompt: Prompt, height: int, bordered: bool) -> int:
    if prompt.long:
        text_rows = min(8, height // 4)
    elif (prompt.limit or 0) < 50:
        text_rows = 1
    else:
        text_rows = 2
    if not bordered:
        return text_rows
    if height < 26 and text_rows > 1:  # On a short screen, the text gives up a row to make room for the border.
        text_rows -= 1
    return text_rows + 2


def _to_read(context: PaintContext) -> object:
    """When this changes, there is something new to read."""
    return context.frame.token, context.stage.find(Speech)
