"""What the home screen offers. The first choice is the likeliest, so that Enter alone seats a guest."""

from games.engine.registry import GAMES
from games.kit.table import Seat
from games.protocol.frames import Option, Prompt, listing
from server.hub.hub import Hub, Listing
from server.hub.live_table import LiveTable

MOST_LISTED = 3


def home_menu(hub: Hub, key: str | None) -> Prompt:
    mine = sorted(hub.seats_with_key(key), key=lambda found: not found[1].away)[:MOST_LISTED]
    seats = [
        (seat.away and live.table.status != "over", seat_option(f"seat:{live.table.code}:{seat.id}", live, seat))
        for live, seat in mine
    ]
    tables = sorted(hub.listings.values(), key=lambda listed: not listed.note)[::-1][:MOST_LISTED]
    options = [
        *(option for urgent, option in seats if urgent),
        *map(_table_option, tables),
        *(Option(f"new:{game.id}", f"Start {game.title}", game.blurb) for game in GAMES.values()),
        *(
            Option(f"practice:{game.id}", "Practice", f"Learn {game.title} against bots, in three minutes.")
            for game in GAMES.values()
            if game.practice
        ),
        Option("code", "Code or token", "Find a table by its code, or take your seat back."),
        *(option for urgent, option in seats if not urgent),
    ]
    return Prompt("home", "What shall we play?", options=tuple(options))


def seat_option(option_id: str, live: LiveTable, seat: Seat) -> Option:
    where = f"{GAMES[live.table.game].title} at table {live.table.code}"
    if seat.away:
        return Option(option_id, f"Carry on as {seat.name}", f"{where}.")
    return Option(option_id, f"Take over as {seat.name}", f"{where}; its other connection is closed.")


def _table_option(table: Listing) -> Option:
    hint = f"{GAMES[table.game].title} with {listing(table.names)}{table.note and f' ({table.note})'}."
    return Option(f"table:{table.code}", f"Join table {table.code}", hint)
