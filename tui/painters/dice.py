"""The painter of dice."""

from games.protocol.blocks import Dice, Die
from tui.layout import Variants
from tui.painters import card_shapes
from tui.painters.painter import PaintContext
from tui.text import BLANK, Line, Span, beside, fit, flow, line
from words.message import msg

_PIPS = {
    None: ("     ", "  ?  ", "     "),
    1: ("     ", "  ●  ", "     "),
    2: ("●    ", "     ", "    ●"),
    3: ("●    ", "  ●  ", "    ●"),
    4: ("●   ●", "     ", "●   ●"),
    5: ("●   ●", "  ●  ", "●   ●"),
    6: ("●   ●", "●   ●", "●   ●"),
}


def dice(block: Dice, context: PaintContext) -> Variants:
    """One die is drawn, beside a list of all the rolls."""
    rolls = [_roll(die, context) for die in block.dice]
    drawn = card_shapes.face_up([(Span(row, "bold"),) for row in _PIPS[_face_to_draw(block, context)]], 9, context)
    if len(rolls) <= 4:
        width = min(context.width, 46)
        listed = [BLANK, *rolls]
    else:
        width = context.card_width
        listed = flow((fit(roll, min(32, context.width - 12)) for roll in rolls), width - 12)
    return [context.centred(beside(drawn, listed, 11), width), context.flowed(rolls), []]


def _face_to_draw(block: Dice, context: PaintContext) -> int | None:
    """This player's own, or for anybody else the last that was rolled."""
    own = [die.face for die in block.dice if die.name == context.frame.you]
    rolled = [die.face for die in block.dice if die.face]
    return (own or rolled or [None])[-1]


def _roll(die: Die, context: PaintContext) -> Line:
    name, say = context.name(die.name, 10), context.say
    if not die.face and not die.result:
        return line(name, Span(" …", "dim"))
    if die.face is None:
        how = say(msg("picks"))
    elif context.narrow or not die.result:
        how = str(die.face)
    else:
        how = say(msg("rolls {face}:", face=die.face))
    remark = f", {say(die.remark)}" if die.remark else ""
    return line(name, Span(f" {how} ", "dim"), Span(say(die.result), "bold"), Span(remark, "bad"))
