"""What all the parts of one guest's session need to know."""

from dataclasses import dataclass

from games.protocol.requests import Refusal
from games.table.seat import Seat
from games.table.table import Table
from server.hub.hub import Guest
from server.hub.seat_connection import NOT_SEATED, SeatConnection
from server.session.directions import Directions
from server.session.services import Services


@dataclass
class Visit:
    services: Services
    guest: Guest
    directions: Directions
    connection: SeatConnection | None = None  # None at the home screen.

    @property
    def table(self) -> Table | None:
        return self.connection.live.table if self.connection else None

    @property
    def seat(self) -> Seat | None:
        """On a shared device, the one that is shown. None at the home screen, and for a TV."""
        if self.connection is None:
            return None
        roster = self.connection.live.table.roster
        seat = roster.find(self.connection.seat)
        return seat and roster.in_hand(seat)

    def connected(self) -> SeatConnection:
        if self.connection is None:
            raise Refusal(*NOT_SEATED)
        return self.connection
