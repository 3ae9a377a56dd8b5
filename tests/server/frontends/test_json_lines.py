"""The JSON lines that outside clients rely on, over real SSH."""

import json

import pytest

from tests.support.ssh_json import catch_up, fair_answer, panel, play

# What has been released. Fields may be added, and never renamed or removed.
FRAME = {"type", "table", "game", "status", "you", "host", "rejoin", "seats", "panels", "prompt", "winners"}
PROMPT = {"id", "token", "text", "kind", "default", "seconds", "options"}
PANELS = {
    "amnesia": {
        "phrase": {"seat", "text", "seconds"},
        "verifier": {"seat", "text", "reference"},
        "turn": {"speaker", "verifier", "said"},
        "verdict": {"speaker", "moves", "card", "exact"},
        "chat": {"lines"},
    },
    "memoria": {
        "pictures": {"cards"},
        "hand": {"committed"},
        "story": {"speaker", "text"},
        "verdict": {"speaker", "moves"},
        "chat": {"lines"},
    },
}
PROMPTS = {
    "amnesia": {"start", "roll", "read", "recall", "declare", "judge", "ready"},
    "memoria": {"start", "commit", "cards", "tell", "question", "answer", "vote", "reason", "ready"},
}


@pytest.mark.parametrize("game", PANELS)
async def test_a_whole_game_has_the_released_names_and_shapes(guests, game):
    party = await guests.table(game)
    await party[1].do(say="Hello")
    await play(party)
    frames = [message for guest in party for message in guest.heard if message["type"] == "frame"]
    panels = {each["type"]: each for frame in frames for each in frame["panels"]}
    prompts = [frame["prompt"] for frame in frames if frame["prompt"]]
    assert all(frame.keys() >= FRAME and frame["seats"][0].keys() >= {"name", "score", "away"} for frame in frames)
    assert all(prompt.keys() >= PROMPT for prompt in prompts)
    assert {prompt["id"] for prompt in prompts} >= PROMPTS[game]
    assert {kind: fields & panels[kind].keys() for kind, fields in PANELS[game].items()} == PANELS[game]
    assert panels["verdict"]["moves"][0].keys() >= {"seat", "by", "why"}
    assert panels["chat"]["lines"][0].items() >= {"seat": "Bo", "text": "Hello"}.items()
    assert {frame["status"] for frame in frames} == {"lobby", "playing", "over"} and frames[-1]["winners"]
    assert [seat["client"] for seat in frames[-1]["seats"]] == ["json"] * 3


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"roll", "not JSON"),
        (b"", "not JSON"),
        (b'{"say": "\xff"}', "not JSON"),
        (b"[" * 60_000, "not JSON"),
        (b"[]", "must be a JSON object"),
        (b'{"token": "TOKEN"}', "exactly one of"),
        (b'{"answer": "roll"}', "token"),
        (b'{"token": "TOKEN", "answer": 1}', "wrong shape"),
        (b'{"token": "TOKEN", "answer": ["roll"]}', "must be a string"),
        (b'{"token": "TOKEN", "answer": "jump"}', "Choose from: roll"),
        (b'{"token": "old", "answer": "roll"}', "token is old"),
        (b'{"command": "dance"}', "no command 'dance'"),
        (b'{"command": "kick"}', 'needs "seat"'),
        (b'{"command": "kick", "seat": "Zed"}', "Nobody here is called 'Zed'"),
        (b'{"command": "set", "key": "level", "value": 2}', "only in the lobby"),
        (b'{"say": " "}', "empty"),
        (b'{"say": "' + b"x" * 70_000 + b'"}', "64 KiB"),
    ],
    ids=lambda value: str(value[:40]),
)
async def test_a_bad_line_gets_one_clear_error_and_changes_nothing(server, guests, line, cause):
    ana, _ = await guests.table("amnesia", 2)
    table = server.hub.find(ana.code).table
    reply = await ana.send(line.replace(b"TOKEN", ana.prompt["token"].encode()))
    assert reply["type"] == "error" and cause in reply["message"]
    assert server.hub.find(ana.code).table is table
    await ana.answer("roll")


