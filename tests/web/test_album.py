"""The night's album and the standings, over real SSH."""

import re
from html.parser import HTMLParser

from PIL import Image

from server.hub.albums import KEPT_FOR
from server.session.limits import GuessThrottle
from tests.decks.saving import jpeg, zipped
from tests.server.cli.test_owner_commands import owner
from tests.server.transports.http.test_uploads import stored, swept
from tests.support.clock import ManualClock
from tests.support.pages import visitors_of
from tests.support.serving import serving
from tests.support.ssh_json import catch_up, fair_answer, guests_of, new_key, panel, play

HOSTILE = '<b id="x">&amp;{{7*7}}'


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.text = set(), [], ""
        self.feed(re.sub("(?s)<style>.*</style>", "", html))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name in ("src", "href") and value != "data:,"]

    def handle_data(self, data):
        self.text += data


async def album(guests, guest):
    status, html, _ = await guests.run(f"album {guest.frame['rejoin']}")
    assert status == 0
    return html


def on_disk(server):
    return b"".join(path.read_bytes() for path in server.options.data.glob("tables*"))


def own_story(guest):
    return f"{guest.frame['you']} met a {HOSTILE} in Zanzibar" if guest.prompt["id"] == "tell" else fair_answer(guest)


async def test_it_holds_the_night_and_only_the_stories_that_were_kept_and_all_of_it_stays_text(server, guests):
    party = ana, bo = await guests.table("memoria", 2, length="quick")
    await bo.do(command="rename", text=HOSTILE)
    await play(party, until="vote", choose=own_story)
    assert (await ana.send(command="keep_story"))["code"] == "no_story"
    await play(party, until="ready")
    await ana.do(command="keep_story")
    await play(party, choose=own_story)
    await ana.do(command="lobby", value="amnesia")
    await bo.do(command="write", text=HOSTILE)
    await play(party, choose=lambda guest: f"{HOSTILE} words" if guest.prompt["id"] == "recall" else fair_answer(guest))
    page = Page(await album(guests, bo))
    assert f"Ana met a {HOSTILE} in Zanzibar" in page.text and page.text.count("Zanzibar") == 1
    assert all(words in page.text for words in ("1 · Memoria Bluff", "2 · Amnesia", "Best liar", "The best bluff"))
    assert page.tags >= {"del", "ins"} and "b" not in page.tags and page.links == []
    assert ana.frame["rejoin"] not in page.text and on_disk(server).count(b"Zanzibar") == 1


async def test_a_speaker_takes_a_story_out_again_and_it_leaves_the_disk(server, guests):
    party = ana, bo = await guests.table("memoria", 2, length="quick")
    await play(party, until="ready")
    await ana.do(command="keep_story")
    await play(party)
    assert (await bo.send(command="withdraw_story"))["code"] == "no_story"
    await ana.do(command="withdraw_story")
    await ana.answer("none") if ana.prompt else None
    await bo.answer("none")
    assert "Zanzibar" not in await album(guests, ana) and b"Zanzibar" not in on_disk(server)


async def test_a_kept_story_has_its_photos_inside_the_file(server, guests):
    (server.options.decks / "family").mkdir(parents=True)
    for number in range(2):
        Image.new("RGB", (900, 600), (200, 90 * number, 0)).save(server.options.decks / f"family/{number}.jpg")
    party = await guests.table("memoria", 2, deck="family", cards=2)
    await play(party, until="ready")
    await party[0].do(command="keep_story")
    assert [link[:23] for link in Page(await album(guests, party[1])).links] == ["data:image/jpeg;base64,"] * 2


async def test_a_wrong_or_foreign_token_gets_nothing_and_counts_as_a_guess(server, guests):
    ana, _ = await guests.table("amnesia", 2)
    stranger = await guests.enter("new amnesia", "Zed")
    await ana.do(command="end")
    latecomer = await guests.enter(f"join {ana.code}", "Cy")
    assert "Ana" not in await album(guests, stranger)
    for _ in range(GuessThrottle.BUDGET - 1):
        server.tokens.count_wrong("127.0.0.1")
    for token in ("zzzzzzzz", latecomer.frame["rejoin"]):
        assert (await guests.run(f"album {token}"))[:2] == (1, "")
    assert server.tokens._blocked_until("127.0.0.1") > server.hub.clock.now()


