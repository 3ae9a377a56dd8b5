"""A page's life apart from its sockets: pockets, other devices, and the TV."""

import re

from games.engine.keys import LINK_LASTS
from server.frontends import sleeping_phones
from server.hub.seat_connection import CLOSED_BY_OWNER
from tests.support.pages import visitors_of
from tests.support.players import Night
from tests.support.serving import serving
from tests.support.ssh_json import eventually


async def pocketed(server, page):
    """Returns once the server has seen the socket close."""
    alarms = set(server.hub.clock.alarms)
    await page.socket.close()
    await eventually(lambda: set(server.hub.clock.alarms) - alarms)


async def test_a_phone_in_a_pocket_is_away_only_once_it_holds_the_game_up(server, visitor):
    night, browser = Night(server), await visitor()
    ana = await (await visitor()).host("amnesia")
    await pocketed(server, await browser.join(night.table.code, "Bo"))
    await night.wait(300)
    await ana.answer("start")
    await night.wait(sleeping_phones.TO_RECONNECT - 1)
    assert not night.table.seats[1].away
    await night.wait(1)
    assert night.table.seats[1].away
    bo = await browser.connect(table=night.table.code, seat="Bo", again="true")
    assert bo.state["you"] == "Bo" and "Roll the die" in bo.words


async def test_a_host_whose_phone_locks_in_the_lobby_stays_the_host_but_not_for_ever(server, visitor):
    night = Night(server)
    ana = await (await visitor()).host("amnesia")
    bo = await (await visitor()).join(night.table.code, "Bo")
    await pocketed(server, ana)
    await night.wait(sleeping_phones.LONGEST_AT_A_TABLE - 1)
    assert not night.table.seats[0].away and night.table.roster.host == night.table.seats[0].id
    await night.wait(1)
    assert night.table.seats[0].away and await bo.send() is None and "Ana is away" in bo.words


async def test_a_reveal_lasts_its_usual_time_with_every_phone_in_a_pocket(server, visitor):
    night = Night(server)
    ana = await (await visitor()).host("amnesia")
    bo = await (await visitor()).join(night.table.code, "Bo")
    await ana.send(use="set:mode", value="spoken")
    await ana.answer("start")
    for page in [ana, bo] * 10:
        await page.send()
        first = re.search('name="answer" value="(.+?)"', page.state["dock"])
        if first and "has-stamp" not in page.state["mood"]:
            await page.answer(first[1])
    assert "has-stamp" in ana.state["mood"]
    for page in (ana, bo):
        await pocketed(server, page)
    reveal = night.table.match.phase
    await night.wait(8.9)
    assert night.table.match.phase == reveal
    await night.wait(0.2)
    assert type(night.table.match.phase) is not type(reveal) and not any(seat.away for seat in night.table.seats)


async def test_a_tab_that_wakes_by_itself_leaves_its_seat_to_the_tab_that_is_in_use(server, visitor):
    browser = await visitor()
    old = await browser.host("amnesia")
    await pocketed(server, old)
    new = await browser.connect(tab="2", table=old.state["table"])
    woken = await browser.connect(table=old.state["table"], seat="Ana", again="true")
    assert woken.state["ended"] and "another tab" in woken.words and await new.send(say="Mine") is None


async def test_a_transfer_works_once_and_for_a_while_from_a_browser_or_a_terminal(server, visitor, guests, clock):
    async def link(page):
        await page.send(use="transfer")
        return re.search(r"#seat=(\w+)", page.html)[1]

    first, second = await visitor(), await visitor()
    ana = await first.host("amnesia")
    stale = await link(ana)
    clock.advance(LINK_LASTS)
    assert "too old" in (await second.connect(transfer=stale)).words
    moved = await second.connect(transfer=(token := await link(ana)))
    assert moved.state["you"] == "Ana" and (await ana.receive())["ended"]
    assert "used already" in (await first.connect(transfer=token, tab="2")).words
    code = moved.state["table"]
    assert "Play here instead" in (await first.connect(table=code, seat="Ana", again="true")).words
    back = await first.connect(table=code)
    assert back.state["you"] == "Ana" and len(server.hub.find(code).table.seats) == 1
    assert (await guests.enter(f"rejoin {await link(back)}")).frame["you"] == "Ana"


