"""What the menus offer: the commands, the settings, the look, the alerts and leaving."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from textual.app import App

from games.protocol.frames import Control, MenuGroup
from games.protocol.reactions import REACTIONS
from tui.adapter.abilities import TRUE_COLOUR
from tui.keys import name_of
from tui.screens.decks.deck_list import DeckList
from tui.screens.dialogs import Entry, Item, KeyedMenu, Menu
from tui.screens.pages import Album
from tui.state import PlayerState
from words import catalogues
from words.message import Message, Text, in_lines, msg

_COLOURS = {TRUE_COLOUR: msg("Full colour"), 256: msg("256 colours"), 16: msg("16 colours"), 0: msg("No colour")}
_ALERTS = {"bell": msg("The bell"), "title": msg("The window's title"), "notify": msg("A notification")}
_YOU = msg("You")
_GROUPS: dict[MenuGroup, Message] = {
    "play": msg("The game"),
    "game": msg("The game"),
    "stories": msg("Stories"),
    "people": msg("The table"),
    "table": msg("The table"),
}
# A command has the same key whatever else is on the menu: its shortcut, or one of these. Any other gets a spare one.
_KEYS = {
    "pause": "p",
    "skip": "1",
    "undo": "2",
    "restart": "3",
    "kick": "4",
    "readmit": "5",
    "reseat": "6",
    "order": "7",
    "lock": "8",
    "unlock": "8",
    "host": "h",
    "rename": "c",
    "end": "e",
    "add_seat": "+",
    "pass_to": "=",
    "cannot_read": "-",
    "hide_story": "9",
    "show_story": "9",
    "hide_line": "0",
}
_SPARE_KEYS = "z<>"


class Menus:
    """Each public method opens one."""

    def __init__(self, app: App[object], state: PlayerState, show_help: Callable[[], None]) -> None:
        self._app = app
        self._state = state
        self._show_help = show_help

    def main(self) -> None:
        frame = self._state.frame
        entries = self._commands()
        if frame.settings:
            entries.append(Entry("s", msg("Settings"), self.settings, _GROUPS["table"]))
        if frame.album and not self._state.in_a_reveal:  # It has the result.
            entries.append(Entry("a", msg("The album"), self.album, _YOU))
        if frame.rejoin:
            entries.append(Entry("x", msg("Show my rejoin token"), self.token, _YOU))
        entries += [
            Entry("?", msg("Rules and keys"), self._show_help, _YOU),
            Entry("d", msg("Your decks"), self.decks, _YOU),
            Entry("l", msg("Language"), self.language, _YOU),
            Entry("v", msg("Colours and characters"), self.look, _YOU),
            Entry("i", msg("Alerts"), self.alerts, _YOU),
            Entry("q", msg("Leave"), self.leave, _YOU),
            Entry("m", msg("Back to the game") if frame.table else msg("Back"), lambda: None, _YOU),
        ]
        self._app.push_screen(KeyedMenu(self._state, msg("Menu"), entries))

    def _commands(self) -> list[Entry]:
        spare = iter(_SPARE_KEYS)
        entries: list[Entry] = []
        for control in self._state.presenter.controls:
            if control.group in _GROUPS:
                key = control.shortcut or _KEYS.get(control.command)
                if key is None or any(entry.key == key for entry in entries):
                    key = next(spare, "")
                entries.append(Entry(key, *self._item(control), _GROUPS[control.group]))
        return entries

    def settings(self) -> None:
        self._open(msg("Change which setting?"), list(map(self._item, self._state.frame.settings)))

    def reactions(self, keys: Mapping[str, str]) -> None:
        """Each has its own key at the table too, and this menu teaches them."""
        items: list[Item] = []
        for value, kind in REACTIONS.items():
            label = msg("{reaction} (or just press {key})", reaction=kind.label, key=name_of(keys[value]))
            items.append((label, partial(self._state.react, value)))
        self._open(msg("React how?"), items)

    def album(self) -> None:
        if album := self._state.session.ways_back.album():
            self._app.push_screen(Album(self._state, album))

    def decks(self) -> None:
        self._state.do(DeckList(self._app, self._state).open)

    def token(self) -> None:
        warning = msg("Whoever sees this can take your seat.")
        self._open(in_lines([self._state.session.ways_back.about_rejoining(), warning]), [])

    def language(self) -> None:
        choose = self._state.session.languages.choose
        self._open(msg("Language"), [(name, partial(choose, code)) for code, name in catalogues.names().items()])

    def look(self) -> None:
        look, prefer = self._state.look, self._state.prefer
        characters = msg("Lines and shapes") if look.ascii else msg("ASCII characters only")
        theme = msg("The light theme") if look.dark else msg("The dark theme")
        motion = self._state.preferences.motion
        items: list[Item] = [
            (characters, partial(prefer, ascii=not look.ascii)),
            (theme, partial(prefer, dark=not look.dark)),
            (msg("Less motion") if motion else msg("Full motion"), partial(prefer, motion=not motion)),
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
        self._open(msg("How do you want to be told that it is your move?"), items)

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
