"""Somebody who was not invited tries every door: before, during and after a game, on default settings."""

import re
from contextlib import suppress

import aiohttp
import pytest

from server.frontends.sleeping_phones import LONGEST_AT_A_TABLE
from tests.decks.saving import jpeg, zipped
from tests.server.transports.http.test_uploads import stored
from tests.support.page_tour import photo
from tests.support.pages import Visitor
from tests.support.players import Night
from tests.support.ssh_json import eventually, fair_answer, new_key, play

NAMES = ["Anastasia", "Bohumil", "Chidimma"]
CHAT, STORY, DECKS = "the key is under the mat", "Zanzibar", ["grannys", "injokes"]


class Evening:
    """Anastasia hosts with a key, Bohumil has none, and Chidimma adds a photo from her phone."""

    async def begin(self, server, guests, visitor):
        self.server, key = server, new_key()
        await guests.run("deck add grannys", zipped({f"Gran {n}.jpg": jpeg((n, 0, 99)) for n in (0, 99, 199)}), key=key)
        self.phone = await visitor()
        await self.phone.add_deck("injokes", b"Nobody saw the stapler leave")
        ana = await guests.enter("new memoria --set length=quick --set cards=2", NAMES[0], key=key)
        self.code, self.party = ana.code, [ana, await guests.enter(f"join {ana.code}", NAMES[1])]
        self.page = await self.phone.join(ana.code, NAMES[2])
        await self.phone.ask("POST", "photos?tab=1", data=photo(1)["buffer"])
        await ana.do(say=CHAT)
        return self

    async def go_on_to(self, moment):
        if moment == "before":
            return
        await self.page.send(use="transfer")
        chidi = await self.guests.enter("rejoin " + re.search(r"#seat=(\w+)", self.page.html)[1])
        self.party.append(chidi)
        await play(self.party, until="ready")
        await self.party[0].do(command="keep_story")
        if moment == "during":
            await self.party[0].do(command="pause")
            return
        await play(self.party, choose=fair_answer)
        if moment == "closed":
            for guest in self.party:
                await guest.do(command="leave")

    @property
    def tokens(self):
        return [guest.frame["rejoin"] for guest in self.party]


@pytest.fixture
async def evening(server, guests, visitor):
    evening = await Evening().begin(server, guests, visitor)
    evening.guests = guests
    return evening


@pytest.fixture
async def without_cookies(server):
    async with aiohttp.ClientSession(server.url, cookie_jar=aiohttp.DummyCookieJar()) as http:
        yield Visitor(http)


def shown(secrets, heard):
    return [secret for secret in secrets if any(secret in each for each in heard)]


async def over_ssh(guests, key, *commands, typed=b""):
    return [" ".join((await guests.run(command, typed, key=key))[1:]) for command in commands]


async def pictures_served(browser, server):
    paths = [f"{folder}/{asset}" for asset in stored(server) for folder in ("pictures", "decks/photos")]
    return [path for path in paths if (await browser.ask("GET", path))[0] == 200]


@pytest.mark.parametrize("moment", ["before", "during", "after", "closed"])
async def test_with_no_code_a_stranger_learns_nothing(server, guests, visitor, evening, moment):
    await evening.go_on_to(moment)
    heard, browser = [], await visitor()
    for key in (None, new_key()):
        heard += await over_ssh(guests, key, "plain", "--json", "help", "album", "deck list", "deck remove x")
        heard += await over_ssh(
            guests, key, "new memoria --json", "new amnesia --set deck=x", "practice memoria --json"
        )
        heard += await over_ssh(guests, key, "plain", typed=b"albums\nzzzzzzzz\ndecks\n")
    terminal = await Night(server).connect(size=(140, 42))
    heard += [terminal.text, (await browser.connect()).html, (await browser.connect(tab="2", tv="true")).html]
    await terminal.hang_up()
    own_table = await (await visitor()).host("memoria", "Zed")
    await own_table.send(use="set:deck")
    heard += [
        own_table.html,
        *[(await browser.ask("GET", path))[1] for path in ("", "albums", "decks", "decks/progress")],
    ]
    assert all(heard[:-1]) and "snatches" in own_table.html
    assert shown([evening.code, *NAMES, CHAT, STORY, *DECKS, *evening.tokens, *stored(server)], heard) == []
    assert await pictures_served(browser, server) == [] != list(stored(server))


