"""A fixed evening that passes every main screen. The snapshots and the manual's pictures both come from it."""

from decks.model import Deck, PhraseCard
from games.engine import events
from games.memoria.phases import reveal as memoria_reveal
from games.protocol.requests import Answer, Command
from server.hub.guest_decks import NewDeck
from server.hub.hub import Guest
from tests.support.players import DOWN, ENTER, TAB, pasted

STORY = (
    "The summer I was nine we took the tent to Wales. Dad forgot the poles, so we slept in the car, "
    "and a goat ate the map through the window."
)
CROWD = (
    *("Alexandra", "Alexander", "Bartholomew-the-Longest", "Bo", "Chidi", "Dolores", "Evangelina", "Femi"),
    *("Guillermo", "Hana", "Ingeborg", "Jun", "Konstantinos", "Konstantina", "Lu", "Marguerite"),
)


async def amnesia(night, size):
    """Yields each screen's name, and the player who is looking at it."""
    ana = await night.connect(size=size)
    yield "home", ana
    await ana.press("2", ENTER, "Ana", ENTER)
    bo, chidi = [await night.connect(f"join {night.table.code} --name {name}", size) for name in ("Bo", "Chidi")]
    await bo.press(TAB, "I never forget a thing", ENTER, TAB)
    yield "lobby", ana
    yield "lesson", chidi
    television = await night.connect(f"watch {night.table.code} --tv", size)
    yield "tv lobby", television
    await ana.press(ENTER, ENTER)
    await bo.press(ENTER)
    await night.wait(1)
    yield "roll", chidi
    await chidi.press(ENTER)
    await night.wait(2.6)
    yield "reading", ana
    await night.read_phrases([ana])
    card = night.table.match.hands[0].text.split()
    await ana.press(" ".join([*card[:-1], "the", card[-1]]))
    yield "recall", ana
    await ana.press(ENTER)
    yield "verifier", bo
    yield "declare", chidi
    await chidi.press("?")
    yield "help", chidi
    await chidi.press(ENTER, ENTER)
    await bo.press(ENTER)
    yield "suspense", chidi
    await night.wait(5)
    yield "verdict", chidi
    yield "tv", television
    await ana.press("m")
    yield "menu", ana
    await ana.choose("End the game")
    await ana.press(ENTER)
    await night.wait(8)
    yield "ending", ana


async def memoria(night, size):
    ana, bo, chidi = await night.seat("memoria", size=size, timers="normal")
    await ana.press(ENTER)
    yield "commit", ana
    await ana.press("z")
    yield "zoom", ana
    await ana.press("z", "2", ENTER, "1", "3", "5")
    yield "pictures", ana
    await ana.press(ENTER, pasted(STORY))
    yield "writing", ana
    await ana.press(ENTER, ENTER)
    for player in (bo, chidi):
        await player.press("1", ENTER, "2", ENTER, "It was long ago.", ENTER, ENTER)
    await bo.press("What was the goat called?", ENTER)
    await chidi.press(ENTER)
    await ana.press("We were never introduced.", ENTER)
    yield "vote", bo
    await bo.press("1", ENTER, "Nobody invents Wales.", ENTER)
    await chidi.press("2", ENTER)
    await night.wait(6.5)
    await ana.press("There was no goat.", ENTER)
    await night.wait(2)
    yield "reveal", chidi
    await night.services.hub.find(night.table.code).apply(events.Sent(night.table.roster.host, Command("end")))
    await night.wait(10)
    yield "keep stories", ana
    await ana.press("1", ENTER, "a")
    yield "album", ana


async def sixteen(night, size, game, **settings):
    """The host and the last to come are at terminals. `play_until` answers for everybody."""
    (host,) = await night.seat(game, CROWD[:1], size, **settings)
    live = night.services.hub.find(night.table.code)
    for name in CROWD[1:-1]:
        await night.services.hub.join(live, Guest("192.0.2.9", name=name))
    last = await night.connect(f"join {night.table.code} --name {CROWD[-1]}", size)

    async def play_until(is_there, words):
        while not is_there():
            assert night.table.status != "over"
            for at, connection in enumerate(live.connections.values()):
                if (prompt := connection.frame().prompt) and not is_there():
                    options = [option.id for option in prompt.options]
                    choice = options[at % 2] if prompt.id == "vote" else options[:3] if prompt.id == "cards" else None
                    await connection.send(Answer(prompt.token, choice or (options or [words.get(prompt.id, "")])[0]))
            await night.settle()

    return host, last, play_until


async def crowd(night, size):
    host, last, play_until = await sixteen(night, size, "memoria")
    yield "full lobby", host
    words = {"tell": " ".join([STORY] * 8)}
    await play_until(lambda: night.table.match and any(each.votes for each in night.table.match.tellings), words)
    yield "long story", last
    await play_until(lambda: isinstance(night.table.match.phase, memoria_reveal.Reveal), words)
    await night.wait(14)
    yield "sixteen votes", last


async def teams(night, size):
    _, last, play_until = await sixteen(night, size, "amnesia", teams=8)
    await play_until(lambda: night.table.match and night.table.match.round == 2, {"recall": ""})
    await night.wait(13)
    yield "behind the start", last


async def practice(night, size):
    ana = await night.connect("practice memoria --name Ana", size)
    yield "practice hook", ana
    await ana.press("3", ENTER)
    yield "practice story", ana
    bo = await night.connect("practice amnesia --name Bo", size)
    await bo.press(ENTER)
    while night.say("Type your phrase, word for word. Or bluff.")[:12] not in bo.words:
        await night.wait(1)
    yield "practice phrase", bo


async def editing(night, size):
    phrases = ("Who moved my good scissors", "It only needs a new washer", "We are not lost, we are early")
    cards = tuple(PhraseCard("Dad", phrase, None, "every Sunday") for phrase in phrases)
    await night.services.guest_decks.add(NewDeck("ours", "SHA256:ana"), Deck("ours", "amnesia", cards))
    ana = await night.connect(user="", key="SHA256:ana", size=size)
    await ana.press("7", ENTER)
    await ana.sees("1 ours")
    await ana.press(ENTER)
    await ana.sees("new washer")
    await ana.press(DOWN)
    yield "deck editor", ana


TOURS = (amnesia, memoria, crowd, teams, practice, editing)
SIZES = ((40, 16), (80, 24), (140, 42))


def transcript(screens):
    return "".join(f"==== {name}\n{text}\n" for name, text in screens.items())
