"""Each guest reads their own language, at the same table."""

import json

import pytest

from decks.library.loading import read_bytes
from tests.support.players import ENTER, FULL_COLOUR, game_night
from tests.support.serving import serving
from tests.support.ssh_json import connect, guests_of, new_key, panel
from words.catalogues import language
from words.message import msg, picture_label

F2 = "\x1bOQ"


def said(code, text):
    return " ".join(language(code).say(msg(text)).split())


async def help_is_in(port, command="help", key=None, **environment):
    async with connect(port, key=key) as connection:
        out = " ".join((await connection.run(command, env=environment)).stdout.split())
    (code,) = (code for code in ("en", "fr", "es", "de") if said(code, "a spectator's view") in out)
    return code


@pytest.mark.parametrize(
    ("command", "environment", "code"),
    [
        ("help", {}, "es"),
        ("help", {"LANG": "fr_CA.UTF-8"}, "fr"),
        ("help", {"LANG": "fr_FR", "LC_ALL": "de_DE@euro"}, "de"),
        ("help", {"LANG": "en_GB.UTF-8"}, "en"),
        ("help", {"LANG": "C.UTF-8"}, "es"),
        ("help", {"LANG": "../../tlh"}, "es"),
        ("help --lang DE", {"LANG": "fr_FR"}, "de"),
        ("--lang=en help", {"LANG": "fr_FR"}, "en"),
    ],
)
async def test_the_flag_then_the_terminal_then_the_server(tmp_path, command, environment, code):
    async with serving(tmp_path, lang="es") as here:
        assert await help_is_in(here.port, command, **environment) == code


@pytest.mark.parametrize("flag", ["--lang tlh", "--lang"])
async def test_an_unknown_language_lists_those_there_are(guests, flag):
    status, out, error = await guests.run(f"new amnesia --json {flag}")
    assert status == 1 and "en (English), de (Deutsch), es (Español), fr (Français)" in error
    assert json.loads(out)["code"] == "unknown_language"


async def test_a_choice_outlasts_a_restart_and_never_reaches_json(tmp_path):
    key = new_key()
    async with serving(tmp_path) as here, connect(here.port, key=key) as connection:
        out = (await connection.run("plain", input="/lang de\n/quit\n")).stdout
        assert "What shall we play?" in out and said("de", "What shall we play?") in out
        await here.hub.settled()
    async with serving(tmp_path, lang="fr") as here, connect(here.port, key=key) as connection:
        assert await help_is_in(here.port, key=key, LANG="es_MX") == "de"
        out = (await connection.run("new amnesia --json", input="{}\n", env={"LANG": "es_MX"})).stdout
        assert json.loads(out.splitlines()[0])["stage"] == "lobby"


async def test_json_changes_only_its_sentences(guests):
    ana = await guests.enter("new memoria", "Ana")
    bo = await guests.enter(f"join {ana.code} --lang fr", "Bo")
    await ana.answer("start")
    await bo.do()
    ours, theirs = (panel(guest.frame, "pictures")["cards"] for guest in (ana, bo))
    assert theirs == [card | {"label": language("fr").say(picture_label(card["label"]))} for card in ours] != ours
    assert [option["id"] for option in bo.prompt["options"]] == ["memory", "bluff"]
    reply = await bo.send(command="pause")
    assert (reply["code"], reply["message"]) == ("not_host", language("fr").say(msg("Only the host can do that.")))


async def test_json_is_english_on_a_tv_too(guests):
    ana = await guests.enter("new amnesia --lang fr", "Ana")
    tv = await guests.enter(f"watch {ana.code} --tv")
    assert (ana.frame["stage"], tv.frame["stage"]) == ("salon", "lobby")


async def test_json_is_english_for_a_program_that_quotes_every_word(tmp_path):
    async with serving(tmp_path, lang="fr") as here, guests_of(here.port) as guests:
        _, out, _ = await guests.run("'new' 'amnesia' '--json'")
        assert json.loads(out.splitlines()[0])["stage"] == "lobby"
        _, out, _ = await guests.run("'join' 'BCDF' '--json'")
        assert json.loads(out)["message"].startswith("There is no table BCDF.")


