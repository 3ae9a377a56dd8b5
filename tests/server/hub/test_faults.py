"""No fault in a game's code closes its table."""

import pytest

from games.engine import rules
from games.kit.phase import Scene
from server.hub.faults import PAUSE_AFTER
from tests.support.faults import failing
from tests.support.party import GRACE
from tests.support.ssh_json import catch_up, panel, play
from words.message import msg


def offered(guest):
    return {control["command"] for control in guest.frame["controls"]}


async def test_a_skip_that_overtakes_the_end_of_a_grace_comes_after_it(server, guests, clock, caplog):
    party = ana, *_, dee = await guests.table("amnesia", 4, timers="off")
    await dee.answer("roll")
    await dee.hang_up()
    clock.advance(GRACE - 1)
    await play(party[:3], until="read")
    clock.run_late(1.001)
    await ana.do(command="skip")
    news = [line["text"] for line in panel(ana.frame, "chat")["news"]]
    assert news[-2:] == ["The game no longer waits for Dee, whose seat is kept.", "Ana skipped Ana, Bo and Chidi."]
    assert "crashed" not in caplog.text


async def test_an_answer_that_overtakes_its_own_timer_is_too_late(guests, clock):
    ana, _ = await guests.table("amnesia", 2)
    clock.run_late(ana.prompt["seconds"] + 0.001)
    assert (await ana.send(token=ana.prompt["token"], answer="roll"))["code"] == "too_late"


@pytest.mark.parametrize("hook", ["answer", "is_done", "asks"])
async def test_a_fault_costs_that_one_move_and_the_players_are_told(server, guests, hook, caplog):
    party = ana, bo = await guests.table("memoria", 2)
    saved = server.hub.store.load()
    with failing("memoria", hook, times=1):
        assert (await ana.send(token=ana.prompt["token"], answer="bluff"))["code"] == "fault"
    assert "because of a fault" in (await bo.do())["notice"] and "InjectedFault" in caplog.text
    assert server.hub.store.load() == saved == [server.hub.find(ana.code).table]
    await play(party)
    assert ana.frame["winners"] and ana.frame["notice"] is None


async def test_a_state_that_could_not_be_loaded_again_is_never_saved(server, guests):
    ana, _ = await guests.table("memoria", 2)
    with failing("memoria", "answer", instead=lambda match, *_: setattr(match, "first", "nobody")):
        assert (await ana.send(token=ana.prompt["token"], answer="bluff"))["code"] == "fault"
    assert len(server.hub.store.load()) == 1


async def test_a_timer_that_fails_once_is_tried_again(guests, clock):
    ana, _ = await guests.table("amnesia", 2)
    with failing("amnesia", "timeout", times=1):
        clock.advance(90)
        assert (await ana.do())["prompt"]["id"] == "read"


@pytest.fixture
async def stuck(server, guests, clock):
    """A table whose bot crashes whenever it is asked to move."""
    ana = await guests.enter("new amnesia --bots 1", "Ana")
    bo = await guests.enter(f"join {ana.code}", "Bo")
    await ana.answer("start")
    with failing("amnesia", "bot", when=lambda frame, *_: frame.prompt.id == "roll"):
        clock.advance(2)
        await catch_up([ana, bo])
        yield ana, bo


async def test_a_fault_at_every_tick_pauses_that_table_and_no_other(server, guests, clock, stuck, caplog):
    ana, bo = stuck
    assert bo.frame["status"] == "paused" and "a repeated fault" in bo.frame["notice"]
    assert offered(ana) >= {"resume", "skip", "end", "restart"} and not offered(bo) & {"skip", "end", "restart"}
    caplog.clear()
    clock.advance(600)
    await bo.hang_up()
    bo = await guests.enter(f"rejoin {bo.frame['rejoin']}")
    await bo.do(say="Still here")
    assert bo.frame["status"] == "paused" and "crashed" not in caplog.text
    await play(await guests.table("memoria", 2))


@pytest.mark.parametrize(("way_out", "status", "asked"), [("skip", "playing", "read"), ("restart", "playing", "roll")])
async def test_the_host_skips_past_a_lasting_fault_or_restarts(stuck, way_out, status, asked):
    ana, bo = stuck
    await ana.do(command=way_out)
    assert ((await bo.do())["status"], bo.prompt["id"], bo.frame["notice"]) == (status, asked, None)