async def test_the_tv_takes_no_seat_can_do_nothing_and_is_announced_once(server, visitor, guests):
    ana, tv = await guests.enter("new amnesia", "Ana"), await visitor()
    screens = [await tv.connect(table=ana.code.lower(), tv="true", tab=tab) for tab in "12"]
    assert "Scan to play" in screens[0].words
    for request in ({"say": "Hello"}, {"command": "sit"}, {"use": "transfer"}):
        assert await screens[0].send(**request) == "not_at_table"
    frame = await ana.do()
    assert (len(frame["seats"]), frame["watchers"]) == (1, []) and str(frame).count("A TV is showing") == 1
    await ana.send(command="leave")
    while not (await screens[0].receive()).get("ended"):
        pass
    assert "the table is closed" in screens[0].words


async def test_a_lock_keeps_out_a_new_tv_but_not_the_rooms_own_and_a_removed_guest_cannot_look_on(
    server, visitor, guests
):
    ana, tv, stranger, bo = await guests.enter("new amnesia", "Ana"), await visitor(), await visitor(), await visitor()
    await tv.connect(table=ana.code, tv="true")
    await bo.join(ana.code, "Bo")
    await ana.do(command="kick", seat="Bo", value="lock")
    told = [(await browser.connect(table=ana.code, tv="true", tab="2")).words for browser in (tv, stranger, bo)]
    assert (
        "Waiting for a second" in told[0]
        and "is locked" in told[1]
        and "Waiting for" not in told[1]
        and "removed you" in told[2]
    )


async def test_a_spectator_comes_back_as_one(visitor, guests):
    (ana, *_), browser = await guests.table("amnesia", 8, start=False), await visitor()
    state = (await browser.join(ana.code, "Wyn")).state
    assert (state["you"], state["watching"]) == (None, "Wyn")
    await (await browser.connect(table=ana.code)).send(use="leave")
    await browser.connect(table=ana.code, watching="Wyn", again="true", tab="2")
    assert (await ana.do())["watchers"] == ["Wyn"]


async def test_the_album_is_for_a_seats_browser_even_once_the_table_has_closed(server, visitor, guests):
    browser, stranger = await visitor(), await visitor()
    ana = await browser.host("amnesia")
    code = ana.state["table"]
    await ana.send(use="bot")
    await ana.answer("start")
    await ana.send(command="end")
    key = server.hub.find(code).table.seats[0].key
    for _ in ("open", "closed"):
        status, html = await browser.ask("GET", f"{code.lower()}/album")
        assert status == 200 and "nobody ahead" in html
        assert (await stranger.ask("GET", f"{code}/album"))[0] == 403
        assert (await guests.run(f"album 'KEY {code} {key}'"))[0] == 1
        if live := server.hub.find(code):
            server.hub.delete(live, CLOSED_BY_OWNER)


async def test_a_tab_that_wakes_never_takes_a_seat_that_was_not_its_own(server, visitor):
    browser = await visitor()
    ana = await browser.host("amnesia")
    code = ana.state["table"]
    for tab, hello in enumerate(({"table": code, "seat": "Bo"}, {"table": code}, {}), 2):
        assert (await browser.connect(tab=str(tab), again="true", **hello)).state["you"] is None
    assert await ana.send(say="Still mine") is None and "ended" not in ana.state


async def test_a_browser_with_no_cookies_can_have_back_a_seat_whose_page_is_asleep(server, visitor):
    ana = await (await visitor()).host("amnesia")
    await pocketed(server, await (await visitor()).join(ana.state["table"], "Bo"))
    again = await (await visitor()).join(ana.state["table"], "Bo")
    await ana.send(use="reseat", value="Bo")
    await again.send()
    assert again.state["you"] == "Bo"


async def test_a_spectator_who_was_seated_while_asleep_wakes_in_that_seat(server, visitor, guests):
    (ana, *_), browser = await guests.table("amnesia", 8, start=False), await visitor()
    await pocketed(server, await browser.join(ana.code, "Wyn"))
    await ana.do(command="teams")
    assert (await browser.connect(table=ana.code, watching="Wyn", again="true", tab="2")).state["you"] == "Wyn"


async def test_a_lobby_of_closed_tabs_gives_way_to_a_new_table(tmp_path):
    async with serving(tmp_path, max_tables=1) as server, visitors_of(server.url) as visitor:
        ana = await (await visitor()).host("amnesia")
        bo = await (await visitor()).connect()
        await bo.answer("new:amnesia")
        assert "limit of 1 tables" in bo.words
        await pocketed(server, ana)
        await bo.answer("new:amnesia")
        await bo.answer("Bo")
        assert list(server.hub.tables) == [bo.state["table"]]
