"""Reactions, as programs and screen readers send and get them."""

from tests.support.ssh_json import catch_up, play
from tests.support.ssh_lines import listener


def seen(guest):
    frames = [frame for frame in guest.heard if frame["type"] == "frame"]
    by_id = {each["id"]: each for frame in frames for each in frame["reactions"]}
    return [(each["value"], each["count"], each["seats"]) for each in by_id.values()]


async def test_anybody_reacts_and_everybody_sees_it_for_a_moment_and_nothing_is_saved(server, guests, clock):
    ana, bo = await guests.table("amnesia", 2)
    fan = await guests.enter(f"watch {ana.code}", "Fan")
    table = server.hub.find(ana.code).table
    await fan.do(command="react", value="gasp")
    await catch_up([ana, bo])
    assert seen(ana) == seen(bo) == seen(fan) == [("gasp", 1, ["Fan"])]
    assert server.hub.find(ana.code).table is table
    clock.advance(4)
    await bo.do(say="Hello")
    assert bo.frame["reactions"] == []
    assert "laugh, boo, gasp, clap" in await bo.refused(command="react", value="<b>")
    assert "needs" in await bo.refused(command="react")


async def test_a_flood_is_merged_and_its_senders_can_still_chat_and_play(guests, clock):
    party = await guests.table("amnesia", 4)
    for guest in party[1:]:
        for _ in range(300):
            await guest.do(command="react", value="clap")
    clock.advance(1)
    await party[1].do(say="Still here")
    await party[1].answer("roll")
    await catch_up(party)
    assert seen(party[0]) == [("clap", 1, ["Bo"]), ("clap", 3, [])]


async def test_the_verifiers_reactions_wait_for_the_verdict(guests, clock):
    party = ana, bo, chidi = await guests.table("amnesia", 3)
    await play(party, "declare")
    lines = len(chidi.heard)
    await bo.do(command="react", value="laugh")
    clock.advance(5)
    await chidi.do()
    assert len(chidi.heard) == lines + 1
    await play(party, "ready")
    assert seen(ana) == [("laugh", 1, ["Bo"])]


async def test_the_host_turns_them_off(guests):
    ana, bo = await guests.table("memoria", 2)
    await ana.do(command="set", key="reactions", value="off")
    assert "turned reactions off" in await bo.refused(command="react", value="boo")
    assert "react" not in [control["command"] for control in bo.frame["controls"]]


async def test_plain_lines_have_a_command_for_each(server, guests, clock):
    ana = await guests.enter("new amnesia", "Ana")
    async with listener(server.port, f"join {ana.code} --name Bo") as bo:
        await bo.hears("At the table")
        await bo.says("/boo", "Bo boos.")
        clock.advance(1)
        await ana.do(command="react", value="laugh")
        await bo.hears("Ana laughs.")
