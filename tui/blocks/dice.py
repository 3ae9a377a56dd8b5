"""Each player's die."""

from textual.content import Content

from games.protocol.blocks import Dice, Die
from tui.art import sprites
from tui.art.sprites import Sprite, centred, in_a_flow, lines, side_by_side
from tui.widgets.drawing import Drawing
from words.message import msg

# For a die and its words. It can do without the two half rows that round it.
_LEAST_COLUMNS = 13
_ROWS_OF_A_BAND = 7


class DiceRow(Drawing[Dice]):
    """As much as fits: every die, or one die above a list of the rolls, or only the list."""

    def draw(self, width: int, height: int) -> Content:
        dice = self.subject.dice
        each = min(20, max(_LEAST_COLUMNS, width // min(4, max(1, len(dice)))))
        bands = -(-len(dice) // max(1, width // each))
        if bands * _ROWS_OF_A_BAND <= height + 2 * bands:
            rounded = bands * _ROWS_OF_A_BAND <= height
            return side_by_side((self._drawn(die, each, rounded) for die in dice), width, gap=0)
        rolls = in_a_flow(map(self._in_words, dice), width)
        with_a_die = lines([*sprites.die(self._own_or_last_face(), self.view), rolls])
        return with_a_die if len(with_a_die.split()) <= height else rolls

    def _face(self, die: Die) -> int | None:
        return self.view.tumbling.get(die.name, die.face)

    def _own_or_last_face(self) -> int | None:
        own = [self._face(die) for die in self.subject.dice if die.name == self.view.frame.you]
        rolled = [self._face(die) for die in self.subject.dice if die.face]
        return (own or rolled or [None])[-1]

    def _result(self, die: Die) -> Content:
        view = self.view
        if die.name in view.tumbling:
            return view.text(msg("rolling…"), "$dim")
        remark = f", {view.say(die.remark)}" if die.remark else ""
        return Content.assemble(view.text(die.result, "bold"), (remark, "$bad"))

    def _drawn(self, die: Die, width: int, rounded: bool) -> Sprite:
        cube = sprites.die(self._face(die), self.view)
        rows = [*(cube if rounded else cube[1:-1]), self.view.name(die.name, width - 1), self._result(die)]
        return [centred(row, width) for row in rows]

    def _in_words(self, die: Die) -> Content:
        name = self.view.name(die.name, 14)
        face = self._face(die)
        if not face and not die.result:
            return Content.assemble(name, (" …", "$dim"))
        how = self.view.say(msg("picks")) if face is None else f"[{face}]"
        return Content.assemble(name, (f" {how} ", "$dim"), self._result(die))
