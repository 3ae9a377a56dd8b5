"""Who owns the table, and who hosts it while they are away."""

from games.table import owners
from games.table.seat import Seat
from games.table.table import Table


def ensure_a_host(table: Table, order: list[int]) -> None:
    """`order` has the seats clockwise from the host, as they were before this event."""
    if table.roster.owner is not None and table.roster.host is not None and table.roster.is_active(table.roster.host):
        return
    place = {seat_id: at for at, seat_id in enumerate(order)}
    people = sorted((seat for seat in table.seats if seat.human), key=lambda seat: place.get(seat.id, len(place)))
    if table.roster.owner is None and people:  # The owner has given up their seat.
        heir = min(people, key=lambda seat: (not owners.may_stand_in(seat), seat.away))
        table.roster.owner = heir.id
    if table.roster.host is not None and table.roster.is_active(table.roster.host):
        return
    stand_ins = [seat.id for seat in people if owners.may_stand_in(seat) and not (seat.away or seat.idle)]
    if host := next(iter(stand_ins), table.roster.host or table.roster.owner):
        _appoint(table, host)


def hand_over(table: Table, giver: Seat, heir: Seat) -> None:
    """Somebody who only stands in can pass on only that."""
    if giver.id == table.roster.owner:
        table.roster.owner = heir.id
    _appoint(table, heir.id)


def give_back(table: Table, seat: Seat) -> None:
    """This seat has shown that somebody is in it. If it is the owner's, they host again."""
    if seat.id == table.roster.owner:
        meet_the_owner(table)
        _appoint(table, seat.id)


def meet_the_owner(table: Table) -> None:
    for seat in table.roster.everyone:
        seat.met_owner |= not seat.away


def _appoint(table: Table, host: int) -> None:
    if table.roster.host != host:
        table.roster.host = host
        table.chat.announce("new_host", name=table.name(host))
