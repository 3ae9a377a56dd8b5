"""Every front end shows the same stage at the same moment, and a bad block costs only itself."""

import asyncio

import pytest

from games.engine import events, staging, view
from games.protocol.blocks import Card, Dice, Moves, Note, Stamp, Votes
from games.protocol.requests import Answer
from tests.support.browsers import TV
from tests.support.faults import failing
from words.language import ENGLISH
from words.message import msg

pytestmark = pytest.mark.slow

OPENING_SLIDES = 20  # Seconds, after which a TV is at the table.
LOOKS_EVERY = 0.1  # The page's script does.


class Audience:
    """One of each front end, at the room's table."""

    def __init__(self, room):
        self.room, self.terminals, self.listeners, self.tabs = room, [], [], []

    async def arrive(self, verb, names):
        night, code = self.room.night, self.room.table.code
        self.terminals.append(await night.connect(f"{verb} {code} --name {names[0]}", (160, 48)))
        self.terminals.append(await night.connect(f"watch {code} --tv", (160, 48)))
        self.listeners.append(await night.connect_by_lines(f"{verb} {code} --name {names[1]}"))
        self.tabs.append(await self.room.phone(code, names[2]))
        self.tabs.append(await self.room.phone(f"{code}/tv", size=TV))

    async def wait(self, seconds):
        """The pages jump to the new time, so that no reply to a ping can come when they are only part of the way."""
        await self.room.night.wait(seconds)
        await asyncio.gather(*(tab.page.context.clock.fast_forward(round(seconds * 1000)) for tab in self.tabs))

    async def see(self, text):
        """For each, whether it shows that."""
        shown = [each.words for each in self.terminals] + [each.raw.decode() for each in self.listeners]
        shown += [await tab.text("#stage") for tab in self.tabs]
        return [text.casefold() in each.casefold() for each in shown]


async def answer_for_everyone(room, answers, until):
    """Straight to the table, since it is the screens that are being tested."""
    live = room.server.hub.find(room.table.code)
    while until not in type(room.table.match and room.table.match.phase).__name__:
        seat = next(seat for seat in room.table.seats if seat.open_prompt)
        prompt = view.views(room.table, [seat.id], room.server.hub.catalog)[seat.id].frame.prompt
        first = [prompt.options[0].id] if prompt.kind == "choices" else prompt.options and prompt.options[0].id
        value = answers.get(prompt.id, first)
        await live.apply(events.Sent(seat.id, Answer(prompt.token, value.format(seat.name) if "{" in value else value)))
    await room.catch_up()


def steps_of_the_reveal(room):
    """Each one's time, and some words that appear only then."""
    stage = staging.stage_of(view.views(room.table, [0], room.server.hub.catalog)[0].frame)
    ballots = stage.find(Votes).ballots if stage.find(Votes) else ()
    steps = [(ballot.turns_at, ballot.reason) for ballot in ballots if ballot.reason]
    stamp, last = stage.find(Stamp), stage.find(Moves).scores[0]
    return [*steps, (stamp.at, ENGLISH.say(stamp.headline)), (last.at, ENGLISH.say(last.why))]


@pytest.mark.parametrize(
    ("game", "answers", "least"),
    [
        ("memoria", {"tell": "It was long ago.", "question": "", "vote": "bluff", "reason": "So says {}"}, 6),
        ("amnesia", {"recall": "Nothing like it", "judge": "changed"}, 2),
    ],
)
async def test_with_six_players_every_front_end_shows_each_step_of_a_reveal_at_the_same_moment(
    room, game, answers, least
):
    host = await room.night.connect_by_lines(f"new {game} --name Ana --set timers=off")
    for name in ("Bo", "Chidi"):
        await room.night.connect_by_lines(f"join {room.table.code} --name {name}")
    audience = Audience(room)
    audience.listeners.append(host)
    await audience.arrive("join", ("Dee", "Eli", "Fay"))
    await answer_for_everyone(room, answers, until="Reveal")

    steps, clock = steps_of_the_reveal(room), room.night.clock
    began = clock.now()
    assert len(steps) >= least
    for number, (time, words) in enumerate(steps):
        if number == len(steps) // 2:
            await audience.arrive("watch", ("Gil", "Hui", "Ida"))
            assert all(await audience.see(steps[number - 1][1]))
        await audience.wait(began + time - 0.02 - clock.now())
        assert not any(await audience.see(words)), words
        await audience.wait(0.02 + LOOKS_EVERY)
        assert all(await audience.see(words)), words