@pytest.mark.parametrize("moment", ["before", "during", "after", "closed"])
async def test_with_the_code_a_latecomer_gets_nothing_from_before_they_came(server, guests, visitor, evening, moment):
    await evening.go_on_to(moment)
    code, key, browser = evening.code, new_key(), await visitor()
    heard = await over_ssh(guests, key, f"watch {code} --json", f"watch {code} --tv --json", f"watch {code} --name Yan")
    heard += await over_ssh(guests, key, f"join {code} --json")
    with suppress(TypeError):  # A table that has closed gives no token.
        heard += await over_ssh(guests, key, "album " + re.search(r'"rejoin":"(\w+)"', heard[-1])[1])
    heard += await over_ssh(guests, key, "album", f"album {code}")
    heard += [(await browser.connect(tab="tv", table=code, tv="true")).html, (await browser.join(code, "Zed")).html]
    heard += [
        (await browser.ask("GET", path))[1] for path in (f"{code}/album", f"{code}/album?file", "albums", "decks")
    ]
    assert (NAMES[0] in heard[0]) == (moment != "closed")
    on_stage = moment == "during"  # A story that is being revealed is for whoever is there.
    assert shown([CHAT, *([] if on_stage else [STORY]), *evening.tokens], heard) == []
    assert not any("The stories that we kept" in each for each in heard)
    assert len(await pictures_served(browser, server)) == (1 if on_stage else 0)


async def test_a_refusal_is_the_same_whether_or_not_the_thing_exists(guests, visitor, evening):
    await evening.go_on_to("closed")
    key, browser = new_key(), await visitor()

    async def refusals(deck, code):
        heard = await over_ssh(guests, key, f"new memoria --set deck={deck}", f"deck remove {deck}", f"album {code}")
        heard.append(str(await browser.ask("GET", f"{code}/album")))
        heard.append(str(await browser.ask("POST", "decks/remove", data={"deck": deck})))
        heard.append(str(await browser.ask("POST", "albums", data={"code": code, "story": "1.0.1"})))
        return [each.replace(deck, "DECK").replace(code, "CODE") for each in heard]

    assert await refusals("grannys", evening.code) == await refusals("nonesuch", "BBBB")
    assert (await guests.run("deck add grannys", b"Sit", key=key))[0] == 0


async def at_every_deck_path(browser, deck, preview):
    """The status and the text of each."""
    pages = [f"decks?deck={deck}", f"decks?preview={preview}"]
    pages += [f"{page}&after=0" for page in pages] + [f"decks/download?deck={deck}"]
    heard = [await browser.ask("GET", page) for page in pages]
    heard.append(await browser.ask("POST", f"decks/file?deck={deck}", data=b"Mine now"))
    heard.append(await browser.ask("POST", f"decks/photo?deck={deck}", data=photo(2)["buffer"]))
    for action, card in (("field", "2"), ("level", "2"), ("delete", "2"), ("undo", "1")):
        form = {"deck": deck, "card": card, "above": "3", "field": "easy", "text": "Mine now"}
        heard.append(await browser.ask("POST", f"decks/{action}", data=form))
    for action in ("add", "rename", "share", "remove"):
        heard.append(await browser.ask("POST", f"decks/{action}", data={"deck": deck, "text": "Mine now"}))
    for action in ("choose", "confirm", "discard"):
        form = {"preview": preview, "name": "mine", "choice": "header", "answer": "1"}
        heard.append(await browser.ask("POST", f"decks/{action}", data=form))
    return heard


@pytest.mark.parametrize("has_cookie", [True, False])
async def test_a_stranger_who_knows_its_address_gets_nothing_from_a_deck_or_a_preview(
    server, guests, visitor, without_cookies, has_cookie
):
    ana = await visitor()
    stranger = await visitor() if has_cookie else without_cookies
    await ana.add_deck("injokes", f"{STORY} one\n{STORY} two\n{STORY} three".encode())
    await ana.ask("POST", "decks/delete", data={"deck": server.hub.catalog.uploads[0].id, "card": "1"})
    await ana.add_deck("grannys", zipped({f"{STORY}.jpg": jpeg((0, 0, 99))}))
    await guests.run("deck add nobodys --shared", STORY.encode())
    previews = [await ana.preview(data) for data in (CHAT.encode(), zipped({f"{CHAT}.jpg": jpeg((199, 0, 0))}))]
    decks = list(server.hub.catalog.uploads)
    for_nothing = await at_every_deck_path(stranger, "nonesuch", "nonesuch")
    for deck in decks:
        for preview in previews:
            assert await at_every_deck_path(stranger, deck.id, preview) == for_nothing
    assert shown([STORY, CHAT, *DECKS], [text for _, text in for_nothing]) == []
    assert await pictures_served(stranger, server) == [] and len(await pictures_served(ana, server)) == 2
    assert len(decks) == 3 and [deck.stored for deck in server.hub.catalog.uploads] == [deck.stored for deck in decks]
    for preview in previews:
        assert CHAT in (await ana.ask("GET", f"decks?preview={preview}"))[1]


async def test_a_newcomer_never_hosts_for_a_host_who_has_dropped(server, guests, visitor, clock):
    phone = await visitor()
    ana = await phone.host("memoria")
    await phone.ask("POST", "photos?tab=1", data=photo(1)["buffer"])
    code = ana.state["table"]
    server.hub.find(code).connections[1].hang_up()
    zed = await guests.enter(f"join {code}", "Zed")
    clock.advance(600)
    assert (await zed.do())["host"] == "Ana" and (await zed.send(command="kick", seat="Ana"))["code"] == "not_host"
    assert shown(stored(server), map(str, zed.heard)) == []


