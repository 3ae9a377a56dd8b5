"""Where a player types: Textual's text area, with a shell's keys and the game's rules for Enter."""

from typing import ClassVar

import regex
from emoji import is_emoji
from textual import events
from textual.binding import BindingType
from textual.content import Content
from textual.geometry import Region
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.widgets import TextArea
from textual.widgets.text_area import Selection

from games.protocol.frames import Prompt
from tui.keys import key
from tui.state import PlayerState
from words.message import NOTHING, Text, msg
from words.text import printable

MOST_CHARACTERS = 10_000
_GRAPHEME = regex.compile(r"\X")  # What a reader sees as one character.
_LONGEST_EMOJI = 32
_PASSED_ON_WHILE_EMPTY = ("question_mark", "space")  # To the screen's bindings.


class Editor(TextArea, inherit_bindings=False):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("enter", "send", msg("send")),
        key("enter", "new_line", msg("twice to send")),
        key("up", "cursor_up"),
        key("down", "cursor_down"),
        key("left,ctrl+b", "cursor_left"),
        key("right,ctrl+f", "cursor_right"),
        key("ctrl+left,alt+left", "cursor_word_left"),
        key("ctrl+right,alt+right", "cursor_word_right"),
        key("home,ctrl+a", "cursor_line_start"),
        key("end,ctrl+e", "cursor_line_end"),
        key("backspace", "delete_left"),
        key("delete,ctrl+d", "delete_right"),
        key("ctrl+w,alt+backspace", "delete_word_left"),
        key("alt+d", "delete_word_right"),
        key("ctrl+u", "delete_to_start_of_line"),
        key("ctrl+k", "delete_to_end_of_line"),
        key("ctrl+z", "undo", explained=msg("undo, while typing; a shell's other editing keys work too")),
        key("ctrl+y", "redo"),
    ]

    class Submitted(Message):
        def __init__(self, editor: "Editor", text: str) -> None:
            super().__init__()
            self.editor, self.text = editor, text

    class ListPasted(Message):
        def __init__(self, text: str) -> None:
            super().__init__()
            self.text = text

    _has_its_colours = False
    takes_lists = False  # If so, several pasted lines are passed on, and not joined into one.

    def __init__(self, state: PlayerState, prompt: Prompt, passes_keys: bool = False) -> None:
        super().__init__(prompt.draft, highlight_cursor_line=False)
        self.cursor_blink = self.match_cursor_bracket = False
        self.disable_messages(TextArea.SelectionChanged)
        self._state = state
        self._passes_keys = passes_keys
        self._last_count: Text = NOTHING
        self._confirming_blank = False
        self._just_started_a_line = False
        self.touched = False  # Something has been typed since Enter was last pressed.
        self.prompt = prompt
        self.ask(prompt)

    def on_mount(self) -> None:
        self.move_cursor(self.document.end)

    def ask(self, prompt: Prompt) -> None:
        """What was typed outlasts anything but a new question."""
        is_new = prompt.token != self.prompt.token
        self.prompt = prompt
        if is_new:
            self.text = prompt.draft
            self.touched = self._just_started_a_line = False
            self.move_cursor(self.document.end)
        self.set_class(prompt.long, "-long")
        if prompt.default:
            hint = msg("or just Enter for {text}", text=prompt.default)
        else:
            hint = msg("or leave it empty to {action}", action=prompt.blank) if prompt.blank else NOTHING
        self.placeholder = Content(f" {self._state.say(hint)}")

    @property
    def count(self) -> Text:
        """How much of the limit is used, once it is near."""
        limit = self.prompt.limit
        is_near = limit and len(self.text) > limit * 0.9
        return msg("{used} of {limit}", used=len(self.text), limit=limit or 0) if is_near else NOTHING

    def watch_has_focus(self, _has_focus: bool) -> None:
        """None of its styles depends on the focus, and restyling a text area is slow."""

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._has_its_colours = False

    def render_lines(self, crop: Region) -> list[Strip]:
        """A stock text area works its colours out again for every key, which is a fifth of the wait for an echo."""
        if self._has_its_colours:
            return ScrollView.render_lines(self, crop)
        self._has_its_colours = True
        return super().render_lines(crop)

    def check_consume_key(self, key: str, character: str | None = None) -> bool:
        return not self._passes_on(key) and super().check_consume_key(key, character)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.prompt.long == (action == "new_line") if action in ("send", "new_line") else True

    def on_key(self, event: events.Key) -> None:
        self._confirming_blank &= event.key == "enter"
        self._just_started_a_line &= event.key == "enter"
        self.touched |= event.key != "enter"
        character = printable(event.character) if event.character and event.character > "\x7f" else ""
        if event.key == "enter" or self._passes_on(event.key) or len(self.text) >= MOST_CHARACTERS:
            event.prevent_default()  # It goes on to the bindings.
        elif character and not event.is_printable:  # A joiner, or a space of another kind.
            event.prevent_default()
            self.insert(character)

    def on_paste(self, event: events.Paste) -> None:
        event.prevent_default()
        event.stop()
        self._just_started_a_line = False
        if self.prompt.from_memory:
            self._state.complain(msg("No pasting: this one has to come from memory."))
        elif self.takes_lists and len(event.text.strip().splitlines()) > 1:
            self.post_message(self.ListPasted(event.text))
        elif len(self.text) + len(event.text) > MOST_CHARACTERS:
            too_much = msg("That is too much to paste: the most that fits here is {most} characters.")
            self._state.complain(too_much.filled(most=MOST_CHARACTERS))
        else:
            self.insert(fitted_to(self.prompt, event.text))
            self.touched = True

    def on_text_area_changed(self, event: TextArea.Changed) -> None:
        event.stop()
        text, prompt = self.text, self.prompt
        if self._passes_keys and self.touched:
            self._state.presenter.change_draft(prompt.token, text)
        # The key hints and the count of characters are all that depend on it.
        hints_may_change = self._passes_keys and len(text) < 2
        last_count, self._last_count = self._last_count, self.count
        self._state.changed |= hints_may_change or self._last_count != last_count

    def action_delete_left(self) -> None:
        """An emoji goes whole. Any other character goes a mark at a time, as Thai and Arabic writers expect."""
        row, column = self.cursor_location
        before = self.document[row][:column][-_LONGEST_EMOJI:]
        last = _GRAPHEME.findall(before)[-1] if before else ""
        # The library doesn't list every form that keyboards send, so an emoji as the first part is enough.
        if self.selection.is_empty and (is_emoji(last) or is_emoji(last[:1])):
            self.delete((row, column - len(last)), (row, column))
        else:
            super().action_delete_left()

    def action_undo(self) -> None:
        if self.history.undo_stack:
            self._get_the_cursor_out_of_the_way()
        super().action_undo()
        self.history.checkpoint()  # Or the next deletion joins the typing before it, and undoing one undoes both.

    def action_redo(self) -> None:
        if self.history.redo_stack:
            self._get_the_cursor_out_of_the_way()
        super().action_redo()

    def _get_the_cursor_out_of_the_way(self) -> None:
        """If the scroll bar goes, Textual looks for the cursor before it has put it back, and its line may be gone."""
        self.selection = Selection()

    def on_mouse_down(self) -> None:
        self._just_started_a_line = False

    def action_new_line(self) -> None:
        """Enter twice sends it, wherever the cursor is. The line that the first one started is taken back."""
        if self._just_started_a_line:
            self._just_started_a_line = False
            self.action_delete_left()
            self.action_send()
        elif self.text.strip():
            self.insert("\n")
            self._just_started_a_line = True
        else:
            self.action_send()

    def action_send(self) -> None:
        text, prompt = self.text.strip(), self.prompt
        self.touched &= prompt.long
        if not text and (prompt.from_memory or prompt.long) and not self._confirming_blank:
            self._confirming_blank = True
            self._state.complain(msg("Nothing typed yet. Press Enter again to {action}.", action=prompt.blank or ""))
        else:
            self._confirming_blank = False
            self.post_message(self.Submitted(self, text))

    def _passes_on(self, key: str) -> bool:
        return self._passes_keys and key in _PASSED_ON_WHILE_EMPTY and not self.text


def fitted_to(prompt: Prompt, pasted: str) -> str:
    """With no control codes, and on one line unless the answer may have several."""
    text = printable(pasted)
    return text if prompt.long else text.replace("\n", " ")
