"""Frames as an English-speaking guest reads them."""

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from words.language import ENGLISH
from words.message import Message


def in_english(value):
    """The same value, with its words in place of each message."""
    if isinstance(value, Message):
        return ENGLISH.say(value)
    if isinstance(value, Struct):
        return replace(value, **{field: in_english(getattr(value, field)) for field in value.__struct_fields__})
    return tuple(map(in_english, value)) if isinstance(value, tuple) else value


def on_the_wire(frame):
    """As JSON, with a picture's name standing for its bytes."""
    return msgspec.json.encode(frame, enc_hook=lambda value: getattr(value, "asset", None) or ENGLISH.say(value))
