"""Who is at a table, who runs it, and who may come in. All of it is saved."""

from msgspec import Struct

from games.table.seat import Guessing, Seat


class Barred(Struct, frozen=True):
    """Somebody whom the host removed."""

    name: str
    key: str | None
    seat: Seat | None = None  # As it was, in case they are let back in. A spectator has none.


class Device(Struct):
    """One phone, tablet or terminal that several seats share."""

    seats: list[int]
    shown: int  # The seat whose view it has.
    handed_over: bool = False  # That seat's player has said that they have it, so it may show their secrets.
    chosen_in_step: int | None = None  # Somebody has chosen `shown`, and it stays until the game goes on.


class Roster(Struct):
    everyone: list[Seat] = []  # Clockwise, with the spectators among them.
    next_id: int = 1
    departed: dict[int, str] = {}  # The names of players who have left this game.
    seats_by_key: dict[str, list[int]] = {}
    owner: int | None = None  # Whoever opened the table, or was handed it.
    host: int | None = None  # The owner, or whoever stands in while they are away.
    awaits_first_guest: bool = False  # A TV has opened the table, and nobody has sat down yet.
    devices: list[Device] = []
    locked: bool = False
    barred: list[Barred] = []
    readmitted: list[Seat] = []  # Each waits, with its score, for the guest who has been let back in.
    tallies: dict[str, Guessing] = {}  # Those of spectators who have dropped, by key and name.
    screens: list[str] = []  # The keys of the TVs that have shown it. Empty is a TV with none, which a lock keeps out.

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

    def device_of(self, seat_id: int) -> Device | None:
        for device in self.devices:
            if seat_id in device.seats:
                return device
        return None

    def sharing(self, seat_id: int) -> list[Seat]:
        """That seat, and any others on its device, clockwise."""
        device = self.device_of(seat_id)
        return [seat for seat in self.everyone if seat.id in (device.seats if device else (seat_id,))]

    def in_hand(self, seat: Seat) -> Seat:
        """The seat that this one's connection is showing now."""
        device = self.device_of(seat.id)
        return (device and self.find(device.shown)) or seat

    def sender_of_photos(self, seat: Seat) -> Seat:
        """Photos that are on their way stay with the player who chose them, even if the device is passed on."""
        return next((each for each in self.sharing(seat.id) if each.photos_coming), self.in_hand(seat))

    def take_off_its_device(self, seat_id: int) -> None:
        device = self.device_of(seat_id)
        if device is None:
            return
        device.seats.remove(seat_id)
        if not device.seats:
            self.devices.remove(device)
        elif device.shown == seat_id:
            device.shown = device.seats[0]
            device.handed_over = False
            device.chosen_in_step = None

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
