"""Bindings whose words can be translated."""

from textual.binding import Binding

from words.message import NOTHING, Message, Text, msg

_NAMES: dict[str, Text] = {
    "escape": msg("esc"),
    "tab": msg("tab"),
    "enter": msg("enter"),
    "space": msg("space"),
    "pageup": msg("page up"),
    "pagedown": msg("page down"),
    "question_mark": "?",
    "right_parenthesis": ")",
    "left_parenthesis": "(",
    "exclamation_mark": "!",
    "asterisk": "*",
    "left": "←",
    "right": "→",
}


def key(
    keys: str, action: str, hint: Message = NOTHING, explained: Message = NOTHING, priority: bool = False
) -> Binding:
    """`hint` is for the bottom row, and `explained` for the help. A binding can hold only their templates."""
    return Binding(keys, action, hint.template, bool(hint), tooltip=explained.template, priority=priority)


def worded(template: str) -> Message:
    return Message(template, None, {})


def name_of(key: str) -> Text:
    return _NAMES.get(key) or (f"^{key[-1].upper()}" if key.startswith("ctrl+") else key)
