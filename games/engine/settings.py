"""A table's settings: which there are, how they are shown, and changing them."""

from decks.library.catalog import Catalog
from decks.model import Deck, DeckError
from games.engine import seating
from games.engine.narrow_table import NarrowTable
from games.engine.registry import GAMES, fill_in_defaults, find_game, fixed_settings
from games.kit.settings import MODE, OF_EVERY_GAME, Setting
from games.protocol.frames import Option
from games.protocol.panels import SettingView
from games.protocol.requests import Refusal
from games.table import owners
from games.table.table import Table
from words.message import msg
from words.text import excerpt


def choose_game(table: Table, name: str) -> None:
    """Switch game. Each game's own settings are as it left them, and those that games share carry over."""
    game = find_game(name)
    if game.id == table.game:
        return
    old_values = table.settings
    settings = fixed_settings(game)
    table.lobby.other_games[table.game] = old_values
    table.game = game.id
    table.settings = table.lobby.other_games.pop(game.id, {})
    fill_in_defaults(table)
    for key in (shared.key for shared in (MODE, *OF_EVERY_GAME)):
        if key in old_values and key in settings:
            table.settings[key] = old_values[key]
    _unset_broken_presets(table, settings)


def shown(table: Table, catalog: Catalog) -> list[SettingView]:
    """The settings that can be changed now."""
    game = GAMES[table.game]
    fixed = []
    for key, setting in fixed_settings(game).items():
        can_change = setting.any_time or table.status == "lobby"
        if can_change and setting.matters(NarrowTable(table)):
            value = table.settings[key]
            label = setting.values[value]
            fixed.append(SettingView(key, setting.label, value, label, setting.options, setting.question))
    if table.status != "lobby":
        return fixed
    views = [view for view in fixed if view.key == MODE.key]
    if game.deck:
        deck = table.settings["deck"]
        deck_names = owners.decks_at(table, catalog).names(game.deck.kind)
        views.append(SettingView("deck", msg("Deck"), deck, deck, tuple(Option(name, name) for name in deck_names)))
    first_name = table.seats[0].name if table.seats else ""
    seat_options = tuple(Option(seat.name, seat.name) for seat in table.seats)
    game_options = tuple(Option(other.id, other.title) for other in GAMES.values())
    return [
        *views,
        SettingView("first", game.first_seat, first_name, first_name, seat_options, question=True),
        *(view for view in fixed if view.key != MODE.key),
        SettingView("game", msg("Game"), game.id, game.title, game_options),
    ]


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
        table.settings["deck"] = value
        chosen_deck(table, catalog)  # This raises Refusal if the deck can't be used.
    elif key == "first":
        first = table.roster.everyone.index(seating.find_seat(table, value))
        table.roster.everyone = table.roster.everyone[first:] + table.roster.everyone[:first]
    elif value in settings[key].values:
        _set(table, settings, key, value)
        if table.lobby.chosen is not None:
            table.lobby.chosen = sorted({*table.lobby.chosen, f"{game.id}.{key}"})
    else:
        unknown = msg("'{value}' is not a value of {key}. Choose from: {values}.", value=excerpt(value), key=key)
        raise Refusal("bad_value", unknown.filled(values=", ".join(settings[key].values)))


def chosen_deck(table: Table, catalog: Catalog) -> Deck | None:
    deck_use = GAMES[table.game].deck
    if deck_use is None:
        return None
    try:
        return owners.decks_at(table, catalog).choose(deck_use.kind, table.settings["deck"])
    except DeckError as error:
        raise Refusal("bad_deck", error.message) from None


def suggested_deck(table: Table, catalog: Catalog) -> str | None:
    """A deck in the host's language, if the table still has the default deck and that is in another language."""
    deck_use = GAMES[table.game].deck
    if deck_use is None or table.settings["deck"] != deck_use.default:
        return None
    default = catalog.decks.get(deck_use.default)
    language = table.roster.language
    if default is None or default.language in (None, language):
        return None
    return deck_in(language, table, catalog)


def preselect_deck(table: Table, catalog: Catalog) -> None:
    if deck := suggested_deck(table, catalog):
        table.settings["deck"] = deck


def deck_in(language: str, table: Table, catalog: Catalog) -> str | None:
    """The first deck for this game that is in that language. The game's default deck comes before the others."""
    deck_use = GAMES[table.game].deck
    if deck_use is None:
        return None
    offered = owners.decks_at(table, catalog)
    names = sorted(offered.names(deck_use.kind), key=lambda name: name != deck_use.default)
    return next((name for name in names if offered.decks[name].language == language), None)


def _set(table: Table, settings: dict[str, Setting], key: str, value: str) -> None:
    """A preset changes other settings. Turning it off restores them, except those that the host has changed since."""
    if settings[key].implies:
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