@pytest.mark.parametrize("hook", ["asks", "scores", "stop", "sides", "scene", "awards"])
async def test_the_host_can_always_end_the_game_and_play_another(server, guests, hook):
    party = ana, _ = await guests.table("memoria", 2)
    await play(party, until="vote")
    with failing("memoria", hook):
        await ana.do(command="end")
        assert ana.frame["status"] == "over" and "lobby" in offered(ana)
        await ana.do(command="lobby", value="amnesia")
        await play(party)
    assert b"Zanzibar" not in b"".join(path.read_bytes() for path in server.options.data.glob("tables*"))


async def test_a_move_that_fails_again_and_again_pauses_the_table(guests):
    ana, _ = await guests.table("memoria", 2)
    token = ana.prompt["token"]
    with failing("memoria", "answer"):
        codes = [(await ana.send(token=token, answer="bluff"))["code"] for _ in range(PAUSE_AFTER + 1)]
    assert codes == ["fault"] * PAUSE_AFTER + ["paused"]
    await ana.do(command="resume")
    await ana.do(token=token, answer="bluff")


async def test_rules_that_never_move_on_pause_their_table_and_hang_nothing(guests, clock):
    ana, _ = await guests.table("amnesia", 2)
    with failing("amnesia", "timeout", instead=lambda *_: None):
        clock.advance(90)
        assert (await ana.do())["status"] == "paused"


async def test_a_fault_in_one_seats_view_loses_only_that_screen(guests, caplog):
    party = ana, bo, chidi = await guests.table("memoria")
    with failing("memoria", "scene", when=lambda match, table, seat: table.name(seat) == "Bo"):
        await ana.answer("bluff")
        await bo.do(say="Hello?")
        await catch_up(party)
        assert "has broken your screen" in bo.frame["notice"] and bo.prompt is None
        assert (chidi.frame["status"], chidi.frame["notice"], chidi.prompt["id"]) == ("playing", None, "commit")
    assert caplog.text.count("A view of table") == 1
    await chidi.answer("bluff")
    assert (await bo.do())["prompt"]["id"] == "commit"


async def test_news_that_has_no_words_is_never_saved(guests):
    ana, _ = await guests.table("memoria", 2)
    with failing("memoria", "answer", instead=lambda match, table, *_: table.announce("a typo")):
        assert (await ana.send(token=ana.prompt["token"], answer="bluff"))["code"] == "fault"
    await ana.answer("bluff")


async def test_a_message_that_does_not_fit_its_values_costs_nobody_their_screen(guests, caplog):
    ana, _ = await guests.table("memoria", 2)
    with failing("memoria", "scene", instead=lambda *_: Scene(msg("Waiting for {name}.", nmae="Bo"), ())):
        assert (await ana.answer("bluff"))["headline"] == "Waiting for {name}."
    assert "does not fit" in caplog.text


def crash(*arguments):
    raise KeyError


async def test_a_fault_does_not_bring_back_what_the_host_has_hidden_from_the_tv(guests, monkeypatch):
    ana, bo = await guests.table("amnesia", 2, tv_code="hidden")
    tv = await guests.enter(f"watch {ana.code} --tv")
    await bo.do(say="Rude")
    await ana.do(command="hide_line", value=str(panel(bo.frame, "chat")["lines"][-1]["id"]))
    monkeypatch.setattr(rules, "scene", crash)
    await ana.do(say="Polite")
    await tv.do()
    assert [line["text"] for line in panel(tv.frame, "chat")["lines"]] == ["Polite"] and tv.frame["link"] is None


async def test_a_reaction_waits_while_the_rules_cannot_say_who_knows_a_secret(guests, monkeypatch):
    _, bo = await guests.table("amnesia", 2)
    monkeypatch.setattr(rules, "is_muted", crash)
    assert not (await bo.do(command="react", value="boo"))["reactions"]


async def test_a_fault_in_the_spectators_question_leaves_the_players_their_screens(guests, monkeypatch):
    ana, _ = await guests.table("amnesia", 2)
    wyn = await guests.enter(f"watch {ana.code}", "Wyn")
    monkeypatch.setattr(rules, "spectator_question", crash)
    assert panel(await ana.do(say="Hello"), "chat")["lines"] and "fault" in (await wyn.do())["notice"]
