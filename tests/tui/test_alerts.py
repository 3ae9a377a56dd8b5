"""Saying that the move is yours."""

import re

from tests.support.players import CTRL_C, ENTER


def alerts(raw):
    return raw.count(b"\a"), re.findall(rb"\x1b\](?:9|777);(.*?)\x1b\\", raw)


async def test_your_move_rings_once_sets_the_title_and_notifies_and_the_title_is_put_back(night):
    ana, bo = await night.seat("memoria", ("Ana", "Bo"))
    assert alerts(bo.raw) == (0, []) and bo.rows and bo.screen.title == "Misremember"
    await ana.press(ENTER)
    await bo.press("1", ENTER)
    assert (
        alerts(bo.raw) == (1, [b"Misremember: Your move"]) and bo.rows and bo.screen.title == "Your move - Misremember"
    )
    await bo.press("1", ENTER, "Once.", ENTER, ENTER)
    assert bo.rows and bo.screen.title == "Misremember"
    await bo.press(CTRL_C, CTRL_C)
    await bo.session
    assert (
        bo.raw.index(b"\x1b[22;0t") < bo.raw.index(b"\x1b]2;") < bo.raw.rindex(b"\x1b]2;") < bo.raw.index(b"\x1b[23;0t")
    )


async def test_each_can_be_switched_off_and_that_is_remembered(night):
    ana = await night.connect("new amnesia --bots 1 --name Ana", key="SHA256:ana")
    for alert in ("The bell", "The window's title", "A notification"):
        await ana.press("m")
        await ana.choose("Alerts")
        await ana.choose(alert)
    await ana.hang_up()
    ana = await night.connect(key="SHA256:ana")
    await ana.press(ENTER)
    assert "Roll the die" in ana.words and alerts(ana.raw) == (0, []) and b"\x1b]2;" not in ana.raw


async def test_an_old_terminal_is_sent_nothing_that_it_would_print(night):
    ana = await night.connect("new amnesia --bots 1 --name Ana", environment={"TERM": "vt100"})
    await ana.press(ENTER)
    assert b"\a" in ana.raw and not re.search(rb"\x1b[\]_P]", ana.raw)
