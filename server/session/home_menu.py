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
_DECKS = Option("decks", msg("Your decks"), msg("Those that you have uploaded or kept."))


class HomeMenu:
    """Tables come and go while it is open. So that no choice takes another's place, they are only added, at the end."""

    def __init__(self, hub: Hub, guest: Guest) -> None:
        self._hub = hub
        self._codes: list[str] = []
        mine = sorted(hub.seats_with_key(guest.key), key=lambda found: not found[1].away)[:MOST_LISTED]
        seats = [
            (seat.away and live.table.status != "over", seat_option(f"seat:{live.table.code}:{seat.id}", live, seat))
            for live, seat in mine
        ]
        practice = msg("Learn it against bots, in a few minutes.")
        self._options = [
            *(option for urgent, option in seats if urgent),
            _JOIN,
            *(Option(f"new:{game.id}", msg("Start {game}", game=game.title), game.blurb) for game in GAMES.values()),
            *(
                Option(f"practice:{game.id}", msg("Practice: {game}", game=game.title), practice)
                for game in GAMES.values()
                if game.practice
            ),
            *(option for urgent, option in seats if not urgent),
        ]
        if guest.client != "web":  # The page has links to these.
            self._options += [_ALBUMS, _DECKS] if owners.own_decks(hub.catalog, guest.key) else [_ALBUMS]

    def prompt(self) -> Prompt:
        listed = self._hub.listed
        # Those where a guest would play at once come first, and the newest first among them.
        best = sorted(listed.values(), key=lambda table: not (table.full or table.under_way))[::-1][:MOST_LISTED]
        self._codes = list(dict.fromkeys([*self._codes, *(table.code for table in best)]))[: 2 * MOST_LISTED]
        tables = (_table_option(code, listed.get(code)) for code in self._codes)
        return Prompt("home", msg("What shall we play?"), options=(*self._options, *tables))


def seat_option(option_id: str, live: LiveTable, seat: Seat) -> Option:
    if seat.away:
        label, hint = msg("Carry on as {name}"), msg("{game} at table {code}.")
    else:
        label, hint = msg("Take over as {name}"), msg("{game} at table {code}; its other connection is closed.")
    game = GAMES[live.table.game].title
    return Option(option_id, label.filled(name=seat.name), hint.filled(game=game, code=live.table.code))


def _table_option(code: str, table: ListedTable | None) -> Option:
    label = msg("Join table {code}", code=code)
    if table is None:
        return Option(f"table:{code}", label, msg("It is no longer listed."))
    if table.full:
        hint = msg("{game} with {names} (full).")
    else:
        hint = msg("{game} with {names} (under way).") if table.under_way else msg("{game} with {names}.")
    return Option(f"table:{code}", label, hint.filled(game=GAMES[table.game].title, names=listing(table.names)))
