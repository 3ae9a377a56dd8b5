"""The main screen's keys."""

from typing import TYPE_CHECKING, ClassVar, cast

from textual import events
from textual.binding import BindingType

from games.memoria.panels import Pictures
from games.protocol.frames import SENT_AS_TYPED, Control
from games.protocol.requests import Answer, Say
from tui import menus, panels
from tui.keys import key
from tui.screens.pages import Help, Zoom
from tui.screens.table_view import TableView
from tui.state import GUARD
from tui.widgets.buttons import Buttons
from tui.widgets.editor import Editor
from words.message import msg

if TYPE_CHECKING:
    from tui.app import PlayerApp


class TableScreen(TableView, inherit_bindings=False):
    # While an editor has the focus, letters are letters. So whatever is needed then has a second key.
    BINDINGS: ClassVar[list[BindingType]] = [
        key("y", "give_back", msg("give it back")),
        key("n", "use('keep_seat')", msg("it's not them")),
        key("s", "settings", msg("settings")),
        key("w", "use('hold')", msg("wait"), msg("hold a verdict that would move on by itself")),
        key("b", "use('back')", msg("go back")),
        key("k", "use('keep_story')", msg("keep my story")),
        key("o", "use('object')", msg("object")),
        key("y", "use('uphold')", msg("agree")),
        key("n", "use('reject')", msg("disagree")),
        key("f", "use('forgive')", msg("forgive")),
        key("t", "use('teams')", msg("play in teams")),
        key("p", "use('resume')", msg("resume")),
        key("j", "use('sit')", msg("take a seat")),
        key("r", "use('rematch')", msg("play again")),
        key("g", "use('lobby')", msg("change game")),
        key("a", "album", msg("album")),
        key("b", "use('bot')", msg("add a bot")),
        key("w", "use('write')", msg("write a phrase")),
        key("space,pagedown", "page(1)", msg("more"), msg("turn the page, when there is more than fits")),
        key("pageup", "page(-1)"),
        key("pageup", "scroll_chat(-1)", msg("earlier")),
        key("pagedown", "scroll_chat(1)"),
        key("z,ctrl+o", "zoom", msg("zoom"), msg("see a picture at full size")),
        key("h,ctrl+t", "hide(True)", msg("hide"), msg("hide what only you should see")),
        key("h,ctrl+t", "hide(False)", msg("show")),
        key("c,tab", "chat(True)", msg("chat"), msg("chat, and back")),
        key("m,escape", "menu", msg("menu"), msg("the menu: the host's controls, colours, your rejoin token")),
        key("l,f2", "language", msg("language")),
        key("tab,escape", "chat(False)", msg("game")),
        key("question_mark", "help", msg("rules")),
        key("up", "point(-1)"),
        key("down", "point(1)"),
        key("left", "cycle(-1)"),
        key("right", "cycle(1)"),
    ]

    @property
    def _app(self) -> "PlayerApp":
        return cast("PlayerApp", self.app)

    @property
    def _settings(self) -> list[Control]:
        frame = self.state.frame
        return [control for control in frame.controls if control.key] if frame.status == "lobby" else []

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        state, frame = self.state, self.state.frame
        if state.tv or self.chatting:
            return self.chatting and (action == "scroll_chat" or (action, parameters) == ("chat", (False,)))
        match action, parameters:
            case "use", ("keep_story",) if frame.status == "over":  # The prompt asks about all their stories.
                return False
            case "use", (str(command),):
                return frame.control(command) is not None
            case "album", _:
                return frame.status == "over" and frame.album is not None
            case "give_back", _:
                return bool(frame.control("keep_seat") and frame.control("reseat"))
            case "settings" | "point" | "cycle" | "setting", _:
                return bool(self._settings)
            case "page", _:
                return self.overflows
            case "language", _:
                return frame.status == "home"
            case "scroll_chat", _:
                return False
            case "zoom", _:
                return (pictures := frame.panel(Pictures)) is not None and not (pictures.private and state.hidden)
            case "hide", (hide,):
                secret = panels.has_secret(frame) or (state.prompt is not None and state.prompt.secret)
                return state.hidden != hide and (state.hidden or secret)
            case "chat", (wanted,):
                return bool(wanted) and frame.table is not None
        return True

    def intercepts(self, event: events.Event) -> bool:
        """Whether this was meant for the last question, or only skips a reveal."""
        state, name = self.state, event.key if isinstance(event, events.Key) else None
        if self.chatting or state.tv or name in ("ctrl+c", "ctrl+l") or isinstance(event, events.Paste):
            return False
        if state.now < state.guarded_until and self._meant_for_the_last_prompt(event, name):
            return True
        if state.animation.panel and not state.animation.reading and not (name == "w" and state.frame.control("hold")):
            state.animation.skip(state.frame, state.now)
            state.guard()
            state.changed = True
            return True
        return False

    def _meant_for_the_last_prompt(self, event: events.Event, name: str | None) -> bool:
        state, withdrawn = self.state, self.state.withdrawn
        if withdrawn and withdrawn.kind == "text" and isinstance(event, events.Key) and event.is_printable:
            state.guard(2 * GUARD)  # They are still typing, eyes on the keyboard.
            state.complain(state.cut_off)
            return True
        if name == "enter" and state.cut_off == SENT_AS_TYPED:
            state.complain(state.cut_off)
        elif withdrawn and name == "enter":
            state.withdrawn = None
            state.send(Answer(withdrawn.token, ""))  # Its token is dead, and the hub's refusal says why.
        if name == "enter" and isinstance(self.focused, Buttons | Editor) and self.focused.touched:
            return False
        return name is None or name == "enter" or bool(withdrawn and name.isdigit())

    def on_buttons_answered(self, event: Buttons.Answered) -> None:
        self.state.send(Answer(event.prompt.token, event.value))

    def on_editor_submitted(self, event: Editor.Submitted) -> None:
        if event.editor is self.editor:
            self.state.send(Answer(event.editor.prompt.token, event.text))
        elif event.text:
            self.state.send(Say(event.text), then=event.editor.clear)
        else:
            self.state.guard()
            self.action_chat(False)

    def action_use(self, command: str) -> None:
        if control := self.state.frame.control(command):
            menus.use(self._app, control)

    def action_give_back(self) -> None:
        if (reseat := self.state.frame.control("reseat")) and reseat.prompt:
            self.state.send(reseat.request(reseat.prompt.options[0].id))

    def action_settings(self) -> None:
        menus.settings(self._app)

    def action_setting(self, name: str) -> None:
        self.pointed, self.state.changed = name, True
        menus.use(self._app, self._settings[self._pointed_at])

    def action_point(self, by: int) -> None:
        self.pointed, self.state.changed = self._settings[(self._pointed_at + by) % len(self._settings)].key, True

    def action_cycle(self, by: int) -> None:
        control = self._settings[self._pointed_at]
        if control.prompt:
            values = [option.id for option in control.prompt.options]
            at = values.index(control.prompt.default) if control.prompt.default in values else -by
            self.state.send(control.request(values[(at + by) % len(values)]))

    @property
    def _pointed_at(self) -> int:
        return next((at for at, control in enumerate(self._settings) if control.key == self.pointed), 0)

    def action_page(self, pages: int) -> None:
        self.stage.turn_page(pages)

    def action_scroll_chat(self, pages: int) -> None:
        self.chat_log.scroll_relative(y=pages * max(1, self.chat_log.size.height - 1), animate=False, immediate=True)

    def action_pick(self, at: int) -> None:
        self.buttons.action_click(at)

    def action_zoom(self, card: str | None = None) -> None:
        if pictures := self.state.frame.panel(Pictures):
            likeliest = max(pictures.cards, key=lambda each: (each.id == (card or self.buttons.highlighted), each.used))
            self.app.push_screen(Zoom(self.state, likeliest.id))

    def action_hide(self, hidden: bool) -> None:
        self.state.hidden, self.state.changed = hidden, True

    def action_chat(self, chatting: bool) -> None:
        self.chatting, self.state.changed = chatting, True

    def action_album(self) -> None:
        menus.album(self._app)

    def action_menu(self) -> None:
        menus.main(self._app)

    def action_language(self) -> None:
        menus.language(self._app)

    def action_help(self) -> None:
        bindings = [*Buttons.BINDINGS, *self.BINDINGS, *Editor.BINDINGS, *self.app.BINDINGS]
        self.app.push_screen(Help(self.state, bindings))
