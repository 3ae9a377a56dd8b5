"""What the dialogs offer: the menu, a command's questions, the look, the alerts and leaving."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from games.protocol.frames import GIVE_UP_SEAT, REALLY_END, Control
from games.protocol.requests import Command
from tui.adapter.abilities import TRUE_COLOUR
from tui.screens.dialogs import Ask, Item, Menu, Pick
from words import catalogues
from words.message import Text, in_lines, msg

if TYPE_CHECKING:
    from tui.app import PlayerApp

_COLOURS = {TRUE_COLOUR: msg("Full colour"), 256: msg("256 colours"), 16: msg("16 colours"), 0: msg("No colour")}
_ALERTS = {"bell": msg("The bell"), "title": msg("The window's title"), "notify": msg("A notification")}


def _open(app: "PlayerApp", title: Text, items: Sequence[Item], name: str | None = None) -> None:
    app.push_screen(Menu(app.state, title, items, name))


def main(app: "PlayerApp") -> None:
    frame = app.state.frame
    items: list[Item] = [(each.label, partial(use, app, each)) for each in frame.controls if each.key is None]
    items += [(msg("Settings"), partial(settings, app))] if frame.control("set") else []
    items += [(msg("The album"), partial(album, app))] if frame.album else []
    items += [(msg("Show my rejoin token"), partial(_token, app))] if frame.rejoin else []
    items += [
        (msg("Rules and keys"), app.table.action_help),
        (msg("Language"), partial(language, app)),
        (msg("Colours and characters"), partial(_look, app)),
        (msg("Alerts"), partial(_alerts, app)),
        (msg("Leave"), partial(leave, app)),
    ]
    _open(app, msg("Menu"), items)


def album(app: "PlayerApp") -> None:
    _open(app, app.state.session.about_the_album(), [])


def _token(app: "PlayerApp") -> None:
    warning = msg("Whoever sees this can take your seat.")
    _open(app, in_lines([app.state.session.about_rejoining(), warning]), [])


def use(app: "PlayerApp", control: Control) -> None:
    """Send a command, first asking for its argument, or whether it is really meant."""
    prompt = control.prompt
    if prompt and prompt.kind == "text":
        app.push_screen(Ask(app.state, control, replace(prompt, blank=msg("go back"))))
    elif prompt and prompt.kind == "choices":
        app.push_screen(Pick(app.state, control, prompt))
    elif prompt:
        _open(app, prompt.text, [(each.label, partial(_confirm, app, control, each.id)) for each in prompt.options])
    else:
        _confirm(app, control, None)


def _confirm(app: "PlayerApp", control: Control, argument: str | None) -> None:
    if confirm := REALLY_END if control.command == "end" else app.state.frame.to_confirm(control, argument):
        items = [(each.label, partial(app.state.send, control.request(argument, each.id))) for each in confirm.options]
        _open(app, confirm.text, items)
    else:
        app.state.send(control.request(argument))


def settings(app: "PlayerApp") -> None:
    controls = (control for control in app.state.frame.controls if control.key)
    _open(app, msg("Change which setting?"), [(each.label, partial(use, app, each)) for each in controls])


def language(app: "PlayerApp") -> None:
    choose = app.state.session.choose_language
    _open(app, msg("Language"), [(name, partial(choose, code)) for code, name in catalogues.names().items()])


def _look(app: "PlayerApp") -> None:
    look = app.look
    characters = msg("Lines and shapes") if look.ascii else msg("ASCII characters only")
    items: list[Item] = [
        (characters, partial(app.prefer, ascii=not look.ascii)),
        (msg("The light theme") if look.dark else msg("The dark theme"), partial(app.prefer, dark=not look.dark)),
    ]
    for colours, label in _COLOURS.items():
        now = msg("{choice} (now)", choice=label) if colours == look.colours else label
        items.append((now, partial(app.prefer, colours=colours)))
    _open(app, msg("Switch to what? It is remembered."), items)


def _alerts(app: "PlayerApp") -> None:
    items: list[Item] = []
    for name, label in _ALERTS.items():
        on = getattr(app.preferences, name)
        switch = msg("{alert}: turn it off") if on else msg("{alert}: turn it on")
        items.append((switch.filled(alert=label), partial(app.prefer, **{name: not on})))
    _open(app, msg("How shall we say that it is your move?"), items)


def leave(app: "PlayerApp") -> None:
    frame, state = app.state.frame, app.state
    items: list[Item] = [(msg("Leave, keeping my seat") if frame.you else msg("Leave"), app.exit)]
    if frame.you:
        give_up = partial(state.send, Command("leave"))
        items.append((msg("Leave, giving up my seat"), partial(_give_up_seat, app, give_up)))
    if frame.table:
        home = msg("Give up my seat, for another table") if frame.you else msg("Go to the home screen")
        items.append((home, partial(_give_up_seat, app, state.session.go_home)))
    _open(app, msg("Leave Misremember?"), items, "leave")


def _give_up_seat(app: "PlayerApp", give_up: Callable[[], object]) -> None:
    if lost := app.state.session.lost_by_leaving():
        _open(app, lost, [(GIVE_UP_SEAT.label, give_up)], "leave")
    else:
        give_up()