async def test_it_outlasts_its_table_and_a_restart_by_a_year(tmp_path):
    async with serving(tmp_path) as server, guests_of(server.port) as guests:
        party = await guests.table("amnesia", 2, length="short")
        await play(party)
    async with serving(tmp_path) as server, guests_of(server.port) as guests:
        server.hub.clock.advance(KEPT_FOR - 1)
        await server.hub.settled()
        assert server.hub.tables == {} and f"{party[0].frame['winners'][0]} wins!" in await album(guests, party[1])
        server.hub.clock.advance(1)
        assert (await guests.run(f"album {party[1].frame['rejoin']}"))[0] == 1
    async with serving(tmp_path, ManualClock(server.hub.clock.now())) as server:
        assert (await owner(tmp_path, "albums", "list"))[1] == "There are no albums.\n"


async def test_thirty_games_and_their_stories_come_to_under_300_kb(guests):
    party = await guests.table("memoria", 2, length="quick")
    for number in range(30):
        await play(
            party,
            until="ready",
            choose=lambda guest: "word " * 800 if guest.prompt["id"] == "tell" else fair_answer(guest),
        )
        await party[0].do(command="keep_story")
        await party[0].do(command="end")
        if number < 29:
            await party[0].do(command="rematch")
    html = await album(guests, party[0])
    assert html.count("<article>") == 60 and len(html.encode()) < 300_000


def only_ana_remembers(guest):
    return "" if guest.prompt["kind"] == "text" and guest.frame["you"] != "Ana" else fair_answer(guest)


async def a_night(guests, keys):
    ana = await guests.enter("new amnesia --set length=short", "Ana", key=keys[0])
    party = [
        ana,
        await guests.enter(f"join {ana.code}", "Bo", key=keys[1]),
        await guests.enter(f"join {ana.code}", "Cy"),
    ]
    await catch_up(party)
    standings = panel(ana.frame, "standings")
    await play(party, choose=only_ana_remembers)
    return party, standings and [tuple(row.values()) for row in standings["rows"]]


async def test_standings_run_across_nights_for_guests_who_are_recognised_and_an_undone_win_is_not_one(tmp_path):
    keys = new_key(), new_key()
    async with serving(tmp_path) as server, guests_of(server.port) as guests:
        party, standings = await a_night(guests, keys)
        assert standings is None and party[0].frame["winners"] == ["Ana"]
        await party[0].do(command="undo")
        assert server.hub.store.standings == {}
        await play(party)
    async with serving(tmp_path, seed=2) as server, guests_of(server.port) as guests:
        party, standings = await a_night(guests, keys)
        assert standings == [("Ana", 1, 1), ("Bo", 0, 1)]
        html = await album(guests, party[0])
        assert re.search(r"All nights.*Ana22\s*Bo02", " ".join(Page(html).text.split())) and "SHA256" not in html
    async with serving(tmp_path, ManualClock(1_000_000 + KEPT_FOR)) as server:
        await server.hub.settled()
        assert server.hub.store.standings == {}


async def test_the_owner_lists_and_deletes_albums_and_standings(server, guests, tmp_path):
    party, _ = await a_night(guests, (new_key(), new_key()))
    code = party[0].code
    assert re.match(f"{code} .* games: 1  stories: 0  Ana, Bo, Cy", (await owner(tmp_path, "albums", "list"))[1])
    await owner(tmp_path, "albums", "delete", code)
    assert "No game has finished" in await album(guests, party[0])
    assert (await owner(tmp_path, "albums", "delete", code))[0] == 1
    assert (await owner(tmp_path, "standings", "list"))[1].split() == ["1", "of", "1", "Ana", "0", "of", "1", "Bo"]
    await party[0].do(command="undo")
    await play(party)
    assert sorted(server.hub.store.standings.values()) == [(0, 1), (1, 1)]
    await owner(tmp_path, "standings", "delete", "ana")
    assert list(server.hub.store.standings.values()) == [(0, 1)]
    await owner(tmp_path, "standings", "clear")
    assert server.hub.store.standings == {}


def told_in_full(guest):
    name = guest.frame["you"]
    words = {
        "tell": f"{name}'s tale",
        "question": f"{name} asks",
        "answer": f"{name} answers",
        "reason": f"{name} says why",
    }
    return words.get(guest.prompt["id"]) or fair_answer(guest)


async def test_speakers_are_asked_at_the_end_and_a_kept_story_comes_whole(guests):
    party = ana, bo = await guests.table("memoria", 2, length="quick")
    await (await play(party, "vote", told_in_full)).do(command="reason", text="Bo says why")
    await play(party, choose=told_in_full)
    assert [guest.prompt["id"] for guest in party] == ["keep_stories"] * 2
    assert (
        "Ana and Bo have not chosen"
        in next(each for each in ana.frame["controls"] if each["command"] == "rematch")["confirm"]["text"]
    )
    await ana.answer([ana.prompt["options"][0]["id"]])
    await bo.answer("none")
    assert ana.prompt is None and bo.prompt is None
    text = " ".join(Page(await album(guests, bo)).text.split())
    assert re.search("Ana's tale.*Bo asks.*Ana answers.*Bo Memoria Bo says why.*behind it Ana says why", text)
    assert "Bo's tale" not in text and "Ana asks" not in text and "keeps this album until 1971-01-1" in text


