"""What the menus offer: the commands, the settings, the look, the alerts and leaving."""

from collections.abc import Callable, Sequence
from functools import partial

from games.protocol.frames import Control
from tui.adapter.abilities import TRUE_COLOUR
from tui.adapter.app import RemoteApp
from tui.screens.decks.deck_list import DeckList
from tui.screens.dialogs import Item, Menu
from tui.state import PlayerState
from words import catalogues
from words.message import Text, in_lines, msg

_COLOURS = {TRUE_COLOUR: msg("Full colour"), 256: msg("256 colours"), 16: msg("16 colours"), 0: msg("No colour")}
_ALERTS = {"bell": msg("The bell"), "title": msg("The window's title"), "notify": msg("A notification")}


class Menus:
    """Each public method opens one."""

    def __init__(self, app: RemoteApp, state: PlayerState, show_help: Callable[[], None]) -> None:
        self._app = app
        self._state = state
        self._show_help = show_help

    def main(self) -> None:
        frame = self._state.frame
        items = [self._item(control) for control in self._state.presenter.controls if control.group != "settings"]
        if frame.settings:
            items.append((msg("Settings"), self.settings))
        if frame.album:
            items.append((msg("The album"), self.album))
        if frame.rejoin:
            items.append((msg("Show my rejoin token"), self.token))
        items += [
            (msg("Rules and keys"), self._show_help),
            (msg("Your decks"), self.decks),
            (msg("Language"), self.language),
            (msg("Colours and characters"), self.look),
            (msg("Alerts"), self.alerts),
            (msg("Leave"), self.leave),
        ]
        self._open(msg("Menu"), items)

    def settings(self) -> None:
        self._open(msg("Change which setting?"), list(map(self._item, self._state.frame.settings)))

    def album(self) -> None:
        self._open(self._state.session.ways_back.about_the_album(), [])

    def decks(self) -> None:
        self._state.do(DeckList(self._app, self._state).open)

    def token(self) -> None:
        warning = msg("Whoever sees this can take your seat.")
        self._open(in_lines([self._state.session.ways_back.about_rejoining(), warning]), [])

    def language(self) -> None:
        choose = self._state.session.languages.choose
        self._open(msg("Language"), [(name, partial(choose, code)) for code, name in catalogues.names().items()])

    def look(self) -> None:
        look, prefer = self._app.look, self._state.prefer
        characters = msg("Lines and shapes") if look.ascii else msg("ASCII characters only")
        theme = msg("The light theme") if look.dark else msg("The dark theme")
        items: list[Item] = [
            (characters, partial(prefer, ascii=not look.ascii)),
            (theme, partial(prefer, dark=not look.dark)),
        ]
        for colours, label in _COLOURS.items():
            marked = msg("{choice} (now)", choice=label) if colours == look.colours else label
            items.append((marked, partial(prefer, colours=colours)))
        self._open(msg("Switch to what? It is remembered."), items)

    def alerts(self) -> None:
        items: list[Item] = []
        for name, label in _ALERTS.items():
            on = getattr(self._state.preferences, name)
            switch = msg("{alert}: turn it off") if on else msg("{alert}: turn it on")
            items.append((switch.filled(alert=label), partial(self._state.prefer, **{name: not on})))
        self._open(msg("How shall we say that it is your move?"), items)

    def leave(self) -> None:
        frame = self._state.frame
        items: list[Item] = [(msg("Leave, keeping my seat") if frame.you else msg("Leave"), self._app.exit)]
        if frame.you:
            items.append((msg("Leave, giving up my seat"), partial(self._give_up_seat, then_go_home=False)))
        if frame.table:
            label = msg("Give up my seat, for another table") if frame.you else msg("Go to the home screen")
            items.append((label, partial(self._give_up_seat, then_go_home=True)))
        self._open(msg("Leave Misremember?"), items, "leave")

    def _give_up_seat(self, then_go_home: bool) -> None:
        self._state.do(partial(self._state.presenter.dialog.give_up_seat, then_go_home))

    def _item(self, control: Control) -> Item:
        return control.label, partial(self._state.use, control)

    def _open(self, title: Text, items: Sequence[Item], name: str | None = None) -> None:
        self._app.push_screen(Menu(self._state, title, items, name))
