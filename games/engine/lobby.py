"""Choosing a game and its settings, starting it, and coming back for another."""

from typing import Any

from decks.library.catalog import Catalog
from decks.model import Deck, DeckError
from games.engine.registry import GAMES, find_game
from games.kit.game import Game
from games.kit.settings import LISTED, MODE, TIMERS, Setting
from games.kit.table import Table
from games.protocol.frames import Option
from games.protocol.panels import SettingView
from games.protocol.requests import Refusal


def fixed_settings(game: Game[Any]) -> dict[str, Setting]:
    return {setting.key: setting for setting in (MODE, *game.settings, TIMERS, LISTED)}


def settings_shown(table: Table, catalog: Catalog) -> list[SettingView]:
    game = GAMES[table.game]
    games = tuple(Option(each.id, each.title) for each in GAMES.values())
    deck, decks = table.settings["deck"], tuple(Option(name, name) for name in catalog.names(game.id))
    first, names = (
        table.seats[0].name if table.seats else "",
        tuple(Option(s.name, s.name) for s in table.seats),
    )
    mode, *rest = (
        SettingView(key, setting.label, table.settings[key], setting.values[table.settings[key]], setting.options)
        for key, setting in fixed_settings(game).items()
    )
    return [
        mode,
        SettingView("deck", "Deck", deck, deck, decks),
        SettingView("first", game.first_seat, first, first, names),
        *rest,
        SettingView("game", "Game", game.id, game.title, games),
    ]


def choose_game(table: Table, name: str) -> None:
    """Switch game, keeping the settings that all games share."""
    game = find_game(name)
    if table.settings and game.id == table.game:
        return
    shared = {each.key: table.settings.get(each.key, each.default) for each in (MODE, TIMERS, LISTED)}
    table.game = game.id
    table.settings = {each.key: each.default for each in game.settings} | shared | {"deck": game.deck}


def change_setting(table: Table, key: str, value: str, catalog: Catalog) -> None:
    settings = fixed_settings(GAMES[table.game])
    known = [*settings, "deck", "first", "game"]
    if key not in known:
        raise Refusal(f"{GAMES[table.game].title} has no setting '{key}'. It has: {', '.join(known)}.")
    if table.status != "lobby" and not (key in settings and settings[key].any_time):
        raise Refusal(f"The setting '{key}' can be changed only in the lobby.")
    if key == "game":
        choose_game(table, value)
    elif key == "deck":
        table.settings["deck"] = value
        chosen_deck(table, catalog)
    elif key == "first":
        at = next((at for at, seat in enumerate(table.everyone) if seat.name == value), None)
        if at is None:
            raise Refusal(f"Nobody here is called '{value}'.")
        table.everyone = table.everyone[at:] + table.everyone[:at]
    elif value in settings[key].values:
        _set(table, settings, key, value)
    else:
        raise Refusal(f"'{value}' is not a value of {key}. Choose from: {', '.join(settings[key].values)}.")


def _set(table: Table, settings: dict[str, Setting], key: str, value: str) -> None:
    table.settings |= {key: value, **settings[key].implies.get(value, {})}
    for preset in settings.values():
        implied = preset.implies.get(table.settings[preset.key], {})
        if any(table.settings[name] != wanted for name, wanted in implied.items()):
            table.settings[preset.key] = preset.default


def chosen_deck(table: Table, catalog: Catalog) -> Deck:
    try:
        return catalog.choose(table.game, table.settings["deck"])
    except DeckError as error:
        raise Refusal(str(error)) from None


def obstacle(table: Table, catalog: Catalog) -> str | None:
    """Why the game can't start yet."""
    game = GAMES[table.game]
    capacity = game.capacity(table.settings)
    if len(table.seats) > capacity:
        return f"{game.title} seats {capacity} with these settings, and there are {len(table.seats)} of you."
    if sum(not seat.gone for seat in table.seats) < 2:
        return "Waiting for a second player. A bot will do."
    try:
        return game.obstacle(table, chosen_deck(table, catalog))
    except Refusal as refusal:
        return str(refusal)


def start(table: Table, catalog: Catalog) -> None:
    game = GAMES[table.game]
    table.deck = game.complete(chosen_deck(table, catalog), catalog)
    table.status = "playing"
    table.match = game.start(table)


def night_tally(table: Table) -> dict[int, int]:
    return {seat.id: table.wins.get(seat.id, 0) + (seat.id in table.winners) for seat in table.seats}


def reopen(table: Table) -> None:
    """Back to the lobby. The result is counted only now, because until now it could be undone."""
    table.wins, table.games = night_tally(table), table.games + 1
    table.status, table.match, table.deck, table.winners, table.departed = "lobby", None, None, [], {}
    table.written = [phrase for phrase in table.written if not phrase.played and table.seat(phrase.author)]
    table.admit_waiting()
    if table.practice:
        table.practice, table.settings = False, {}
        choose_game(table, table.game)