async def test_everyone_leaves_and_each_finds_the_album_next_morning(tmp_path):
    key = new_key()
    async with serving(tmp_path) as server, guests_of(server.port) as guests, visitors_of(server.url) as visitor:
        ana = await guests.enter("new amnesia", "Ana", key=key)
        bo = await guests.enter(f"join {ana.code}", "Bo")
        phone = await visitor()
        chidi = await phone.join(ana.code, "Chidi")
        await ana.answer("start")
        await ana.do(command="end")
        assert ana.frame["album"].endswith(f"album {ana.code} > night.html")
        await chidi.send(use="leave")
        await chidi.send(use="answer", value="yes")
        for guest in (ana, bo):
            await guest.do(command="leave")
        assert f"album {bo.frame['rejoin']}" in (await bo.goodbye())[0] and server.hub.tables == {}
        cookies = {cookie.key: cookie.value for cookie in phone.http.cookie_jar}
    exported = (await owner(tmp_path, "albums", "export", ana.code.lower()))[1]
    async with serving(tmp_path) as server, guests_of(server.port) as guests, visitors_of(server.url) as visitor:
        phone = await visitor(cookies=cookies)
        assert f'href="{ana.code}/album"' in (await phone.ask("GET", "albums"))[1]
        pages = [exported, await album(guests, bo), (await phone.ask("GET", f"{ana.code}/album"))[1]]
        pages += [(await guests.run(command, key=key))[1] for command in ("album", f"album {ana.code.lower()}")]
        assert all("Chidi" in Page(html).text and "nobody ahead" in html for html in pages)
        assert f"album {ana.code} > night.html" in (await guests.run("", b"albums\n1\n", key=key))[1]
        assert (await guests.enter("new amnesia")).code != ana.code  # The same luck would give the same code.


async def test_a_speaker_takes_a_story_out_after_the_table_has_closed_and_its_photos_go(server, guests, tmp_path):
    keys = new_key(), new_key()
    await guests.run("deck add family", zipped({"1.jpg": jpeg("red"), "2.jpg": jpeg("blue")}), key=keys[0])
    ana = await guests.enter("new memoria --set deck=family --set cards=2", "Ana", key=keys[0])
    party = [ana, await guests.enter(f"join {ana.code}", "Bo", key=keys[1])]
    await play(party, until="ready")
    await ana.do(command="keep_story")
    for guest in party:
        await guest.do(command="leave")
    await guests.run("deck remove family", key=keys[0])
    assert len(stored(server)) == 2
    assert "Take out" not in (await guests.run("", b"albums\n1\n", key=keys[1]))[1]
    assert "Your story is deleted." in (await guests.run("", b"albums\n1\n2\nyes\n", key=keys[0]))[1]
    assert b"Zanzibar" not in on_disk(server)
    await swept(server, [])


async def test_a_browser_has_standings_as_a_key_does_and_whoever_has_neither_is_named(server, guests, visitor):
    ana = await guests.enter("new amnesia", "Ana", key=new_key())
    bo = await (await visitor()).join(ana.code, "Bo")
    await guests.enter(f"join {ana.code}", "Cy")
    await ana.answer("start")
    server.hub.find(ana.code).table.match.pawns[1].space = 3
    await ana.do(command="end")
    await bo.send()
    why = "Not in the standings, because they came with no SSH key: Cy."
    assert panel(ana.frame, "ending")["not_counted"] == why and why in bo.words and why in await album(guests, ana)
    await ana.do(command="lobby")
    await bo.send()
    assert "Bo 1 of 1 and Ana 0 of 1" in bo.words and why in bo.words


async def test_a_speaker_with_no_key_takes_a_story_out_by_their_token(server, guests):
    party = await guests.table("memoria", 2)
    await play(party, until="ready")
    await party[0].do(command="keep_story")
    for guest in party:
        await guest.do(command="leave")
    typed = f"albums\n{party[0].frame['rejoin']}\n1\n2\nyes\n"
    assert "Your story is deleted." in (await guests.run("", typed.encode()))[1]
    assert b"Zanzibar" not in on_disk(server)