async def test_a_token_is_on_no_screen_until_it_is_asked_for(server):
    night = Night(server)
    ana = await night.connect("new amnesia --name Ana", size=(140, 42))
    bo = await night.connect_by_lines(f"join {night.table.code} --name Bo")
    await ana.press("\r", "m")
    await ana.choose("End the game")
    await ana.press("\r")
    await night.wait(10)
    tokens = [seat.rejoin for seat in night.table.seats]
    assert night.table.status == "over" and shown(tokens, [ana.raw.decode(), bo.raw.decode()]) == []
    await ana.press("m")
    await ana.choose("Show my rejoin token")
    await bo.press("/token\n")
    assert shown(tokens, [ana.words, bo.raw.decode()]) == tokens
    assert f"rejoin {tokens[0]}" in (await ana.hang_up()).out
    await bo.hang_up()


async def test_a_key_takes_its_seat_back_from_whoever_read_its_token(guests):
    mine, theirs = new_key(), new_key()
    ana = await guests.enter("new amnesia --bots 1", "Ana", key=mine)
    await ana.answer("start")
    await ana.do(command="end")
    token = ana.frame["rejoin"]
    thief = await guests.enter(f"rejoin {token}", key=theirs)
    back = await guests.enter(f"join {ana.code}", key=mine)
    assert back.frame["you"] == "Ana" and len(back.frame["seats"]) == 2 and (await thief.goodbye())[1] == 1
    assert back.frame["rejoin"] not in str(thief.heard)
    for command in (f"rejoin {token}", f"album {token}", "album"):
        assert (await guests.run(command, key=theirs))[0] == 1
    assert (await guests.run("album", key=mine))[0] == 0


async def test_nor_for_a_host_who_has_closed_their_page(server, guests, visitor):
    ana = await (await visitor()).host("memoria")
    live = server.hub.find(ana.state["table"])
    await ana.socket.close()
    await eventually(lambda: live.connections[1].asleep)
    zed = await guests.enter(f"join {live.table.code}", "Zed")
    await Night(server).wait(LONGEST_AT_A_TABLE + 60)
    assert (await zed.do())["host"] == "Ana" and zed.seat("Ana")["away"]


async def test_a_stand_in_cannot_give_the_owners_seat_away_for_good(server, guests):
    key = new_key()
    ana = await guests.enter("new amnesia", "Ana", key=key)
    bo = await guests.enter(f"join {ana.code}", "Bo")
    await ana.do(say=CHAT)
    await ana.hang_up()
    await Night(server).wait(60)
    await bo.do(command="reseat", seat="Ana")
    impostor = await guests.enter(f"join {ana.code}", "Ana", key=new_key())
    assert impostor.frame["you"] == "Ana" and CHAT not in str(impostor.heard)
    assert (await guests.enter(f"join {ana.code}", key=key)).frame["host"] == "Ana"
    assert (await impostor.goodbye())[1] == 1


async def test_sitting_down_after_the_game_is_no_way_to_its_album(guests, evening):
    await evening.go_on_to("after")
    ana, keys = evening.party[0], (new_key(), new_key())
    await (await guests.enter(f"join {ana.code}", "Yan", key=keys[0])).hang_up()
    await ana.do(command="rematch")
    await ana.do(command="end")
    assert (await guests.run("album", key=keys[0]))[0] == 1
    await ana.do(command="kick", seat="Yan")
    zed = await guests.enter(f"join {ana.code}", "Zed", key=keys[1])
    for guest in evening.party:
        await guest.do(command="leave")
    await zed.do(command="lobby", value="amnesia")
    await zed.do(command="bot")
    await zed.answer("start")
    await zed.do(command="end")
    status, own_album, _ = await guests.run("album", key=keys[1])
    assert status == 0 and "Zed" in own_album and shown([STORY, *NAMES], [own_album]) == []


async def test_nor_is_taking_the_name_of_somebody_who_has_been_let_back_in(guests, evening):
    await evening.go_on_to("after")
    ana, key = evening.party[0], new_key()
    for command in ("kick", "readmit"):
        await ana.do(command=command, seat=NAMES[2])
    await guests.enter(f"join {ana.code}", NAMES[2], key=key)
    assert (await guests.run("album", key=key))[0] == 1


async def test_a_strangers_shared_deck_never_takes_the_place_of_a_players(server, guests):
    key = new_key()
    await guests.run("deck add ours", b"Sit\nStay", key=key)
    bo = await guests.enter("new amnesia", "Bo")
    await guests.enter(f"join {bo.code}", "Ana", key=key)
    await bo.do(command="set", key="deck", value="ours")
    assert (await guests.run("deck add ours --shared", b"Heel\nBeg"))[0] == 0
    await bo.answer("start")
    assert server.hub.find(bo.code).table.deck.phrases[0].easy == "Sit"
