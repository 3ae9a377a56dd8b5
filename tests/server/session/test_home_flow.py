"""Finding a table, and finding your seat again."""

import asyncio
import json

import pytest

from tests.support.ssh_json import new_key, panel, play
from tests.support.ssh_lines import listener


@pytest.mark.parametrize(
    ("command", "cause", "code"),
    [
        ("new chess", "no game called 'chess'. The games are: amnesia, memoria", "unknown_game"),
        ("practice chess", "no game called 'chess'. The games are: amnesia, memoria", "unknown_game"),
        ("practice", "amnesia or memoria", "bad_command"),
        ("practice amnesia --set mode=spoken", "Bots can't hear you", "cannot_start"),
        ("new amnesia --set level=9", "Choose from: 1, 2, mixed", "bad_value"),
        ("new amnesia --set side=blue", "no setting 'side'", "unknown_setting"),
        ("new amnesia --set level", "KEY=VALUE", "bad_command"),
        ("new amnesia --set teams=9", "Choose from: no, 2, 3, 4, 5, 6, 7, 8", "bad_value"),
        ("new amnesia --bots 8", "seats 8", "table_full"),
        ("new amnesia --bots many", "--bots", "bad_command"),
        ("new memoria --set deck=classic", "for another game", "bad_deck"),
        ("new amnesia --name " + "x" * 25, "at most 24", "too_long"),
        ("join ZZZZ", "no table ZZZZ", "unknown_table"),
        ("watch", "CODE", "bad_command"),
        ("plain join BCDF", "plain: it does not take 'join BCDF", "bad_command"),
        ("deck burn", "deck add NAME", "bad_command"),
        ("deck list", "no SSH key", "no_key"),
        ("album", "album TOKEN", "no_key"),
        ("rejoin abcdefgh", "No seat has that rejoin token", "unknown_token"),
    ],
)
async def test_a_refusal_says_why_and_exits_1(server, guests, command, cause, code):
    status, out, error = await guests.run(f"{command} --json")
    assert status == 1 and cause in error
    assert json.loads(out) == {"type": "error", "code": code, "message": error.strip()}
    assert server.hub.tables == {}


@pytest.mark.parametrize("game", ["amnesia", "memoria"])
async def test_a_practice_starts_at_once_and_takes_the_flags_of_new(guests, game):
    ana = await guests.enter(f"practice {game} --bots 3 --set timers=relaxed", "Ana")
    assert (ana.frame["status"], len(ana.frame["seats"])) == ("playing", 4)
    timers = next(control for control in ana.frame["controls"] if control.get("key") == "timers")
    assert panel(ana.frame, "coach") and timers["prompt"]["default"] == "relaxed"


async def test_a_mistyped_code_can_be_typed_again(server, guests):
    ana = await guests.enter("new amnesia", "Ana")
    async with listener(server.port, user="ZZZZ") as bo:
        assert "There is no table ZZZZ" in await bo.hears("Type a number")
        await bo.says("code", "four-letter code")
        await bo.says(ana.code.lower(), "What is your name?")
        await bo.says("Bo", "You are Bo.")


@pytest.mark.parametrize(
    ("people", "start", "told", "choices"),
    [(8, False, "is full: it seats 8", "1. Watch"), (2, True, "A game is under way", "1. Take a seat")],
)
async def test_a_full_table_or_a_game_under_way_offers_what_can_be_done(server, guests, people, start, told, choices):
    ana, *_ = await guests.table("amnesia", people, start)
    async with listener(server.port, user=ana.code) as late:
        heard = await late.hears("Type a number")
        assert told in heard and choices in heard
        await late.says("watch", "What is your name?")
        await late.says("Wyn", "You are watching.")


async def test_an_unlisted_table_is_found_only_by_its_code(server, guests):
    hidden, listed = await guests.enter("new amnesia"), await guests.enter("new memoria --set listed=yes")
    _, home, _ = await guests.run("")
    assert listed.code in home and hidden.code not in home
    assert (await guests.enter(f"join {hidden.code}", "Bo")).frame["you"] == "Bo"


async def test_a_key_gets_its_seat_back_with_no_typing(server, guests):
    key = new_key()
    ana = await guests.enter("new amnesia", "Ana", key=key)
    await ana.hang_up()
    _, out, _ = await guests.run("", key=key)
    assert f"Table {ana.code}, Amnesia. You are Ana." in out


async def test_a_name_is_remembered_by_key(guests):
    key = new_key()
    await (await guests.enter("new amnesia", "Ana", key=key)).do(command="leave")
    assert (await guests.enter("new memoria", key=key)).frame["you"] == "Ana"


