import asyncio

import pytest

from server.frontends.lines import LONGEST_LINE, PipedLines
from server.session.limits import GuessThrottle, RateLimit
from tests.support.clock import ManualClock
from tests.support.serving import serving
from tests.support.ssh_json import eventually, guests_of


@pytest.mark.parametrize("limit", ["max_tables", "max_connections", "max_per_address"])
async def test_a_limit_is_refused_by_name_until_there_is_room_again(tmp_path, limit):
    async with serving(tmp_path, **{limit: 2}) as server, guests_of(server.port) as guests:
        first, _ = [await guests.enter("new amnesia") for _ in range(2)]
        status, _, error = await guests.run("new amnesia")
        assert status == 1 and "limit" in error and "--" + limit.replace("_", "-") in error
        await first.do(command="leave")
        for connection in (first.connection, guests.connections[-1]):
            connection.close()
        await eventually(lambda: server.connection_limit.why_no_room("127.0.0.1") is None)
        assert (await guests.enter("new amnesia")).frame["status"] == "lobby"


async def test_a_flood_of_chat_is_refused_by_name_and_the_game_goes_on(guests, clock):
    ana, _ = await guests.table("amnesia", 2)
    for _ in range(RateLimit.BURST):
        await ana.do(say="Hi")
    assert "20 chat lines and commands a second" in await ana.refused(say="Hi")
    await ana.answer("roll")
    clock.advance(1)
    await ana.do(say="Hi")


@pytest.mark.parametrize("guess", ["join ZZZZ", "rejoin zzzzzzzz"])
async def test_wrong_codes_and_tokens_are_slowed(guests, clock, guess):
    for _ in range(GuessThrottle.BUDGET + 1):
        await guests.run(guess)
    guessing = asyncio.create_task(guests.run(guess))
    await eventually(lambda: clock.rings_in(0.25))
    assert not guessing.done()
    clock.advance(0.25)
    assert (await guessing)[0] == 1


async def test_the_wait_doubles_to_a_ceiling_and_spares_other_addresses():
    clock, waits = ManualClock(0), []
    guesses = GuessThrottle(clock)
    for _ in range(GuessThrottle.BUDGET - 2):
        guesses.count_wrong("192.0.2.1")
    for _ in range(9):
        guesses.count_wrong("192.0.2.1")
        await guesses.wait_for_turn("192.0.2.2")
        turn = asyncio.create_task(guesses.wait_for_turn("192.0.2.1"))
        await asyncio.sleep(0)
        waits.append(sum(alarm.when - clock.now() for alarm in clock.alarms))
        clock.advance(waits[-1])
        await turn
    assert waits == [0, 0, 0.25, 0.5, 1, 2, 4, 4, 4]


async def test_a_line_that_never_ends_is_not_kept():
    class Firehose:
        chunks = iter([*[b"x" * LONGEST_LINE] * 200, b"\n{}\n", b""])

        async def read(self):
            return next(self.chunks)

    assert [line async for line in PipedLines(Firehose()).read()] == [None, b"{}"]


def test_the_addresses_of_one_ipv6_network_share_a_budget():
    throttle = GuessThrottle(ManualClock())
    for number in range(GuessThrottle.BUDGET + 1):
        throttle.count_wrong(f"2001:db8:1:2::{number:x}")
    assert throttle._blocked_until("2001:db8:1:2:ffff::1") and not throttle._blocked_until("2001:db8:1:3::1")
