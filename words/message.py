"""A message is a template and its values. It becomes words only when a `Language` says it.

Write each template as a literal in a call to `msg` or `plural`, so that Babel can extract it.
"""

from collections.abc import Iterable
from typing import Literal, NamedTuple, NoReturn

ListStyle = Literal["standard", "or", "commas"]  # "a, b and c", "a, b or c" and "a, b, c".
CONTEXT = "\x04"  # What gettext puts between a message's context and its text.


class Listing(NamedTuple):
    items: tuple["Text", ...]
    style: ListStyle


class Message:
    """Not a dataclass or a struct, so that a JSON encoder has to ask what to do with it."""

    __slots__ = ("_hash", "plural", "template", "values")

    def __init__(self, template: str, plural: str | None, values: "dict[str, Value]") -> None:
        self.template = template
        self.plural = plural
        self.values = values
        self._hash = hash((template, *values.values()))

    def filled(self, **values: "Value") -> "Message":
        return Message(self.template, self.plural, self.values | values)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and self.template == other.template and self.values == other.values

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[object, ...]:
        """A string's hash differs from process to process, so it must be worked out again."""
        return Message, (self.template, self.plural, self.values)

    def __bool__(self) -> bool:
        return bool(self.template)

    def __repr__(self) -> str:
        return f"Message({self.template!r}, {self.values})"

    def __format__(self, spec: str) -> NoReturn:
        raise TypeError("A message has no words until a language says it.")


Text = Message | str  # A string is somebody's own words, such as a name or a card, and is never translated.
Value = Text | Listing | int  # A whole number is written as the language writes it, such as 4,000.


def msg(template: str, /, **values: Value) -> Message:
    return Message(template, None, values)


def plural(one: str, many: str, count: int, /, **values: Value) -> Message:
    """The count chooses the template, and is its value `count`."""
    return Message(one, many, {"count": count, **values})


def listing(items: Iterable[Text], style: ListStyle = "standard") -> Listing:
    return Listing(tuple(items), style)


def picture_label(label: str) -> Message:
    """The catalogues translate the labels of the built-in decks. Any other label stays as it is."""
    template = label.replace("{", "{{").replace("}", "}}")
    return Message(f"picture{CONTEXT}{template}", None, {})


def verbatim(value: Value) -> Message:
    """Where a message is wanted and there is nothing to translate."""
    return Message("{value}", None, {"value": value})


def in_lines(messages: Iterable[Message]) -> Message:
    """One under another, leaving out any that is empty."""
    return _joined(messages, "\n")


def in_a_paragraph(messages: Iterable[Message]) -> Message:
    """One after another, leaving out any that is empty."""
    return _joined(messages, " ")


def _joined(messages: Iterable[Message], gap: str) -> Message:
    lines = {f"line{number}": message for number, message in enumerate(messages) if message}
    return Message(gap.join(f"{{{name}}}" for name in lines), None, {**lines})


NOTHING = Message("", None, {})
