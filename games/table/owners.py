"""Who may see, change and delete each thing. The rules, the hub and every transport ask here, and decide nothing.

| Thing        | Owner                          | Who sees it                                             |
| the server   | whoever runs it                | this machine's own networks                             |
| a table      | who opened it or was handed it | those who have its code                                 |
| a seat       | the key that took it           | its rejoin token is shown only on request               |
| a chat line  | its writer                     | those who were at the table when it was said            |
| a room photo | whoever added it               | they and the table's owner, until it is dealt           |
| an upload    | the key that made it           | tables at which its owner sits                          |
| an album     | all who played in it           | they do; a story is its speaker's to take out           |

A key is an SSH key's fingerprint, or a digest of a browser's cookie.
"""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from hashlib import sha256
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_network
from itertools import chain
from typing import TypeVar

from decks.library.catalog import Catalog, GuestDeck
from games.kit.records import Album, StoryRecord
from games.protocol.panels import ChatLine, NewsLine
from games.table.seat import Seat
from games.table.table import Table

Line = TypeVar("Line", ChatLine, NewsLine)

# The server

_LOOPBACK = "127.0.0.0/8", "::1"
_PRIVATE = "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "fc00::/7"
_LINK_LOCAL = "169.254.0.0/16", "fe80::/10"
_TAILSCALE = "100.64.0.0/10"
_NEARBY = [ip_network(each) for each in (*_LOOPBACK, *_PRIVATE, *_LINK_LOCAL, _TAILSCALE)]


def is_nearby(address: IPv4Address | IPv6Address, own_subnets: Iterable[IPv4Network | IPv6Network]) -> bool:
    """Whether it may connect to a server that has no password or key list."""
    return any(address in network for network in chain(_NEARBY, own_subnets))


# A table


def is_listed(table: Table) -> bool:
    """Whether somebody with no code may see its code and its players' names."""
    return table.settings["listed"] == "yes" and table.roster.attended and not table.roster.locked


def may_stand_in(seat: Seat) -> bool:
    """Whether hosting may pass to this seat without anybody handing it over."""
    return seat.met_owner


def may_remove(table: Table, seat: Seat) -> bool:
    """Whether the host may remove this seat. Somebody who stands in can't remove the owner."""
    return seat.id != table.roster.owner


# A seat


def may_take(seat: Seat, key: str | None) -> bool:
    """Whether this key has had the seat, and so may take it without its token."""
    return key is not None and (key in seat.own_keys or key in seat.borrowers)


def new_token(table: Table, seat: Seat) -> str:
    """For a seat that the rules make. Nobody can work it out, since the seed is secret."""
    return _digest(f"{table.dealer.seed} token {seat.id} {seat.rejoin}")[:10]


def had_it_last(seat: Seat, key: str | None) -> bool:
    """Only the last key gets the seat automatically. Otherwise two devices would keep taking it from each other."""
    last = seat.borrowers[-1] if seat.borrowers else seat.key
    return key is not None and key == last


# A chat line


def lines_for(seat: Seat, lines: Sequence[Line]) -> tuple[Line, ...]:
    return tuple(line for line in lines if line.id >= seat.first_line)


# A room photo


def may_see_photo(table: Table, seat: int, added_by: int) -> bool:
    """Until it is dealt. Whoever may see it may also remove it."""
    return seat in (added_by, table.roster.owner)


def may_keep_the_rooms_cards(table: Table, seat: Seat) -> bool:
    return seat.id == table.roster.owner


# An upload


def may_change_deck(key: str | None, deck: GuestDeck) -> bool:
    return key is not None and deck.owner == key


def own_decks(catalog: Catalog, key: str | None) -> list[GuestDeck]:
    return [deck for deck in catalog.uploads if may_change_deck(key, deck)]


def decks_at(table: Table, catalog: Catalog) -> Catalog:
    """The decks that this table may see and play. Where two have one name, a stranger's shared deck gives way."""
    if not catalog.uploads:
        return catalog
    owners_own: list[GuestDeck] = []
    others_own: list[GuestDeck] = []
    for seat in sorted(table.seats, key=lambda seat: seat.id):
        keys = {*_keys_of(seat), seat_key(table, seat)}
        found = owners_own if seat.id == table.roster.owner else others_own
        found += [deck for deck in catalog.uploads if deck.owner in keys]
    shared = [deck for deck in catalog.uploads if deck.shared]
    return catalog.with_uploads(tuple(dict.fromkeys([*owners_own, *others_own, *shared])))


def seat_key(table: Table, seat: Seat) -> str:
    """A substitute key, to own the decks that a guest with no key saves. They are offered only at this table."""
    return f"seat:{night_of(table)}:{seat.id}"


# An album. A claim to one is a digest, so that nothing which is stored with it can be made into a token.


def token_claim(token: str) -> str:
    return _digest(token.strip().lower())


def key_claim(code: str, key: str) -> str:
    """The prefix is in capitals and tokens are read in lower case, so no token can have the same digest."""
    return _digest(f"KEY {code} {key}")


def claims_of(table: Table, seat: Seat) -> set[str]:
    claims = {key_claim(table.code, key) for key in _keys_of(seat)}
    if seat.rejoin:
        claims.add(token_claim(seat.rejoin))
    return claims


def has_played(table: Table, seat: Seat) -> bool:
    """Whether this seat now becomes one of the album's owners."""
    return seat.human and seat.role == "player" and not seat.away and table.status != "lobby"


def games_hidden_from_players(table: Table) -> int:
    """A new player sees as many earlier games as the album's owners who are playing. With no such owner, none."""
    playing = {seat.id for seat in table.players if not seat.away}
    return min(
        (owner.games_hidden for owner in table.album.owners if owner.seat in playing),
        default=table.night.games_finished,
    )


def share_of(album: Album, claims: set[str]) -> Album:
    """As much of it as they may see."""
    seats = _seats_claimed(album, claims)
    hidden = min(owner.games_hidden for owner in album.owners if owner.seat in seats)
    return Album(
        games=tuple(game for game in album.games if game.number > hidden),
        stories=tuple(story for story in album.stories if story.games_before >= hidden),
        owners=tuple(owner for owner in album.owners if owner.games_hidden >= hidden),
    )


def may_open(album: Album, claims: set[str]) -> bool:
    return bool(_seats_claimed(album, claims))


def stories_of(album: Album, claims: set[str], in_use: Collection[int] = ()) -> list[StoryRecord]:
    """Those that may be taken out. People share keys, so a seat that is `in_use` is somebody else's."""
    seats = _seats_claimed(album, claims).difference(in_use)
    return [story for story in album.stories if story.seat in seats]


def night_of(table: Table) -> str:
    """An id for this table's night. It is made from the seed, because table codes are reused."""
    return _digest(table.dealer.seed + " night")


def _seats_claimed(album: Album, claims: set[str]) -> set[int]:
    return {owner.seat for owner in album.owners if not claims.isdisjoint(owner.claims)}


def _keys_of(seat: Seat) -> set[str]:
    return {key for key in (*seat.own_keys, *seat.borrowers) if key}


@lru_cache(maxsize=2048)
def _digest(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()[:32]
