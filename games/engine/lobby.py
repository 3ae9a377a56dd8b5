"""Starting a game, and coming back for another."""

from decks.library.catalog import Catalog
from decks.model import LONG_SHOT
from games.engine import deck_choice, favourites, rules, seating, stories
from games.engine.narrow_table import NarrowTable
from games.engine.registry import GAMES, fill_in_defaults
from games.protocol.requests import Refusal
from games.table.table import Table
from words.message import NOTHING, Message, msg, plural


def why_not_start(table: Table, catalog: Catalog) -> Message | None:
    game = GAMES[table.game]
    capacity = game.capacity(table.settings)
    if len(table.seats) > capacity:
        return msg(
            "{game} seats {capacity} with these settings, and there are {seated} of you.",
            game=game.title,
            capacity=capacity,
            seated=len(table.seats),
        )
    if sum(not seat.gone for seat in table.seats) < 2:
        return msg("Waiting for a second player. You can add a bot.")
    if table.roster.devices and NarrowTable(table).typed:
        return msg("People who share a device can only talk. Choose talking, or give each a device.")
    try:
        deck = deck_choice.chosen_deck(table, catalog)
    except Refusal as refusal:
        return refusal.message
    if reason := game.why_not_start(NarrowTable(table)):
        return reason
    if game.deck and deck:
        return game.deck.why_too_small(NarrowTable(table), deck)
    return None


def start(table: Table, catalog: Catalog) -> None:
    game = GAMES[table.game]
    deck = deck_choice.chosen_deck(table, catalog)
    table.deck = game.deck.complete(NarrowTable(table), deck) if game.deck and deck else None
    table.status = "playing"
    table.night.games_started += 1
    rules.start(table)


def translate_practice(table: Table, old_language: str, catalog: Catalog) -> None:
    """The host has changed language. If the deck was chosen for the old one, the practice starts again with another."""
    deck_use = GAMES[table.game].deck
    default = deck_use.default if deck_use else None
    old_deck = deck_choice.deck_in(old_language, table, catalog) or default
    deck = deck_choice.deck_in(table.roster.language, table, catalog) or default
    if deck and deck != old_deck == table.settings["deck"]:
        table.settings["deck"] = deck
        table.checkpoint = None
        start(table, catalog)
    else:
        GAMES[table.game].translate_bots(table.match, NarrowTable(table), old_language)


def tidy(table: Table) -> None:
    """After any change in the lobby: seat those who wait for a seat, and preselect the settings that suit them all."""
    game = GAMES[table.game]
    for seat in [seat for seat in table.roster.everyone if seat.wants_seat]:
        if not seating.why_no_seat(table):
            seating.sit(table, seat)
    if table.lobby.chosen is not None:
        preselected = game.preselect(NarrowTable(table)).items()
        table.settings |= {key: value for key, value in preselected if f"{game.id}.{key}" not in table.lobby.chosen}
    if not table.lobby.timers_chosen and table.settings["timers"] in ("normal", "thinking"):
        table.settings["timers"] = "normal" if NarrowTable(table).typed else "thinking"
    if game.contributions:
        game.contributions.tidy(NarrowTable(table))


def reopen(table: Table) -> None:
    """Back to the lobby. The result is counted only now, because until now it could be undone."""
    if table.status == "over":
        favourites.carry_over(table)
        table.night.wins |= {seat: table.night.wins.get(seat, 0) + 1 for seat in table.winners}
        table.night.games_finished += 1
    table.status = "lobby"
    table.match = None
    table.deck = None
    table.winners = []
    table.roster.departed = {}
    table.clock.paused = table.clock.faulty = False
    table.checkpoint = table.night.result = None
    for seat in table.seats:
        seat.timeouts = 0
    stories.erase_told(table)
    table.clock.next_step()
    table.roster.admit_latecomers()
    seating.forget_old_seats(table)
    if table.practice:
        table.practice = False
        table.settings = {}
        table.lobby.before_preset = {}
        table.lobby.timers_chosen = False
        fill_in_defaults(table)
    tidy(table)


def how_long_the_deck_lasts(table: Table, catalog: Catalog) -> Message:
    deck_use = GAMES[table.game].deck
    try:
        deck = deck_choice.chosen_deck(table, catalog)
    except Refusal:
        return NOTHING
    needed = deck_use.cards_needed(NarrowTable(table)) if deck_use else 0
    if deck is None or not needed:
        return NOTHING
    cards = deck.size - len(deck.categories.get(LONG_SHOT, ()))
    if cards >= needed:
        return plural("The deck lasts {count} game.", "The deck lasts {count} games.", cards // needed)
    short = msg("Cards will repeat: the deck has {cards}, and a game deals about {needed}.")
    return short.filled(cards=cards, needed=needed)
