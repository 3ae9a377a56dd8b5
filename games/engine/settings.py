"""A table's settings: which there are, how they are shown, and changing them."""

from collections.abc import Iterator

from decks.library.catalog import Catalog
from decks.model import Card, Deck, DeckError, PhraseCard
from games.engine import seating
from games.engine.narrow_table import NarrowTable
from games.engine.registry import GAMES, fill_in_defaults, find_game, fixed_settings
from games.kit.settings import MODE, OF_EVERY_GAME, PRESET, Setting
from games.protocol.frames import Option
from games.protocol.panels import PictureView, SettingView
from games.protocol.requests import Refusal
from games.table import owners
from games.table.table import Table
from words.message import msg, plural
from words.text import excerpt

_MAIN = (MODE.key, "game", "deck", PRESET)
_SAMPLES = 3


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


def samples(table: Table, catalog: Catalog) -> tuple[PictureView, ...]:
    """Three of the deck's cards. A phrase is cut short, since nobody may know a whole one before it is read."""
    try:
        deck = chosen_deck(table, catalog)
    except Refusal:
        return ()
    cards = deck.cards if deck else ()
    return tuple(map(_sample, range(_SAMPLES), cards[:: max(1, len(cards) // (_SAMPLES + 1))]))


def _sample(number: int, card: Card) -> PictureView:
    if isinstance(card, PhraseCard):
        first_half = card.easy[: len(card.easy) // 2]
        return PictureView(str(number), f"{first_half.rpartition(' ')[0] or first_half}…")
    return PictureView(str(number), card.white.shown, emoji=card.white.emoji, asset=card.white.asset)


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
        chosen_deck(table, catalog)  # This raises Refusal if the deck can't be used.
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