async def test_a_tvs_language_is_no_choice_of_whoever_started_it(guests):
    key = new_key()
    await guests.run("plain --lang fr", key=key)
    ana = await guests.enter("new amnesia --lang es", "Ana")
    _, out, _ = await guests.run(f"watch {ana.code} --tv --lang de", key=key)
    assert language("de").say(msg("At the table: {names}.", names="Ana")) in out
    assert await help_is_in(guests.port, key=key) == "fr"


async def test_the_table_hears_of_a_choice_that_is_taken_back_at_once(tmp_path):
    async with serving(tmp_path) as here, guests_of(here.port) as guests:
        await guests.run("new amnesia --name Ana", b"/lang de\n/lang en\n")
        (live,) = here.hub.tables.values()
        assert [seat.language for seat in live.table.seats] == ["en"]


async def test_a_guest_known_only_by_name_practises_in_their_language(tmp_path):
    async with serving(tmp_path) as here, guests_of(here.port) as guests:
        await guests.run("new amnesia --name Ana --lang fr")
        await guests.run("practice amnesia", b"Ana\n")
        (practice,) = (live.table for live in here.hub.tables.values() if live.table.practice)
        assert practice.settings["deck"] == "classique"


async def test_the_first_screen_changes_it_and_the_tv_follows_the_host(tmp_path):
    async with game_night(tmp_path) as night:
        ana = await night.connect()
        await ana.press("l")
        await ana.choose("Français")
        assert said("fr", "What shall we play?") in ana.words
        await ana.press("2", ENTER, "Ana", ENTER)
        assert night.table.settings["deck"] == "classique"
        tv = await night.connect(f"watch {night.table.code} --tv", environment=FULL_COLOUR | {"LANG": "es_ES"})
        bo = await night.connect(f"join {night.table.code}")
        await bo.press("B", F2)
        await bo.choose("Deutsch")
        await bo.press("o", ENTER)
        waiting = msg("Waiting for {host} to start the game.", host="Ana")
        assert language("fr").say(waiting) in tv.words and language("de").say(waiting) in bo.words
        await ana.press("m")
        await ana.choose(said("fr", "Language"))
        await ana.choose("English")
        assert "Waiting for Ana" in tv.words and [seat.name for seat in night.table.seats] == ["Ana", "Bo"]


@pytest.mark.parametrize(("code", "suggested"), [("fr", True), ("de", False), ("en", False)])
async def test_new_keeps_the_usual_deck_and_suggests_one_in_the_hosts_language(guests, code, suggested):
    ana = await guests.enter(f"new amnesia --lang {code}", "Ana")
    lobby = panel(ana.frame, "lobby")
    assert [each["value"] for each in lobby["settings"] if each["key"] == "deck"] == ["classic"]
    assert ("classique" in lobby["blurb"]) == suggested


@pytest.mark.parametrize(
    ("suffix", "text", "code"),
    [
        (".txt", "language: fr\nLe chat dort", "fr"),
        (".md", "---\nlanguage: fr-CA\n---\n- Le chat dort", "fr"),
        (".json", '{"Language": "FR", "cards": ["Le chat dort"]}', "fr"),
        (".toml", 'language = "French"\ncards = ["Le chat dort"]', None),
    ],
)
def test_a_deck_may_state_its_language(suffix, text, code):
    deck = read_bytes(text.encode(), "chats", suffix, {}).deck()
    assert (deck.language, [card.easy for card in deck.phrases]) == (code, ["Le chat dort"])


async def test_what_a_keyless_guest_sends_beats_what_somebody_of_their_name_once_chose(tmp_path):
    async with game_night(tmp_path) as night:
        await night.connect("new amnesia --name Sam --lang de")
        told = await night.connect("new amnesia --name sam", environment=FULL_COLOUR | {"LANG": "en_GB.UTF-8"})
        silent = await night.connect("new amnesia --name sam")
        assert "Friends join with" in told.words and said("de", "Friends join with") in silent.words
