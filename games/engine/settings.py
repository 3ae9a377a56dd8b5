"""A table's settings: which there are, how they are shown, and changing them."""

from decks.library.catalog import Catalog
from decks.model import Deck, DeckError
from games.engine import seating
from games.engine.narrow_table import NarrowTable
from games.engine.registry import GAMES, fill_in_defaults, find_game, fixed_settings
from games.kit.settings import LISTED, MODE, TIMERS, Setting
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
    old, fixed = table.settings, fixed_settings(game)
    table.lobby.other_games[table.game] = old
    table.game, table.settings = game.id, table.lobby.other_games.pop(game.id, {})
    fill_in_defaults(table)
    table.settings |= {key: old[key] for key in {MODE.key, TIMERS.key, LISTED.key} & old.keys() & fixed.keys()}
    _unset_broken_presets(table, fixed)


def shown(table: Table, catalog: Catalog) -> list[SettingView]:
    """Those that can be changed now."""
    game = GAMES[table.game]
    fixed = [
        SettingView(key, each.label, table.settings[key], each.values[table.settings[key]], each.options, each.question)
        for key, each in fixed_settings(game).items()
        if (each.any_time or table.status == "lobby") and each.matters(NarrowTable(table))
    ]
    if table.status != "lobby":
        return fixed
    views = [each for each in fixed if each.key == MODE.key]
    if game.deck:
        deck, decks = table.settings["deck"], owners.decks_at(table, catalog).names(game.deck.kind)
        views.append(SettingView("deck", msg("Deck"), deck, deck, tuple(Option(name, name) for name in decks)))
    first, names = table.seats[0].name if table.seats else "", tuple(Option(s.name, s.name) for s in table.seats)
    return [
        *views,
        SettingView("first", game.first_seat, first, first, names, question=True),
        *(each for each in fixed if each.key != MODE.key),
        SettingView("game", msg("Game"), game.id, game.title, tuple(Option(g.id, g.title) for g in GAMES.values())),
    ]


def change(table: Table, key: str, value: str, catalog: Catalog) -> None:
    game = GAMES[table.game]
    settings = fixed_settings(game)
    known = [*settings, *(["deck"] if game.deck else []), "first", "game"]
    if key not in known:
        unknown = msg("{game} has no setting '{key}'. It has: {keys}.", game=game.title, keys=", ".join(known))
        raise Refusal("unknown_setting", unknown.filled(key=excerpt(key)))
    if table.status != "lobby" and not (key in settings and settings[key].any_time):
        raise Refusal("not_in_lobby", msg("The setting '{key}' can be changed only in the lobby.", key=key))
    if key == "game":
        choose_game(table, value)
    elif key == "deck":
        table.settings["deck"] = value
        chosen_deck(table, catalog)
    elif key == "first":
        at = table.roster.everyone.index(seating.find_seat(table, value))
        table.roster.everyone = table.roster.everyone[at:] + table.roster.everyone[:at]
    elif value in settings[key].values:
        _set(table, settings, key, value)
        if table.lobby.chosen is not None:
            table.lobby.chosen = sorted({*table.lobby.chosen, f"{game.id}.{key}"})
    else:
        unknown = msg("'{value}' is not a value of {key}. Choose from: {values}.", value=excerpt(value), key=key)
        raise Refusal("bad_value", unknown.filled(values=", ".join(settings[key].values)))


def chosen_deck(table: Table, catalog: Catalog) -> Deck | None:
    use = GAMES[table.game].deck
    try:
        return owners.decks_at(table, catalog).choose(use.kind, table.settings["deck"]) if use else None
    except DeckError as error:
        raise Refusal("bad_deck", error.message) from None


def suggested_deck(table: Table, catalog: Catalog) -> str | None:
    """One in the host's language, while the table has the usual deck and that is in another."""
    use = GAMES[table.game].deck
    usual = catalog.decks.get(use.default) if use and table.settings["deck"] == use.default else None
    if usual is None or usual.language in (None, table.roster.language):
        return None
    here = owners.decks_at(table, catalog)
    return next((name for name in here.names(usual.game) if here.decks[name].language == table.roster.language), None)


def _set(table: Table, settings: dict[str, Setting], key: str, value: str) -> None:
    """A preset sets what it implies, and puts that back when it is taken off. A change by hand outlasts it."""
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
