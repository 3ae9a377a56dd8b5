"""A table's settings: which there are, how they are shown, and changing them."""

from collections.abc import Iterator

from decks.library.catalog import Catalog
from decks.model import Deck
from games.engine import deck_choice, seating
from games.engine.narrow_table import NarrowTable
from games.engine.registry import GAMES, fill_in_defaults, find_game, fixed_settings
from games.kit.settings import MODE, OF_EVERY_GAME, PRESET, Setting
from games.protocol.frames import Option
from games.protocol.panels import SettingView
from games.protocol.requests import Refusal
from games.table import owners
from games.table.table import Table
from words.message import msg, plural
from words.text import excerpt

_MAIN = (MODE.key, "game", "deck", PRESET)


def choose_game(table: Table, name: str) -> None:
    """Switch game. Each game's own settings are as it left them, and those that games share carry over."""
    game = find_game(name)
    if game.id == table.game:
        return
    old_values = table.settings
    settings = fixed_settings(game)
    table.lobby.other_games[table.game] = old_values
    table.lobby.before_preset = {}
    table.game = game.id
    table.settings = table.lobby.other_games.pop(game.id, {})
    fill_in_defaults(table)
    for key in (shared.key for shared in (MODE, *OF_EVERY_GAME)):
        if key in old_values and key in settings:
            table.settings[key] = old_values[key]
    _unset_broken_presets(table, settings)


def shown(table: Table, catalog: Catalog) -> list[SettingView]:
    """The settings that can be changed now, with the main ones first."""
    game = GAMES[table.game]
    narrow = NarrowTable(table)
    in_the_lobby = table.status == "lobby"
    settings = [each for each in fixed_settings(game).values() if each.any_time or in_the_lobby]
    if in_the_lobby:
        settings += _of_this_table(table, catalog)
    values = table.settings | {"game": game.id, "first": table.seats[0].name if table.seats else ""}
    views = [_view(setting, values[setting.key]) for setting in settings if setting.matters(narrow)]
    return sorted(views, key=lambda view: _MAIN.index(view.key) if view.main else len(_MAIN))


def _view(setting: Setting, value: str) -> SettingView:
    shown = setting.values.get(value, value)
    is_main = setting.key in _MAIN
    return SettingView(
        setting.key, setting.label, value, shown, setting.options, setting.about, setting.question, is_main
    )


def _of_this_table(table: Table, catalog: Catalog) -> Iterator[Setting]:
    game = GAMES[table.game]
    games = tuple(Option(each.id, each.title, each.blurb) for each in GAMES.values())
    yield Setting("game", msg("Game"), msg("You can play another afterwards, at the same table."), games)
    if game.deck:
        offered = owners.decks_at(table, catalog)
        decks = tuple(_deck_option(name, offered.decks[name]) for name in offered.names(game.deck.kind))
        yield Setting("deck", msg("Deck"), msg("The cards that are dealt. You can mix several decks."), decks)
    seats = tuple(Option(seat.name, seat.name) for seat in table.seats)
    yield Setting("first", game.first_seat, msg("They go first."), seats, question=True)


def _deck_option(name: str, deck: Deck) -> Option:
    return Option(name, name, plural("{count} card", "{count} cards", deck.size))


def change(table: Table, key: str, value: str, catalog: Catalog) -> None:
    game = GAMES[table.game]
    settings = fixed_settings(game)
    other_keys = ["deck", "first", "game"] if game.deck else ["first", "game"]
    known = [*settings, *other_keys]
    if key not in known:
        unknown = msg("{game} has no setting '{key}'. It has: {keys}.", game=game.title, keys=", ".join(known))
        raise Refusal("unknown_setting", unknown.filled(key=excerpt(key)))
    if table.status != "lobby" and not (key in settings and settings[key].any_time):
        raise Refusal("not_in_lobby", msg("The setting '{key}' can be changed only in the lobby.", key=key))
    if key == "game":
        choose_game(table, value)
    elif key == "deck":
        _set(table, settings, key, value)
        deck_choice.chosen_deck(table, catalog)  # This raises Refusal if the deck can't be used.
    elif key == "first":
        first = table.roster.everyone.index(seating.find_seat(table, value))
        table.roster.everyone = table.roster.everyone[first:] + table.roster.everyone[:first]
    elif value in settings[key].values:
        _set(table, settings, key, value)
        table.lobby.timers_chosen |= key == "timers"
        if table.lobby.chosen is not None:
            table.lobby.chosen = sorted({*table.lobby.chosen, f"{game.id}.{key}"})
    else:
        unknown = msg("'{value}' is not a value of {key}. Choose from: {values}.", value=excerpt(value), key=key)
        raise Refusal("bad_value", unknown.filled(values=", ".join(settings[key].values)))


def _set(table: Table, settings: dict[str, Setting], key: str, value: str) -> None:
    """A preset changes other settings. Turning it off restores them, except those that the host has changed since."""
    if key in settings and settings[key].implies:
        table.settings |= table.lobby.before_preset
        implied = settings[key].implies.get(value, {})
        table.lobby.before_preset = {name: table.settings[name] for name in implied}
        table.settings |= implied
    elif value != table.settings[key]:
        table.lobby.before_preset.pop(key, None)
    table.settings[key] = value
    _unset_broken_presets(table, settings)


def _unset_broken_presets(table: Table, settings: dict[str, Setting]) -> None:
    """A preset is shown only while all that it implies is true."""
    for preset in settings.values():
        implied = preset.implies.get(table.settings[preset.key], {})
        if any(table.settings[name] != wanted for name, wanted in implied.items()):
            table.settings[preset.key] = preset.default
