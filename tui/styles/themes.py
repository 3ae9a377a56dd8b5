"""The colours, as variables for the stylesheets and for `Content`.

Most ssh clients announce 256 colours, so each colour is first chosen from that palette. Full colour only refines it.
"""

from textual.theme import Theme

from tui.adapter.abilities import TRUE_COLOUR, Abilities

# Each has a value in 256 colours, and one in full colour. Cards and buttons look the same in both themes.
_SHARED = {
    "ink": ("#1c1c1c", "#241c33"),
    "faint-ink": ("#585858", "#5f5670"),
    "chalk": ("#ffffff", "#ffffff"),
    "gold": ("#ffd75f", "#ffc857"),
    "silver": ("#c6c6c6", "#cfcbe0"),
    "bronze": ("#d7875f", "#dba073"),
    "green": ("#00875f", "#157f4a"),
    "red": ("#af0000", "#c42b3a"),
    "blue": ("#005fd7", "#2b62c4"),
    "violet": ("#5f5fd7", "#6b4bd6"),
    "teal": ("#005f87", "#0b727a"),
    "orange": ("#af5f00", "#ad5400"),
    "grey": ("#626262", "#5f5670"),
    "pattern": ("#8787ff", "#9a80f0"),
}
_DARK = {
    "background": ("#1c1c1c", "#181425"),
    "surface": ("#303030", "#2b2444"),
    "foreground": ("#eeeeee", "#f2ecdf"),
    "dim": ("#a8a8a8", "#aaa1c4"),
    "edge": ("#585858", "#51477a"),
    "paper": ("#ffffd7", "#fff8e7"),
    "road": ("#af875f", "#b98a4a"),
    "accent": ("#ffd75f", "#ffc857"),
    "good": ("#87d787", "#74e0a0"),
    "bad": ("#ff8787", "#ff8f98"),
    "secret": ("#d7afff", "#cdb0ff"),
    "seat-0": ("#ffaf5f", "#ffa24d"),
    "seat-1": ("#87afff", "#7db4ff"),
    "seat-2": ("#5fd787", "#5fd68b"),
    "seat-3": ("#ff87d7", "#ff8fcb"),
    "seat-4": ("#5fd7d7", "#4fd6db"),
    "seat-5": ("#af87ff", "#c9a0ff"),
    "seat-6": ("#d7d75f", "#d9d24f"),
    "seat-7": ("#ff8787", "#ff8a8e"),
}
_LIGHT = {
    "background": ("#ffffff", "#fbf9ff"),
    "surface": ("#eeeeee", "#ebe5f7"),
    "foreground": ("#262626", "#241c33"),
    "dim": ("#626262", "#5f5670"),
    "edge": ("#b2b2b2", "#b5a9d1"),
    "paper": ("#ffd7af", "#ffeec2"),
    "road": ("#d7af5f", "#dcb064"),
    "accent": ("#875f00", "#8a4f00"),
    "good": ("#005f00", "#14683a"),
    "bad": ("#af0000", "#b3232c"),
    "secret": ("#5f00af", "#6435b8"),
    "seat-0": ("#af5f00", "#9c4a00"),
    "seat-1": ("#005fd7", "#1f5bb5"),
    "seat-2": ("#00875f", "#17693a"),
    "seat-3": ("#af005f", "#ab2072"),
    "seat-4": ("#005f87", "#0b686c"),
    "seat-5": ("#8700d7", "#7338b8"),
    "seat-6": ("#5f5f00", "#655f00"),
    "seat-7": ("#d70000", "#b3232c"),
}

# Styles for `Content`.
CHOSEN = "bold $ink on $gold"
TONES = {"plain": "$dim", "good": "bold $good", "bad": "bold $bad", "accent": "bold $accent"}


def _build(dark: bool, full_colour: bool) -> Theme:
    colours = {name: pair[full_colour] for name, pair in (_SHARED | (_DARK if dark else _LIGHT)).items()}
    name = f"{'dark' if dark else 'light'}-{'full' if full_colour else '256'}"
    return Theme(name, primary=colours["violet"], background=colours["background"], dark=dark, variables=colours)


THEMES = {(dark, full): _build(dark, full) for dark in (True, False) for full in (True, False)}


def theme_for(look: Abilities) -> Theme:
    return THEMES[look.dark, look.colours == TRUE_COLOUR]
