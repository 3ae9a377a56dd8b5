"""The dialogs that a player opens: the menu, settings, the look, and leaving."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from msgspec.structs import replace

from games.protocol.frames import Control, Frame, Option, Prompt
from games.protocol.requests import Command, Request, Value
from games.protocol.session import DisplayPreferences
from tui.form import Form
from tui.look import TRUE_COLOUR, Look
from words.message import Message, Text, msg

_COLOURS = {TRUE_COLOUR: msg("Full colour"), 256: msg("256 colours"), 16: msg("16 colours"), 0: msg("No colour")}


@dataclass
class Dialog:
    form: Form
    submit: Callable[[Value], None]


class Host(Protocol):
    """What a dialog can do to the screen that opened it."""

    frame: Frame
    look: Look
    dialog: Dialog | None
    helping: bool
    leaving: bool

    def send(self, request: Request) -> None: ...

    def restyle(self, preferences: DisplayPreferences) -> None: ...

    def go_home(self) -> None: ...


def _menu(host: Host, name: str, title: Message, items: Sequence[tuple[Text, Callable[[], None]]]) -> None:
    items = [*items, (msg("Back to the game") if host.frame.table else msg("Back"), lambda: None)]
    options = tuple(Option(str(at), label) for at, (label, _) in enumerate(items))
    host.dialog = Dialog(Form(Prompt(name, title, options=options)), lambda chosen: items[int(str(chosen))][1]())


def use(host: Host, control: Control) -> None:
    """Send a command, first asking for its argument, or whether it is really meant."""
    if control.prompt and control.prompt.kind == "text":
        prompt = replace(control.prompt, blank=msg("go back"))
        host.dialog = Dialog(Form(prompt), lambda text: host.send(control.request(text)) if text else None)
    elif control.prompt and control.prompt.kind == "choice":
        choices = [
            (each.label, partial(_send_once_confirmed, host, control, each.id)) for each in control.prompt.options
        ]
        _menu(host, control.command, control.prompt.text, choices)
    elif control.prompt:
        host.dialog = Dialog(Form(control.prompt), lambda picks: host.send(control.request(picks)) if picks else None)
    elif control.command == "end":
        _menu(
            host,
            "end",
            msg("End the game for everyone?"),
            [(msg("Yes, end it"), partial(host.send, control.request()))],
        )
    else:
        host.send(control.request())


def _send_once_confirmed(host: Host, control: Control, argument: str) -> None:
    if confirm := host.frame.to_confirm(control, argument):
        answers = [(each.label, partial(host.send, control.request(argument, each.id))) for each in confirm.options]
        _menu(host, confirm.id, confirm.text, answers)
    else:
        host.send(control.request(argument))


def open_menu(host: Host) -> None:
    frame = host.frame
    items: list[tuple[Text, Callable[[], None]]] = [
        (control.label, partial(use, host, control)) for control in frame.controls if control.key is None
    ]
    items += [(msg("Settings"), partial(open_settings, host))] if frame.control("set") else []
    items += [
        (msg("Rules and keys"), partial(setattr, host, "helping", True)),
        (msg("Colours and characters"), partial(_open_look, host)),
        (msg("Leave"), partial(open_leave, host)),
    ]
    title = msg("Menu. Your rejoin token: {token}", token=frame.rejoin) if frame.rejoin else msg("Menu")
    _menu(host, "menu", title, items)


def open_settings(host: Host) -> None:
    settings = [control for control in host.frame.controls if control.key]
    _menu(host, "settings", msg("Change which setting?"), [(each.label, partial(use, host, each)) for each in settings])


def _open_look(host: Host) -> None:
    look = host.look
    characters = msg("Lines and shapes") if look.ascii else msg("ASCII characters only")
    items = [(characters, partial(host.restyle, DisplayPreferences(ascii=not look.ascii)))]
    for colours, label in _COLOURS.items():
        items.append(
            (
                msg("{choice} (now)", choice=label) if colours == look.colours else label,
                partial(host.restyle, DisplayPreferences(colours=colours)),
            )
        )
    _menu(host, "look", msg("Switch to what? It is remembered."), items)


def open_leave(host: Host) -> None:
    hang_up = partial(setattr, host, "leaving", True)
    items: list[tuple[Text, Callable[[], None]]] = [
        (msg("Leave, keeping my seat") if host.frame.you else msg("Leave"), hang_up)
    ]
    if host.frame.you:
        items.append((msg("Leave, giving up my seat"), partial(host.send, Command("leave"))))
    if host.frame.table:
        items.append(
            (
                msg("Give up my seat, for another table") if host.frame.you else msg("Go to the home screen"),
                host.go_home,
            )
        )
    _menu(host, "leave", msg("Leave Misremember?"), items)
