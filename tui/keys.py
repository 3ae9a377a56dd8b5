"""What each key does. The hints at the foot of the screen are made from the same list."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from games.protocol.frames import Control
from games.protocol.requests import Answer, Command, Refusal, Say
from tui import menus
from tui.desk import CHAT, GUARD, Desk
from tui.form import Form
from tui.panels import has_secret
from words.message import NOTHING, Message, msg

_COMMAND_KEYS = {
    "hold": ("w", msg("wait")),
    "back": ("b", msg("go back")),
    "keep_story": ("k", msg("keep my story")),
    "object": ("o", msg("object")),
    "uphold": ("y", msg("agree")),
    "reject": ("n", msg("disagree")),
    "forgive": ("f", msg("forgive")),
    "teams": ("t", msg("play in teams")),
    "keep_seat": ("n", msg("it's not them")),
    "resume": ("p", msg("resume")),
    "sit": ("j", msg("take a seat")),
    "rematch": ("r", msg("play again")),
    "lobby": ("g", msg("change game")),
    "bot": ("b", msg("add a bot")),
    "write": ("w", msg("write a phrase")),
}


class Shortcut(NamedTuple):
    keys: tuple[str, ...]  # The first is the one that is shown.
    label: Message
    act: Callable[[], None]
    vital: bool = False  # Its hint is the last to go when there is no room.


def shortcuts(desk: Desk) -> list[Shortcut]:
    frame, focused = desk.frame, desk.focused
    if desk.helping:
        return [Shortcut(("enter", "escape", "?", "q"), msg("back"), partial(_show_help, desk, False))]
    if desk.dialog:
        return [Shortcut(("escape",), msg("back"), partial(setattr, desk, "dialog", None))]
    if desk.chatting:
        return [Shortcut(("tab", "escape"), msg("game"), partial(_chat, desk, False))]
    typing = focused is not None and focused.typing
    found = []
    if not typing:
        for control in frame.controls:
            if control.command in _COMMAND_KEYS:
                key, label = _COMMAND_KEYS[control.command]
                found.append(Shortcut((key,), label, partial(menus.use, desk, control)))
        if frame.control("keep_seat") and (reseat := frame.control("reseat")) and reseat.prompt:
            claimed = reseat.request(reseat.prompt.options[0].id)
            found.insert(0, Shortcut(("y",), msg("give it back"), partial(desk.send, claimed), vital=True))
        if frame.status == "lobby" and frame.control("set"):
            found.insert(0, Shortcut(("s",), msg("settings"), partial(menus.open_settings, desk)))
    if desk.hidden or has_secret(frame) or (focused and focused.prompt.secret):
        hide = partial(setattr, desk, "hidden", not desk.hidden)
        found.append(
            Shortcut(("ctrl+t",) if typing else ("h", "ctrl+t"), msg("show") if desk.hidden else msg("hide"), hide)
        )
    if frame.table:
        found.append(Shortcut(("tab",) if typing else ("c", "tab"), msg("chat"), partial(_chat, desk, True)))
    found.append(
        Shortcut(("escape",) if typing else ("m", "escape"), msg("menu"), partial(menus.open_menu, desk), vital=True)
    )
    if not (typing and focused and focused.editor.text):
        found.append(Shortcut(("?",), msg("rules"), partial(_show_help, desk, True)))
    return found


def _show_help(desk: Desk, shown: bool) -> None:
    desk.helping, desk.page = shown, 0
    desk.guarded_until = desk.now + GUARD * (not shown)


def _chat(desk: Desk, chatting: bool) -> None:
    desk.chatting = chatting


async def press(desk: Desk, key: str, character: str | None = None) -> None:
    desk.complaint = NOTHING
    dialog = desk.dialog
    if desk.frame.idle:
        desk.send(Command("here"))
    try:
        _route(desk, character if character == "?" else key, character)
    except Refusal as refusal:
        desk.complaint = refusal.message
    accepted = await desk.flush()
    if any(isinstance(request, Say) for request in accepted):
        desk.chat = Form(CHAT)
    if desk.complaint and dialog and dialog.form.typing:
        desk.dialog = dialog  # What was typed is kept.


def paste(desk: Desk, text: str) -> None:
    desk.complaint = NOTHING
    try:
        if desk.focused and not desk.helping:
            desk.focused.paste(text)
            desk.typed()
    except Refusal as refusal:
        desk.complaint = refusal.message


def _route(desk: Desk, key: str, character: str | None) -> None:
    focused = desk.focused
    in_game = focused is desk.form and not desk.helping
    if key == "ctrl+c":
        desk.leaving = desk.dialog is not None and desk.dialog.form.prompt.id == "leave"
        desk.helping = False
        menus.open_leave(desk)
    elif in_game and desk.now < desk.guarded_until and _meant_for_the_last_prompt(desk, key, character):
        pass
    elif in_game and desk.show.panel and not desk.show.reading and not (key == "w" and desk.frame.control("hold")):
        desk.show.skip(desk.frame, desk.now)
        desk.guarded_until = desk.now + GUARD
    elif shortcut := next((each for each in shortcuts(desk) if key in each.keys), None):
        shortcut.act()
    elif step := _page_step(desk, key):
        desk.page += step
    elif desk.helping or (in_game and desk.frame.status == "lobby" and _lobby_key(desk, key)):
        pass
    elif focused:
        _fill_in(desk, focused, key, character)


def _meant_for_the_last_prompt(desk: Desk, key: str, character: str | None) -> bool:
    overtaken = desk.overtaken
    if overtaken and overtaken.typing and character:
        desk.guarded_until = desk.now + 2 * GUARD  # They are still typing, eyes on the keyboard.
        return True
    if overtaken and key == "enter":
        desk.overtaken = None
        desk.send(Answer(overtaken.prompt.token, ""))  # Its token is dead, and the hub's refusal says why.
    if key == "enter" and desk.form and desk.form.touched and not desk.show.panel:
        return False
    return key == "enter" or key.startswith("click:") or bool(overtaken and key.isdigit())


def _page_step(desk: Desk, key: str) -> int:
    focused = None if desk.helping else desk.focused
    space_is_free = not focused or (not focused.editor.text if focused.typing else focused.prompt.kind == "choice")
    if key == "pagedown" or (key == "space" and space_is_free) or (key == "down" and desk.helping):
        return 1
    return -(key == "pageup" or (key == "up" and desk.helping))


def _lobby_key(desk: Desk, key: str) -> bool:
    settings, setting = desk.settings, desk.setting
    if setting is None:
        return False
    if key in ("up", "down"):
        desk.pointed = settings[(settings.index(setting) + (1 if key == "down" else -1)) % len(settings)].key
    elif key in ("left", "right"):
        _cycle(desk, setting, 1 if key == "right" else -1)
    elif clicked := next((control for control in settings if key == f"setting:{control.key}"), None):
        desk.pointed = clicked.key
        menus.use(desk, clicked)
    else:
        return False
    return True


def _cycle(desk: Desk, control: Control, step: int) -> None:
    if control.prompt:
        values = [option.id for option in control.prompt.options]
        at = values.index(control.prompt.default) if control.prompt.default in values else -step
        desk.send(control.request(values[(at + step) % len(values)]))


def _fill_in(desk: Desk, form: Form, key: str, character: str | None) -> None:
    answer = form.press(key, character)
    if answer is None:
        desk.typed()
    elif dialog := desk.dialog:
        desk.dialog, desk.guarded_until = None, desk.now + GUARD
        dialog.submit(answer)
    elif form is not desk.chat:
        desk.send(Answer(form.prompt.token, answer))
    elif answer:
        desk.send(Say(str(answer)))
    else:
        desk.chatting, desk.guarded_until = False, desk.now + GUARD
