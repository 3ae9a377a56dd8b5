"""Which keys a seat belongs to, as it moves from one device to another."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from games.protocol.frames import Client
from games.protocol.requests import Reason, Refusal
from games.table import owners
from games.table.seat import MovingLink, Seat
from games.table.table import Table
from words.message import msg

LINK_LASTS = 600  # Seconds.
UNKNOWN_TOKEN = Reason("unknown_token", msg("No seat has that rejoin token. Check it, or join with the table's code."))

_MOST_KEYS = 16

Proof = Literal["key", "token", "link"]


class Return(Struct, frozen=True):
    seat: int
    key: str | None = None
    client: Client = "app"
    proof: Proof = "key"  # How they have shown that the seat is theirs.
    spare_token: str | None = None  # It takes the place of a rejoin token that somebody else has used.


def offer_link(seat: Seat, token: str, now: float) -> None:
    if seat.moving_link and seat.moving_link.expires > now:
        token = seat.moving_link.token
    seat.moving_link = MovingLink(token, now + LINK_LASTS)


def start_afresh(seat: Seat, key: str | None) -> None:
    """The seat has left a shared device, whose key must no longer lead to it."""
    seat.key = None
    seat.own_keys = [key] if key else []
    seat.borrowers = []


def note_return(table: Table, seat: Seat, event: Return) -> None:
    key = event.key
    if event.proof == "link":
        if seat.moving_link is None:  # Somebody else has used it since it was looked up.
            raise Refusal(*UNKNOWN_TOKEN)
        seat.moving_link = None
    if key in seat.own_keys:
        if seat.borrowers:
            _take_back(table, seat, event.spare_token)
    elif key and event.proof == "link" and not seat.borrowers:
        seat.own_keys = [*seat.own_keys, key][-_MOST_KEYS:]
    elif key or event.proof != "key":
        others = [other for other in seat.borrowers if other != key]
        seat.borrowers = [*others, key][-_MOST_KEYS:]


def _take_back(table: Table, seat: Seat, new_token: str | None) -> None:
    """The seat's first guest is back. Whoever used its token may have stolen it, so they lose the seat and album."""
    claims_before = owners.claims_of(table, seat)
    seat.borrowers = []
    seat.moving_link = None
    seat.rejoin = new_token or seat.rejoin
    lost_claims = claims_before - owners.claims_of(table, seat)
    album_owners = []
    for owner in table.album.owners:
        if owner.seat == seat.id:
            owner = replace(owner, claims=tuple(claim for claim in owner.claims if claim not in lost_claims))
        album_owners.append(owner)
    table.album = replace(table.album, owners=tuple(album_owners))