async def test_lines_sent_together_are_each_answered_in_order_after_the_newest_frame(guests):
    ana, _ = await guests.table("amnesia", 2)
    roll = json.dumps({"token": ana.prompt["token"], "answer": "roll"}).encode()
    assert await ana.send(b"\n".join([roll, roll, b"{}"])) == {"type": "ok"}
    assert ana.prompt is None
    assert "already answered" in (await ana.next_but_frames())["message"]
    assert await ana.next_but_frames() == {"type": "ok"}


async def test_of_two_steals_in_one_instant_one_counts_and_the_loser_is_told_why(guests):
    party = await guests.table("amnesia", 4, teams="2")
    first = await play(party, until="declare")
    _, second = (guest for guest in party if guest.prompt)
    await first.do(token=first.prompt["token"], answer="steal")
    assert await second.refused(token=second.prompt["token"], answer="steal") == "Too late: Bo answered first."


async def test_text_is_cleaned_of_controls_and_keeps_its_letters(guests):
    ana, bo = await guests.table("memoria", 2)
    await ana.do(say="[/b] \x1b[2Jé小🦒\x07\u202e")
    assert panel(await bo.do(), "chat")["lines"][0]["text"] == "[/b] é小🦒"


async def test_the_hosts_commands(guests):
    party = ana, bo, chidi, dee = await guests.table("amnesia", 4)
    assert (await ana.do(command="pause"))["status"] == "paused"
    await ana.do(command="resume")
    await play(party, until="recall")
    assert (await ana.do(command="skip"))["seats"][0]["score"] == -1
    await play(party, until="declare")
    await play(party, until="ready")
    assert (await ana.do(command="undo"))["seats"][1]["score"] == 0
    await ana.do(command="kick", seat="Dee")
    assert await dee.goodbye() == ("The host removed you.", 1)
    await ana.do(command="end")
    await ana.do(command="order", seats=["Chidi", "Bo", "Ana"])
    await ana.do(command="host", seat="Bo")
    await bo.do(command="rematch")
    await chidi.do(command="leave")
    message, status = await chidi.goodbye()
    assert status == 0 and message.startswith("You have left.") and f"album {chidi.frame['rejoin']}" in message
    await catch_up([ana, bo])
    assert (ana.frame["status"], [seat["name"] for seat in ana.frame["seats"]]) == ("playing", ["Bo", "Ana"])


async def test_bots_play_a_game_out(guests, clock):
    ana = await guests.enter("new amnesia --bots 2 --set length=short --set strength=strong", "Ana")
    await ana.answer("start")
    for _ in range(500):
        clock.advance(60)
        if (await ana.do())["winners"]:
            break
    assert ana.frame["winners"][0].endswith(" bot")


async def test_a_fault_in_one_table_closes_no_table(server, guests, caplog):
    ana, _ = await guests.table("amnesia", 2)
    other, _ = await guests.table("amnesia", 2)
    server.hub.find(ana.code).table.match.faces = []
    assert "fault in the server" in await ana.refused(token=ana.prompt["token"], answer="roll")
    await other.answer("roll")
    assert list(server.hub.tables) == [ana.code, other.code] and "IndexError" in caplog.text
    assert server.hub.store.db.execute("SELECT code FROM set_aside").fetchall() == []


@pytest.mark.parametrize("game", PROMPTS)
async def test_a_program_that_plays_aloud_in_the_released_order_finishes_the_game(guests, game):
    """It knows nothing of `early`, so the order is spelt out: whoever has the first of these prompts answers."""
    order = ["start", "roll", "read", "recall", "declare", "judge", "commit", "cards", "tell", "answer", "question"]
    order += ["vote", "reason", "ready", "category", "long_shot", "recall_long_shot"]
    party, asked = await guests.table(game, start=False, mode="spoken"), set()
    while party[0].frame["status"] != "over":
        guest = min((each for each in party if each.prompt), key=lambda each: order.index(each.prompt["id"]))
        asked.add(guest.prompt["id"])
        await guest.answer("decline" if guest.prompt["id"] == "long_shot" else fair_answer(guest))
        await catch_up(party)
    assert asked >= PROMPTS[game] - {"question", "answer", "reason"}  # These are only said, with nothing to press.
