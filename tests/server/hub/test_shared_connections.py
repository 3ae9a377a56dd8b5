"""Several seats on one connection, as keys and tokens move them about."""

import pytest

from games.engine import events
from games.protocol.requests import Command
from tests.support.ssh_json import new_key


@pytest.mark.parametrize("shown", ["Ana", "Kid"])
async def test_a_seat_is_taken_back_from_somebody_who_added_another_to_it(guests, shown):
    anas_key, other_key = new_key(), new_key()
    ana = await guests.enter("new memoria --set mode=spoken", "Ana", key=anas_key)
    borrower = await guests.enter(f"rejoin {ana.frame['rejoin']}", key=other_key)
    await borrower.do(command="add_seat", text="Kid")
    await borrower.do(command="pass_to", seat=shown)
    await borrower.hang_up()
    ana = await guests.enter(f"join {ana.code}", key=anas_key)
    borrower = await guests.enter(f"join {ana.code}", key=other_key)
    await ana.do()
    assert [(each.frame["you"], each.frame["sharing"]) for each in (ana, borrower)] == [("Ana", []), ("Kid", [])]


async def test_a_seat_that_is_added_as_its_adder_leaves_does_not_count_as_connected(server, guests):
    ana, _ = await guests.table("memoria", 2, start=False, mode="spoken")
    live = server.hub.find(ana.code)
    for command in (Command("add_seat", text="Kid"), Command("leave")):
        live.post(events.Sent(live.table.seats[1].id, command))
    await server.hub.settled()
    await ana.do()
    assert ana.seat("Kid")["away"]


async def test_a_tv_in_plain_lines_is_not_told_that_it_hosts(guests):
    _, heard, _ = await guests.run("tv")
    assert "The first to join is the host." in heard and "You are the host" not in heard
