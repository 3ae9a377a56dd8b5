"""Who is at a table, who runs it, and who may come in. All of it is saved."""

from msgspec import Struct

from games.table.seat import Guessing, Seat


class Barred(Struct, frozen=True):
    """Somebody whom the host removed."""

    name: str
    key: str | None
    seat: Seat | None = None  # As it was, in case they are let back in. A spectator has none.


class Roster(Struct):
    everyone: list[Seat] = []  # Clockwise, with the spectators among them.
    next_id: int = 1
    departed: dict[int, str] = {}  # The names of players who have left this game.
    seats_by_key: dict[str, list[int]] = {}
    owner: int | None = None  # Whoever opened the table, or was handed it.
    host: int | None = None  # The owner, or whoever stands in while they are away.
    awaits_first_guest: bool = False  # A TV has opened the table, and nobody has sat down yet.
    locked: bool = False
    barred: list[Barred] = []
    readmitted: list[Seat] = []  # Each waits, with its score, for the guest who has been let back in.
    tallies: dict[str, Guessing] = {}  # Those of spectators who have dropped, by key and name.
    screens: list[str] = []  # The keys of the TVs that have shown it, which a lock lets in. Empty is a TV with none.

    @property
    def attended(self) -> bool:
        """Whether any person who has a seat is connected."""
        return any(seat.human and not seat.away and seat.role != "watcher" for seat in self.everyone)

    @property
    def language(self) -> str:
        """The host's language."""
        return next((seat.language for seat in self.everyone if seat.id == self.host), "en")

    def find(self, seat_id: int) -> Seat | None:
        for seat in self.everyone:  # A move calls this many times, and a generator takes three times as long.
            if seat.id == seat_id:
                return seat
        return None

    def is_active(self, seat_id: int) -> bool:
        """Whether the game still waits for this seat."""
        seat = self.find(seat_id)
        return seat is not None and not seat.gone

    def is_connected(self, seat_id: int) -> bool:
        seat = self.find(seat_id)
        return seat is not None and not seat.away

    def seats_of(self, seat_id: int) -> set[int]:
        """Every seat that the person in this one has had."""
        seat = self.find(seat_id)
        return {seat_id, *seat.earlier_seats} if seat else {seat_id}

    def recognise(self, seat: Seat) -> None:
        """Link a seat to the empty ones that its key has had. People share keys, so a seat in use is someone else's."""
        if seat.key is None:
            return
        used_by_key = self.seats_by_key.get(seat.key, [])
        empty = {other for other in used_by_key if not self.is_connected(other)}
        seat.earlier_seats = sorted({*seat.earlier_seats, *empty} - {seat.id})
        self.seats_by_key[seat.key] = sorted({*used_by_key, *seat.earlier_seats, seat.id})

    def admit_latecomers(self) -> list[int]:
        latecomers = [seat for seat in self.everyone if seat.role == "waiting"]
        for seat in latecomers:
            seat.role = "player"
            self.recognise(seat)
        return [seat.id for seat in latecomers]