async def test_one_key_in_two_terminals_is_offered_both_choices(guests):
    key = new_key()
    ana = await guests.enter("new amnesia", "Ana", key=key)
    _, out, _ = await guests.run(f"join {ana.code}", key=key)
    assert "1. Join as a new player" in out and "2. Take over as Ana" in out
    assert (await guests.enter(f"join {ana.code}", "Ana", key=key)).frame["you"] == "Ana 2"
    assert (await ana.do())["you"] == "Ana"


@pytest.mark.parametrize(("game", "moment", "secret"), [("amnesia", "judge", "verifier"), ("memoria", "tell", "hand")])
async def test_a_token_takes_the_seat_over_before_the_drop_is_noticed_and_a_name_never_does(
    guests, game, moment, secret
):
    old = await play(await guests.table(game), until=moment)
    await old.do()
    impostor = await guests.enter(f"join {old.code}", old.frame["you"].upper())
    assert impostor.frame["you"].endswith(" 2") and panel(impostor.frame, secret) is None
    new = await guests.enter(f"rejoin {old.frame['rejoin'].upper()}")
    assert (new.frame["you"], new.prompt) == (old.frame["you"], old.prompt)
    assert panel(new.frame, secret) == panel(old.frame, secret)
    message, status = await old.goodbye()
    assert "from another connection" in message and status == 1


async def test_a_seat_that_was_given_up_or_removed_has_no_token(guests):
    ana, bo, chidi = await guests.table("memoria")
    await bo.do(command="leave")
    await ana.do(command="kick", seat="Chidi")
    assert [(await guests.run(f"rejoin {gone.frame['rejoin']}"))[0] for gone in (bo, chidi)] == [1, 1]


async def test_a_deserted_table_waits_a_day_and_is_then_deleted(server, guests, clock):
    for guest in await guests.table("memoria", 2):
        await guest.hang_up()
    clock.advance(24 * 3600 - 1)
    assert len(server.hub.store.load()) == 1
    clock.advance(1)
    await server.hub.settled()
    assert server.hub.tables == {} and server.hub.store.load() == []


async def test_programs_that_share_a_key_and_come_back_together_each_get_a_seat(guests):
    key = new_key()
    ana = await guests.enter("new amnesia", "Ana", key=key)
    for guest in [ana, *[await guests.enter(f"join {ana.code}", name, key=key) for name in ("Bo", "Chidi")]]:
        await guest.hang_up()
    back = await asyncio.gather(*(guests.enter(f"join {ana.code}", key=key) for _ in range(3)))
    assert {guest.frame["you"] for guest in back} == {"Ana", "Bo", "Chidi"}


async def test_quitting_from_the_home_screen_ends_the_session(server):
    async with listener(server.port) as ana:
        await ana.says("/quit", "Goodbye.")
        assert await ana.exit_status() == 0


async def test_a_person_too_many_watches_and_a_program_is_told_that_the_table_is_full(server, guests):
    ana, *_ = await guests.table("amnesia", 8, start=False)
    assert json.loads((await guests.run(f"join {ana.code} --json"))[1])["code"] == "table_full"
    async with listener(server.port, f"join {ana.code} --name Nine") as nine:
        await nine.hears("You are watching.")
        await ana.do(command="teams")
        await nine.hears("You are Nine.")


async def test_a_guest_with_no_key_or_token_gets_their_seat_back_from_the_host_on_the_same_connection(server, guests):
    party = ana, bo, _ = await guests.table("amnesia")
    await play(party, until="judge")
    await bo.hang_up()
    back = await guests.enter(f"join {ana.code}", "Bo")
    assert panel(back.frame, "verifier") is None and "Somebody has joined as Bo" in (await ana.do())["notice"]
    await ana.do(command="reseat", seat="Bo")
    assert (await back.do())["you"] == "Bo" and panel(back.frame, "verifier") == panel(bo.frame, "verifier")
    await back.answer("exact")
    assert len(back.frame["seats"]) == 3 and (await guests.run(f"rejoin {bo.frame['rejoin']}"))[0] == 1


async def test_removing_a_person_in_plain_lines_asks_first(server, guests):
    async with listener(server.port, "new amnesia --name Ana") as ana:
        await ana.hears("You are Ana.")
        bo = await guests.enter(f"join {next(iter(server.hub.tables))}", "Bo")
        await ana.says("/kick Bo", "Remove them?")
        ana.type("Go back")
        await ana.says("/kick Bo", "Remove them?")
        await bo.do()
        await ana.says("2", "Ana locked the table.")
        assert (await bo.goodbye())[1] == 1
