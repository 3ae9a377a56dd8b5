"""A party behind one router mistypes things, and so does somebody who is guessing."""

import asyncio

import asyncssh
import pytest

from server.session.limits import GuessThrottle
from tests.support.clock import ManualClock
from tests.support.serving import serving
from tests.support.ssh_json import PATIENCE, eventually, guests_of
from tests.support.ssh_lines import listener

HERE = "127.0.0.1"


def use_up(throttle, address=HERE):
    for _ in range(GuessThrottle.BUDGET + 1):
        throttle.count_wrong(address)


async def test_eight_guests_each_mistype_the_password_three_times_and_nobody_waits(tmp_path):
    async with (
        serving(tmp_path, password="sesame") as server,
        guests_of(server.port) as guests,
        asyncio.timeout(PATIENCE),
    ):
        slips = await asyncio.gather(*(guests.connect(password="barley") for _ in range(24)), return_exceptions=True)
        assert {type(slip) for slip in slips} == {asyncssh.PermissionDenied}
        assert (await guests.enter("new amnesia", password="sesame")).code  # The clock has not moved.


async def test_whoever_is_held_up_at_the_password_is_told_why(tmp_path):
    banners = []

    class Client(asyncssh.SSHClient):
        def auth_banner_received(self, message, language):
            banners.append(message)

    async with serving(tmp_path, password="sesame") as server, guests_of(server.port) as guests:
        for _ in range(GuessThrottle.BUDGET + 1):
            await server.admission.admits_password("barley", HERE, pytest.fail)
        entering = asyncio.create_task(guests.connect(password="sesame", client_factory=Client))
        await eventually(lambda: banners)
        server.hub.clock.advance(1)
        await entering
    assert "Many wrong passwords have come from your address" in banners[0]


async def test_a_right_token_and_a_listed_table_never_wait_behind_wrong_codes(server, guests):
    ana = await guests.enter("new amnesia --set listed=yes", "Ana")
    use_up(server.codes)
    assert "You are Bo." in (await guests.run("", b"table\nBo\n"))[1]
    assert (await guests.enter(f"rejoin {ana.frame['rejoin']}")).frame["you"] == "Ana"


async def test_whoever_is_held_up_at_a_code_is_told_why_by_command_or_on_the_home_screen(server, guests, clock):
    ana = await guests.enter("new amnesia", "Ana")
    use_up(server.codes)
    async with listener(server.port, f"join {ana.code} --name Bo") as bo, listener(server.port) as chidi:
        await chidi.says("code", "four-letter code")
        await chidi.says(ana.code, "Many wrong table codes have come from your address")
        await bo.hears("Many wrong table codes have come from your address")
        clock.advance(1)
        await bo.hears("You are Bo.")
        await chidi.hears("What is your name?")


@pytest.mark.parametrize("connections", [1, 100])
async def test_past_the_budget_guessing_is_slow_however_many_connections_share_it_out(connections):
    clock, guessed = ManualClock(0), []
    throttle = GuessThrottle(clock)

    async def guess():
        while True:
            await throttle.wait_for_turn(HERE)
            throttle.count_wrong(HERE)
            guessed.append(clock.now())

    guessers = [asyncio.create_task(guess()) for _ in range(connections)]
    while clock.now() < 120:
        await eventually(lambda: len(clock.alarms) == connections)
        clock.advance(clock.alarms[0].when - clock.now())
    for guesser in guessers:
        guesser.cancel()
    assert GuessThrottle.BUDGET < len(guessed) < GuessThrottle.BUDGET + 120 / 3


async def test_slips_are_forgiven_in_time():
    clock = ManualClock(0)
    throttle = GuessThrottle(clock)
    use_up(throttle)
    clock.advance(10 * GuessThrottle.FORGIVEN_EVERY)
    for _ in range(9):
        throttle.count_wrong(HERE)
    await throttle.wait_for_turn(HERE, lambda: pytest.fail("It had to wait."))
    use_up(throttle)
    told = []
    waiting = asyncio.create_task(throttle.wait_for_turn(HERE, lambda: told.append(True)))
    await eventually(lambda: told)
    waiting.cancel()
