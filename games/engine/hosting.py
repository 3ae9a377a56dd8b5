"""Who owns the table, and who hosts it while they are away."""

from games.table import owners
from games.table.seat import Seat
from games.table.table import Table


def ensure_a_host(table: Table, order: list[int]) -> None:
    """`order` has the seats clockwise from the host, as they were before this event."""
    roster = table.roster
    host_is_active = roster.host is not None and (roster.is_active(roster.host) or _has_only_looked_away(table))
    if host_is_active and roster.owner is not None:
        return
    place = {seat_id: index for index, seat_id in enumerate(order)}
    people = sorted((seat for seat in table.seats if seat.human), key=lambda seat: place.get(seat.id, len(place)))
    if roster.owner is None and people:  # The owner has given up their seat.
        new_owner = min(people, key=lambda seat: (not owners.may_stand_in(seat), seat.away))
        roster.owner = new_owner.id
    if host_is_active:
        return
    stand_ins = [seat.id for seat in people if owners.may_stand_in(seat) and not (seat.away or seat.idle)]
    if stand_ins:
        _appoint(table, stand_ins[0])
    elif host := roster.host or roster.owner:
        _appoint(table, host)


def _has_only_looked_away(table: Table) -> bool:
    """An idle host stays the host for as long as the game can go on without them."""
    host = table.seat(table.roster.host or 0)
    return host is not None and not host.away and table.status == "playing" and not _needs_a_host(table)


def _needs_a_host(table: Table) -> bool:
    return table.clock.faulty or table.clock.paused or sum(not seat.gone for seat in table.seats) < 2


def hand_over(table: Table, giver: Seat, new_host: Seat) -> None:
    """The owner hands over the table as well. A host who stands in for the owner hands over only the hosting."""
    if giver.id == table.roster.owner:
        table.roster.owner = new_host.id
    _appoint(table, new_host.id)


def restore_if_owner(table: Table, seat: Seat) -> None:
    """Called when the person in this seat has done something. If they are the owner, they host again."""
    if seat.id == table.roster.owner:
        meet_the_owner(table)
        _appoint(table, seat.id)


def meet_the_owner(table: Table) -> None:
    for seat in table.roster.everyone:
        if not seat.away:
            seat.met_owner = True


def _appoint(table: Table, host: int) -> None:
    if table.roster.host != host:
        table.roster.host = host
        table.chat.announce("new_host", name=table.name(host))
