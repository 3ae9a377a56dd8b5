"""The bottom pane: whose move it is, and if it is yours, the question and the place to answer it."""

from typing import ClassVar

from msgspec.structs import replace
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalGroup
from textual.content import Content
from textual.message import Message

from games.protocol.blocks import Gallery, Note
from games.protocol.frames import Control, Option, Prompt
from games.protocol.panels import NewsLine
from games.protocol.requests import Value
from tui.art.sprites import SHAPES, paragraphs
from tui.blocks.lobby import ways_to_join
from tui.keys import key
from tui.state import SMALLEST, PlayerState
from tui.view import View
from tui.widgets.choices import Choice, Choices
from tui.widgets.drawing import Words, set_own_class, set_subtitle, set_title
from tui.widgets.editor import Editor
from words.message import msg

_AROUND_A_TITLE = 6  # The columns of a border that its title can't use.
_TOO_SMALL = msg("Please make this window bigger: at least {width} by {height}.", width=SMALLEST[0], height=SMALLEST[1])
_NEXT_STEPS = ("favourite", "rematch", "lobby", "resume")  # These commands are buttons, when there is no question.


class AnswerPane(VerticalGroup, can_focus=True, inherit_bindings=False):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("1", "number(0)", msg("choose").template, key_display="1-9", tooltip=msg("choose").template),
        *(key(str(digit), f"number({digit - 1})") for digit in range(2, 10)),
        key("left,up", "step(-1)"),
        key("right,down", "step(1)"),
        key("space", "tick"),
        key("enter", "send_ticks", msg("confirm")),
        key("enter", "confirm", msg("confirm"), msg("confirm what is chosen")),
        key("enter", "press"),
    ]

    class Answered(Message):
        def __init__(self, prompt: Prompt, value: Value) -> None:
            super().__init__()
            self.prompt = prompt
            self.value = value

    def __init__(self, state: PlayerState) -> None:
        super().__init__()
        self._state = state
        self._words = Words()
        self.choices = Choices()
        self.editor: Editor | None = None  # An editor is costly, so it is mounted when it is first wanted.
        self.prompt: Prompt | None = None
        self._token: str | None = None  # Of the last prompt. A pause takes a prompt away, and brings it back.
        self.highlighted: str | None = None
        self.touched = False  # Something has been chosen since Enter was last pressed.

    def compose(self) -> ComposeResult:
        yield self._words
        yield self.choices

    @property
    def options(self) -> tuple[Option, ...]:
        return self.prompt.options + self.prompt.extras if self.prompt and not self.typing else ()

    @property
    def typing(self) -> bool:
        return self.prompt is not None and self.prompt.kind == "text"

    @property
    def picked(self) -> list[str]:
        return self._state.presenter.draft.ticked

    def ask(self, prompt: Prompt | None) -> None:
        self.prompt = prompt
        if prompt is None:
            return
        if prompt.token != self._token:
            self._token = prompt.token
            self.highlighted = prompt.default if prompt.kind == "choice" else None
            self.touched = False
        ids = [option.id for option in self.options]
        if ids and self.highlighted not in ids:  # A secret is never chosen for you: a stray Enter must not cast a vote.
            self.highlighted = None if prompt.secret else ids[0]

    async def show(self, view: View) -> None:
        prompt = self.prompt
        if prompt and self.typing:
            prompt = replace(prompt, draft=self._state.presenter.draft.text)  # It may have been begun in a reveal.
            if self.editor is None:
                self.editor = Editor(self._state, prompt, passes_keys=True)
                await self.mount(self.editor)
            self.editor.ask(prompt)
        if self.editor:
            self.editor.display = self.typing
        choices = [self._choice(at, view) for at in range(len(self.options))] if prompt else self._next_steps(view)
        gallery = view.stage.find(Gallery)
        pictures_are_the_buttons = view.small and gallery is not None and gallery.choosing
        await self.choices.show(() if pictures_are_the_buttons else choices, view)
        title = self._title(view)
        fits = not view.small and title.cell_length <= self.app.size.width - _AROUND_A_TITLE
        set_title(self, title if fits else Content())
        tip = Content() if prompt or choices else self._tip(view)
        self._words.show(paragraphs([*self._remarks(view), Content() if fits else title, tip]), view)
        set_own_class(self, prompt is not None and not prompt.auto, "-asking")

    def show_news(self, view: View) -> None:
        """An undo, a skip or a new host is said here too, because this is where they are looking."""
        news = [line.text for line in self._state.news if isinstance(line, NewsLine)]
        set_subtitle(self, view.text(news[-1]) if news else Content())

    def _title(self, view: View) -> Content:
        if self._state.window_is_too_small:
            return view.text(_TOO_SMALL)
        if self.prompt:
            whose = view.name(view.frame.you or "") + ": " if view.frame.sharing else Content()
            return Content.assemble(("▶ ", "$accent"), whose, view.text(self.prompt.text, "bold $foreground"))
        if view.stage.reading:
            return view.text(msg("Remember every word."), "bold $accent")
        return Content() if self._state.in_a_reveal else self._headline(view)

    def _headline(self, view: View) -> Content:
        frame = view.frame
        is_wanted = frame.headline and frame.waiting and frame.status != "paused" and not frame.control("rematch")
        return view.text(frame.headline, "$foreground") if is_wanted else Content()

    def _remarks(self, view: View) -> list[Content]:
        state, notice = self._state, view.frame.notice
        remarks = [Content("! ") + view.say(notice)] if notice else []
        if state.complaint and state.complaint != notice and self.screen.is_active:
            remarks.append(Content("✗ ") + view.say(state.complaint))
        if self.editor and self.typing:
            remarks.append(view.text(self.editor.count))
        return [
            *(remark.stylize("bold $bad") for remark in remarks),
            self._headline(view) if self.prompt else Content(),
        ]

    def _tip(self, view: View) -> Content:
        """During a reveal, a tip could give the result away."""
        if self._state.types_after_the_reveal:
            return view.text(msg("Space skips ahead, or start typing."), "$dim")
        if self._state.in_a_reveal:
            return Content() if view.tv else view.text(msg("Any key skips ahead."), "$dim")
        if view.tv and view.frame.status == "lobby" and not view.frame.why_no_invitation:
            return paragraphs([ways_to_join(view), view.text(view.frame.network_advice, "$dim")])
        is_coached = any(isinstance(block, Note) and block.kind == "tip" for block in view.stage.blocks)
        return Content() if view.small or is_coached or view.frame.notice else view.text(view.frame.tip, "$dim")

    def _choice(self, at: int, view: View) -> Choice:
        assert self.prompt is not None
        option, prompt = self.options[at], self.prompt
        label = view.say(option.label)
        action = f"screen.pick({at})"
        if len(self.options) == 1 and prompt.kind == "choice":
            only = view.say(msg("Enter: {option}", option=label))
            return Choice(only, "", action, "violet" if not prompt.auto else None)
        if prompt.kind == "choices":
            label = f"{'✓' if option.id in self.picked else '○'} {label}"
        elif prompt.secret and option.colour in SHAPES:
            label = f"{label} {SHAPES[option.colour]}"
        chosen = option.id == self.highlighted and not (view.hidden and prompt.secret)
        numbered = f"{at + 1 if at < 9 else '·'} {label}"
        return Choice(numbered, view.say(option.hint), action, option.colour, chosen, prompt.secret)

    def _next_steps(self, view: View) -> list[Choice]:
        def button(control: Control) -> Choice:
            label = f"{control.shortcut} {view.say(control.label)}"
            return Choice(label, "", f"screen.shortcut({control.shortcut!r})", "violet")

        return [
            button(each) for each in self._state.presenter.controls if each.is_a_move or each.command in _NEXT_STEPS
        ]

    def watch_has_focus(self, _has_focus: bool) -> None:
        """None of its styles depends on the focus, so its children need no restyling."""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if self.prompt is None or self.typing:
            return False
        if action in ("tick", "send_ticks"):
            return self.prompt.kind == "choices"
        return action == "press" or len(self.options) > 1

    def on_key(self, event: events.Key) -> None:
        self._state.changed |= self.has_focus

    async def on_click(self) -> None:
        await self.run_action("screen.chat(False)")

    def action_number(self, at: int) -> None:
        if at >= len(self.options):
            self._state.complain(msg("There is no {key} to choose here.", key=at + 1))
            return
        self.highlighted = self.options[at].id
        self.touched = True
        if self.prompt and self.prompt.kind == "choices":
            self.action_tick()

    def action_step(self, by: int) -> None:
        ids = [option.id for option in self.options]
        self.highlighted = ids[(ids.index(self.highlighted) + by) % len(ids) if self.highlighted else 0]
        self.touched = True

    def action_tick(self) -> None:
        ticked = [each for each in self.picked if each != self.highlighted]
        if self.highlighted and self.highlighted not in self.picked:
            ticked.append(self.highlighted)
        self._state.presenter.change_draft(self._token or "", ticked)

    def click_option(self, at: int) -> None:
        """A secret takes a second click, as it takes Enter."""
        if self.prompt is None or at >= len(self.options):
            return
        again = self.highlighted == self.options[at].id
        self._state.changed = True
        self.action_number(at)
        if self.prompt.kind == "choice" and (again or not self.prompt.secret):
            self.action_confirm()

    def action_confirm(self) -> None:
        assert self.prompt is not None
        self.touched = False
        if self.highlighted is None:
            self._state.complain(msg("Choose first: press its number, then Enter."))
            return
        on_a_way_out = not self.picked and any(each.id == self.highlighted for each in self.prompt.extras)
        value = self.highlighted if self.prompt.kind == "choice" or on_a_way_out else [*self.picked]
        self.post_message(self.Answered(self.prompt, value))

    def action_send_ticks(self) -> None:
        """Its hint is always shown, since a mouse has nothing else to confirm with."""
        self.action_confirm()

    def action_press(self) -> None:
        """Enter on a lone button, which needs no key hint."""
        self.action_confirm()
