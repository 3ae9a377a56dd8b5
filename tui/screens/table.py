"""The main screen's keys."""

from functools import cached_property
from typing import ClassVar

from textual import events
from textual.binding import BindingType

from games.presenter.presenter import SENT_AS_TYPED
from games.protocol.blocks import Card, Gallery
from games.protocol.frames import SHORTCUT_KEYS, Control
from games.protocol.panels import Lobby
from games.protocol.reactions import REACT, REACTIONS
from games.protocol.requests import Answer, Say
from tui.keys import key
from tui.panes.answer import AnswerPane
from tui.panes.blocks import turn_page
from tui.screens.menus import Menus
from tui.screens.pages import Help, InvitationPage, Zoom
from tui.screens.table_panes import TablePanes
from tui.state import GUARD
from tui.widgets.editor import Editor, fitted_to
from words.message import msg

_REACTION_KEYS = {
    "laugh": "right_parenthesis,f5",
    "boo": "left_parenthesis,f6",
    "gasp": "exclamation_mark,f7",
    "clap": "asterisk,f8",
}
_HOLD = key("w", "", explained=msg("make everyone wait at a verdict"))  # Only for the help.


class TableScreen(TablePanes, inherit_bindings=False):
    # While an editor has the focus, letters are letters. So whatever is needed then has a second key.
    BINDINGS: ClassVar[list[BindingType]] = [
        key("s", "settings", msg("more settings")),
        *(key(letter, f"shortcut({letter!r})") for letter in SHORTCUT_KEYS),
        key("a", "album", msg("album")),
        key("space,pagedown", "page(1)", msg("more"), msg("turn the page, when there is more than fits")),
        key("pageup", "page(-1)"),
        key("pageup", "scroll_chat(-1)", msg("earlier")),
        key("pagedown", "scroll_chat(1)"),
        key("z,ctrl+o", "zoom", msg("zoom"), msg("see a picture at full size")),
        key("z", "invite", msg("QR code")),
        key("h,ctrl+t", "peek", msg("peek")),
        key("h,ctrl+t", "hide(True)", msg("hide"), msg("hide what only you should see")),
        key("h,ctrl+t", "hide(False)", msg("show")),
        key("c,tab", "chat(True)", msg("chat"), msg("chat, and back")),
        key("e", "reactions", msg("react")),
        *(key(keys, f"react({value!r})", explained=REACTIONS[value].label) for value, keys in _REACTION_KEYS.items()),
        key("m,escape", "menu", msg("menu"), msg("the menu: the host's controls, colours, your rejoin token")),
        key("l,f2", "language", msg("language")),
        key("tab,escape", "chat(False)", msg("game")),
        key("question_mark", "help", msg("rules")),
        key("up", "point(-1)"),
        key("down", "point(1)"),
        key("left", "cycle(-1)"),
        key("right", "cycle(1)"),
    ]

    @cached_property
    def menus(self) -> Menus:
        return Menus(self.app, self.state, self.action_help)

    @property
    def _settings(self) -> list[Control]:
        """Those that the lobby lists. A large window has room for all."""
        frame = self.state.frame
        lobby = frame.panel(Lobby)
        is_large = self.state.view().large
        listed = [each.key for each in lobby.settings if each.main or is_large] if lobby else []
        return [control for control in frame.settings if control.key in listed]

    @property
    def _has_a_card_face_down(self) -> bool:
        return any(isinstance(block, Card) and block.face_down for block in self.state.stage.blocks)

    @property
    def _has_a_secret_in_sight(self) -> bool:
        private = (block for block in self.state.stage.blocks if block.region == "private")
        prompt = self.state.prompt
        return bool(prompt and prompt.secret) or not all(isinstance(each, Card) and each.face_down for each in private)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        state, frame = self.state, self.state.frame
        if action in ("react", "reactions"):
            return frame.control(REACT) is not None and not (self.chatting and action == "reactions")
        if state.tv or self.chatting:
            return self.chatting and (action in ("scroll_chat", "pick") or (action, parameters) == ("chat", (False,)))
        match action, parameters:
            case "shortcut", (str(letter),):
                return state.shortcut(letter) is not None
            case "album", _:
                return frame.status == "over" and frame.album is not None and not state.in_a_reveal
            case "settings" | "point" | "cycle" | "setting", _:
                return bool(self._settings)
            case "page", _:
                return self.stage.show_vertical_scrollbar
            case "language", _:
                return frame.status == "home"
            case "scroll_chat", _:
                return False
            case "zoom", _:
                gallery = state.stage.find(Gallery)
                return gallery is not None and not (gallery.region == "private" and state.hidden)
            case "invite", _:  # A large window has it in the lobby already.
                return (
                    frame.status == "lobby"
                    and bool(frame.link)
                    and state.view().window == "medium"
                    and not state.look.plain
                )
            case "peek", _:
                return self._has_a_card_face_down and not (state.peeking or state.hidden)
            case "hide", (hide,):
                return state.hidden != hide and (state.hidden or state.peeking or self._has_a_secret_in_sight)
            case "chat", (wanted,):
                return bool(wanted) and frame.table is not None
        return True

    def intercepts(self, event: events.Event) -> bool:
        """Whether this was meant for the last question, or only skips a reveal."""
        state, name = self.state, event.key if isinstance(event, events.Key) else None
        if self.chatting or state.tv or name in ("ctrl+c", "ctrl+l"):
            return False
        if isinstance(event, events.Paste):
            if not (state.prompt and state.types_after_the_reveal):
                return False
            return self._start_the_answer("" if state.prompt.from_memory else fitted_to(state.prompt, event.text))
        if state.now < state.guarded_until and self._meant_for_the_last_prompt(event, name):
            return True
        return state.in_a_reveal and self._skips_the_reveal(event, name)

    def _skips_the_reveal(self, event: events.Event, name: str | None) -> bool:
        """A letter is kept if there is something to type next, and a key that does something else still does it."""
        state = self.state
        if state.types_after_the_reveal and isinstance(event, events.Key) and event.is_printable and name != "space":
            return self._start_the_answer(event.character or "")
        if name in self.active_bindings and name != "space":
            return False
        if isinstance(event, events.MouseDown) and event.screen_y not in range(*self.stage.region.line_span):
            return False
        state.presenter.skip_ahead()
        state.guard()
        return True

    def _start_the_answer(self, text: str) -> bool:
        presenter = self.state.presenter
        presenter.skip_ahead()
        presenter.change_draft(self.state.frame.token or "", presenter.draft.text + text)
        return True

    def _meant_for_the_last_prompt(self, event: events.Event, name: str | None) -> bool:
        state, withdrawn = self.state, self.state.withdrawn
        if state.interruption is not None and isinstance(event, events.Key) and event.is_printable:
            state.guard(2 * GUARD)  # They are still typing, eyes on the keyboard.
            state.complain(state.interruption)
            return True
        if name == "enter" and state.presenter.cut_off == SENT_AS_TYPED:
            state.complain(state.presenter.cut_off)
        elif withdrawn and name == "enter":
            state.withdrawn = None
            state.send(Answer(withdrawn.token, ""))  # Its token is dead, and the hub's refusal says why.
        if name == "enter" and isinstance(self.focused, AnswerPane | Editor) and self.focused.touched:
            return False
        return name is None or name == "enter" or bool(withdrawn and name.isdigit())

    def on_answer_pane_answered(self, event: AnswerPane.Answered) -> None:
        if (event.prompt.id, event.value) == ("home", "decks"):
            self.menus.decks()
        else:
            self.state.send(Answer(event.prompt.token, event.value))

    def on_editor_submitted(self, event: Editor.Submitted) -> None:
        if event.editor is self.answer.editor:
            self.state.send(Answer(event.editor.prompt.token, event.text))
        elif event.text:
            self.state.send(Say(event.text), then=event.editor.clear)
        else:
            self.state.guard()
            self.action_chat(False)

    def action_shortcut(self, letter: str) -> None:
        if control := self.state.shortcut(letter):
            self.state.use(control)

    def action_settings(self) -> None:
        self.menus.settings()

    def action_setting(self, name: str) -> None:
        self.pointed, self.state.changed = name, True
        self.state.use(self._settings[self._pointed_at])

    def action_point(self, by: int) -> None:
        self.pointed, self.state.changed = self._settings[(self._pointed_at + by) % len(self._settings)].key, True

    def action_cycle(self, by: int) -> None:
        control = self._settings[self._pointed_at]
        if control.prompt:
            values = [option.id for option in control.prompt.options]
            at = values.index(control.prompt.default) if control.prompt.default in values else -by
            self.state.use(control, values[(at + by) % len(values)])

    @property
    def _pointed_at(self) -> int:
        return next((at for at, control in enumerate(self._settings) if control.key == self.pointed), 0)

    def action_page(self, pages: int) -> None:
        self.stage.was_scrolled_by_hand = True
        turn_page(self.stage, pages)

    def action_scroll_chat(self, pages: int) -> None:
        self.chat.turn_page(pages)

    def action_pick(self, at: int) -> None:
        self.action_chat(False)
        self.answer.click_option(at)

    def action_zoom(self, card: str | None = None) -> None:
        if gallery := self.state.stage.find(Gallery):
            wanted = card or self.answer.highlighted
            ids = [picture.id for picture in gallery.pictures]
            self.app.push_screen(Zoom(self.state, wanted if wanted in ids else ids[0]))

    def action_invite(self) -> None:
        self.app.push_screen(InvitationPage(self.state))

    def action_peek(self) -> None:
        self.state.peeking = self.state.changed = True

    def action_hide(self, hidden: bool) -> None:
        self.state.peeking = False
        self.state.prefer(hidden=hidden and self._has_a_secret_in_sight)

    def action_chat(self, chatting: bool) -> None:
        self.chatting, self.state.changed = chatting, True

    def action_react(self, value: str) -> None:
        self.state.react(value)

    def action_reactions(self) -> None:
        self.menus.reactions({value: keys.partition(",")[0] for value, keys in _REACTION_KEYS.items()})

    def action_album(self) -> None:
        self.menus.album()

    def action_menu(self) -> None:
        self.menus.main()

    def action_language(self) -> None:
        self.menus.language()

    def action_help(self) -> None:
        bindings = [*AnswerPane.BINDINGS, _HOLD, *self.BINDINGS, *Editor.BINDINGS, *self.app.BINDINGS]
        self.app.push_screen(Help(self.state, bindings))
