"""The title bar and the key hints."""

from dataclasses import replace
from math import ceil

from textual.binding import Binding
from textual.content import Content

from games.protocol.reactions import Reaction
from tui.keys import name_of, worded
from tui.state import PlayerState
from tui.styles.themes import CHOSEN
from tui.widgets.drawing import Drawing, clickable
from words.message import msg

_URGENT_SECONDS = 5
_REACTION_STYLES = {
    "laugh": "bold $ink on $gold",
    "boo": "bold $chalk on $red",
    "gasp": "bold $chalk on $blue",
    "clap": "bold $chalk on $green",
}
# Hints in order of need, for when there is no room for all.
_KEPT_FIRST = (
    "new_line",
    "send_ticks",
    "shortcut('g')",
    "shortcut('t')",
    "menu",
    "shortcut('y')",
    "shortcut('n')",
    "page",
    "zoom",
    "language",
    "choices",
)


class TitleBar(Drawing[PlayerState]):
    elsewhere = False  # The player is not looking at the question.

    def facts(self) -> object:
        """It is asked at every key."""
        return ceil(self.subject.presenter.seconds_left or 0), self.elsewhere, self.view, self.subject.reactions

    def draw(self, width: int, height: int) -> Content:
        view, frame = self.view, self.view.frame
        alert = f" {view.say(msg('your move'))} " if frame.my_move and self.elsewhere else ""
        code = f" {frame.table} " if frame.table and not frame.code_is_hidden else ""
        right = Content.assemble((alert, CHOSEN), (code, "bold $accent"), self._clock())
        name = view.say(frame.title).upper() if frame.table else "MISREMEMBER"
        stage = view.text(frame.stage, "$dim").pad_left(1)
        left = Content.assemble((f" {name} ", "bold $chalk on $violet"), stage)
        room = max(0, width - right.cell_length)
        reactions = Content().join(map(self._reaction, self.subject.reactions))
        choices = (left + reactions, stage + reactions, reactions or stage)
        shown = next((choice for choice in choices if choice.cell_length <= room), choices[-1])
        return shown.truncate(room, ellipsis=True, pad=True) + right

    def _reaction(self, reaction: Reaction) -> Content:
        return Content(" ") + self.view.text(reaction.sentence).pad(1, 1).stylize(_REACTION_STYLES[reaction.value])

    def _clock(self) -> Content:
        presenter = self.subject.presenter
        left = presenter.seconds_left
        if left is None or self.view.stage.reading:
            return Content()
        minutes, seconds = divmod(ceil(left), 60)
        cells = 4 if self.view.small else 8
        full = min(cells, ceil(cells * left / presenter.seconds_allowed))
        is_urgent = left <= _URGENT_SECONDS and self.view.frame.my_move
        gauge = Content.assemble(" ", ("▰" * full, "$bad" if is_urgent else "$secret"), ("▱" * (cells - full), "$edge"))
        return gauge + Content.styled(f" {minutes}:{seconds:02} ", "bold $chalk on $red" if is_urgent else "bold")


class KeyHints(Drawing[PlayerState]):
    """Made from the bindings that work now. Textual's `Footer` would mount a widget for each, at every move."""

    def facts(self) -> object:
        if not self.is_attached:
            return None
        frame = self.view.frame
        return self._worth_a_hint(), self._options(), self.view.language, frame.status, frame.link, frame.locked

    def draw(self, width: int, height: int) -> Content:
        frame = self.view.frame
        if self.view.tv:
            is_wanted = frame.status != "lobby" and not frame.why_no_invitation
            way_in = frame.link or frame.invite or "" if is_wanted else ""
            return Content.styled(way_in, "$dim").right(width - 1)
        hints = {binding.action: self._hint(binding) for binding in self._worth_a_hint()}
        kept = set()
        room = width + 1  # The last one's space is not needed.
        for action in sorted(hints, key=_rank):
            if hints[action].cell_length <= room:
                kept.add(action)
                room -= hints[action].cell_length
        return Content().join(hint for action, hint in hints.items() if action in kept).truncate(width)

    def _worth_a_hint(self) -> list[Binding]:
        by_action: dict[str, Binding] = {}
        for active in self.screen.active_bindings.values():
            binding = active.binding
            if binding.action.startswith("shortcut") and (control := self.subject.shortcut(binding.key)):
                binding = replace(binding, description=control.hint.template, show=True)
            is_typed_instead = self.subject.types_after_the_reveal and len(self.view.say(name_of(binding.key))) == 1
            if binding.show and not is_typed_instead:
                by_action.setdefault(binding.action, binding)
        return list(by_action.values())

    def _options(self) -> int:
        return len(getattr(self.screen.focused, "options", ()))

    def _hint(self, binding: Binding) -> Content:
        name = self.view.say(binding.key_display or name_of(binding.key))
        name = name.replace("-9", f"-{min(9, self._options())}")
        label = self.view.say(worded(binding.description))
        hint = Content.assemble((f" {name}", "bold $secret"), (f" {label} ", "$dim"))
        return clickable(hint, f"app.simulate_key({binding.key!r})")


def _rank(action: str) -> int:
    return next((at for at, start in enumerate(_KEPT_FIRST) if action.startswith(start)), len(_KEPT_FIRST))
