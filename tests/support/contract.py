"""What every game's blocks must keep to. Each fault is told by the names of its game, its panel and its block."""

import types
from functools import cache
from typing import Literal, Union, get_args, get_origin, get_type_hints

from msgspec import Struct

from games.engine import staging
from games.protocol.blocks import Block, Dice, Moves, Track
from games.protocol.frames import SHORTCUT_KEYS
from games.protocol.panels import Chat
from games.protocol.stage import PanelBlocks, Stage
from server.frontends.sentences import sentences_of
from tui.adapter.abilities import guessed
from tui.blocks.kinds import widgets_for
from tui.view import View as TerminalView
from tui.widgets.drawing import Drawing
from tui.widgets.pictures import Pictures
from web.page import View
from web.templating import macros
from words.language import ENGLISH
from words.message import Message

_TERMINAL = guessed({"TERM": "xterm-256color"})


def faults_in(frame):
    found = []
    for panel in frame.panels:
        for block in () if isinstance(panel, Chat) else staging.look(panel, frame):
            try:
                _check(block, frame)
            except Exception as error:
                found.append(f"{frame.game}: the panel {panel.type} gives a bad {type(block).__name__}: {error}")
    keys = [control.shortcut for control in frame.controls if control.shortcut]
    return found + [f"{frame.game}: no command may have the shortcut {key}" for key in keys if key not in SHORTCUT_KEYS]


def _check(block, frame):
    if type(block) not in Block.__subclasses__() or type(block).__module__ != Block.__module__:
        raise TypeError("that is no kind of block")
    _check_fields(block)
    staging.check(block, frame)
    names = {seat.name for seat in frame.seats}
    if isinstance(block, Track) and not names.issuperset(name for pawn in block.pawns for name in pawn):
        raise ValueError("a pawn is nobody's")
    if isinstance(block, Dice) and any(die.face not in (None, 1, 2, 3, 4, 5, 6) for die in block.dice):
        raise ValueError("a die has six faces")
    if isinstance(block, Moves):
        last = {name: change.after for change in block.changes for name in change.names}
        if any(last.get(seat.name, seat.score) != seat.score for seat in frame.seats):
            raise ValueError("it does not end on the players' scores")
    _draw_everywhere(block, frame)


def _draw_everywhere(block, frame):
    stage = Stage([PanelBlocks("", (block,))])
    macros(ENGLISH)[type(block).__name__](block, View(frame, stage))
    for time in {0, stage.length}:
        list(map(ENGLISH.say, sentences_of(block, frame, stage, time)))
        for window, size in (("small", (40, 8)), ("large", (100, 30))):
            view = TerminalView(frame, stage, time, ENGLISH, lambda asset: None, window, _TERMINAL)
            for widget in map(_one_of, widgets_for(block, view)):
                if isinstance(widget, Pictures):
                    widget.pictures(block, view)
                elif isinstance(widget, Drawing):
                    widget.subject, widget.view = block, view
                    widget.draw(*size)


@cache
def _one_of(kind):
    return kind()


def _check_fields(struct):
    for name, kind in _hints(type(struct)).items():
        value = getattr(struct, name)
        if not _is_a(value.filled(name="") if name == "handed_in" else value, kind):
            raise TypeError(f"its {name} can't be {getattr(struct, name)!r}")


@cache
def _hints(struct_type):
    hints = get_type_hints(struct_type)
    return {name: hints[name] for name in struct_type.__struct_fields__}


def _is_a(value, kind):
    origin, inner = get_origin(kind), get_args(kind)
    if origin in (Union, types.UnionType):
        return any(_is_a(value, each) for each in inner)
    if origin is Literal:
        return value in inner
    if origin is tuple:
        return isinstance(value, tuple) and all(_is_a(each, inner[0]) for each in value)
    if isinstance(value, Message):
        value.template.format_map(dict.fromkeys(value.values, ""))
    if isinstance(value, Struct) and isinstance(value, kind):
        _check_fields(value)
    return isinstance(value, int | float if kind is float else kind)