async def test_a_pause_stops_a_reveal_everywhere_and_it_goes_on_from_there(room):
    host = await room.night.connect_by_lines("new amnesia --name Ana --set timers=off")
    audience = Audience(room)
    await audience.arrive("join", ("Dee", "Eli", "Fay"))
    await answer_for_everyone(room, {"recall": "Nothing like it", "judge": "changed"}, until="Reveal")
    time, words = steps_of_the_reveal(room)[0]
    await audience.wait(1)
    await host.hit("/pause\n")
    await room.wait(6)
    assert not any(await audience.see(words))
    await host.hit("/resume\n")
    await room.catch_up()
    await audience.wait(time - 1 + LOOKS_EVERY)
    assert all(await audience.see(words))


@pytest.mark.parametrize("kind", ["plain lines", "page"])
async def test_no_menu_gives_a_reveal_away_even_in_a_pause(room, kind):
    ana = await room.night.connect_by_lines("new amnesia --name Ana --set timers=off")
    code = room.table.code
    bo = await (room.phone(code, "Bo") if kind == "page" else room.night.connect_by_lines(f"join {code} --name Bo"))

    async def menu():
        if kind == "page":
            await bo.tap("Close" if await bo.page.locator(".sheet").count() else "Menu")
            return await bo.text() if await bo.page.locator(".sheet").count() else await menu()
        await bo.hit("/menu\n")
        return bo.raw.decode()

    await answer_for_everyone(room, {"recall": "Nothing like it", "declare": "challenge"}, until="Reveal")
    await ana.hit("/pause\n")
    assert "Forgive" not in await menu()
    await ana.hit("/resume\n")
    await room.wait(6)
    assert "Forgive" in await menu()


async def test_a_pause_is_not_taken_for_the_game_moving_on(room):
    ana = await room.night.connect_by_lines("new memoria --name Ana")
    bo = await room.night.connect_by_lines(f"join {room.table.code} --name Bo")
    await answer_for_everyone(room, {}, until="Preparing")
    for player in (ana, bo):
        await player.hit("1\n1\n")
    assert "Write your story" in bo.raw.decode()
    await ana.hit("/pause\n")
    assert "paused" in bo.raw.decode() and "moved on" not in bo.raw.decode()


@pytest.mark.parametrize(
    "bad",
    [Dice(None), Card(msg("Mine"), "7", turns_at="soon"), "no block", RuntimeError()],
)
async def test_a_bad_block_costs_only_itself(room, bad):
    def look(panel, frame):
        if panel.type == "deal":
            yield Note(msg("After it"))
            return
        yield Note(msg("Before it"))
        if isinstance(bad, Exception):
            raise bad
        yield bad

    await room.night.connect_by_lines("new amnesia --name Ana")
    audience = Audience(room)
    await audience.arrive("join", ("Dee", "Eli", "Fay"))
    with failing("amnesia", "look", instead=look):
        await answer_for_everyone(room, {}, until="Dealing")
        await room.wait(OPENING_SLIDES)
        for words in ("Before it", "can't be shown", "After it"):
            assert all(await audience.see(words)), words
        await audience.tabs[0].choose("roll")
    assert room.table.match.hands[-1].card is not None


async def test_a_private_block_never_reaches_a_tv_even_if_a_game_gives_it(room):
    await room.night.connect_by_lines("new amnesia --name Ana")
    audience = Audience(room)
    await audience.arrive("join", ("Dee", "Eli", "Fay"))
    with failing("amnesia", "look", instead=lambda *_: [Card(msg("Mine"), "swordfish", region="private")]):
        await answer_for_everyone(room, {}, until="Dealing")
        await room.wait(OPENING_SLIDES)
        assert await audience.see("swordfish") == [True, False, True, True, False]
        assert "swordfish" not in await audience.tabs[1].heard()
