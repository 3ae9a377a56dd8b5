"""What the home screen offers."""

from games.engine.registry import GAMES
from games.protocol.frames import Option, Prompt
from games.table import owners
from games.table.seat import Seat
from server.hub.hub import Guest, Hub, ListedTable
from server.hub.live_table import LiveTable
from words.message import listing, msg

MOST_LISTED = 3

_JOIN = Option("code", msg("Join with a code"), msg("It is on the host's screen, and on the TV."))
_ALBUMS = Option("albums", msg("Your albums"), msg("The nights that you have played here."))
_DECKS = Option("decks", msg("Your decks"), msg("Your own phrases and photos."))


class HomeMenu:
    """Tables open and close while the menu is shown. Options are only added at the end, so that none changes number."""

    def __init__(self, hub: Hub, guest: Guest) -> None:
        self._hub = hub
        self._codes: list[str] = []
        away_first = sorted(hub.seats_with_key(guest.key), key=lambda found: not found[1].away)
        waiting_seats: list[Option] = []
        other_seats: list[Option] = []
        for live, seat in away_first[:MOST_LISTED]:
            option = seat_option(f"seat:{live.table.code}:{seat.id}", live, seat)
            if seat.away and live.table.status != "over":
                waiting_seats.append(option)
            else:
                other_seats.append(option)
        practice = msg("Learn it against bots, in a few minutes.")
        self._options = [
            *waiting_seats,
            _JOIN,
            *(Option(f"new:{game.id}", msg("Start {game}", game=game.title), game.blurb) for game in GAMES.values()),
            *(
                Option(f"practice:{game.id}", msg("Practice: {game}", game=game.title), practice)
                for game in GAMES.values()
                if game.practice
            ),
            *other_seats,
        ]
        if guest.client != "web":  # The page has links to these.
            self._options.append(_ALBUMS)
            has_an_editor = guest.client == "app" and guest.key is not None
            if has_an_editor or owners.own_decks(hub.catalog, guest.key):
                self._options.append(_DECKS)

    def prompt(self) -> Prompt:
        listed = self._hub.listed
        # Those where a guest would play at once come first, and the newest first among them.
        newest_first = reversed(listed.values())
        best_first = sorted(newest_first, key=lambda table: table.full or table.under_way)
        for table in best_first[:MOST_LISTED]:
            if table.code not in self._codes and len(self._codes) < 2 * MOST_LISTED:
                self._codes.append(table.code)
        tables = (_table_option(code, listed.get(code)) for code in self._codes)
        return Prompt("home", msg("What shall we play?"), options=(*self._options, *tables))


def seat_option(option_id: str, live: LiveTable, seat: Seat) -> Option:
    if seat.away:
        label = msg("Continue as {name}")
        hint = msg("{game} at table {code}.")
    else:
        label = msg("Take over as {name}")
        hint = msg("{game} at table {code}; its other connection is closed.")
    game = GAMES[live.table.game].title
    names = listing(each.name for each in live.table.roster.sharing(seat.id))
    return Option(option_id, label.filled(name=names), hint.filled(game=game, code=live.table.code))


def _table_option(code: str, table: ListedTable | None) -> Option:
    label = msg("Join table {code}", code=code)
    if table is None:
        return Option(f"table:{code}", label, msg("It is no longer listed."))
    if table.full:
        hint = msg("{game} with {names} (full).")
    elif table.under_way:
        hint = msg("{game} with {names} (under way).")
    else:
        hint = msg("{game} with {names}.")
    return Option(f"table:{code}", label, hint.filled(game=GAMES[table.game].title, names=listing(table.names)))
