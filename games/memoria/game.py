"""Memoria Bluff, as the table knows it."""

from collections.abc import Mapping
from random import Random

from decks.model import Deck
from games.kit.game import Game
from games.kit.settings import Setting
from games.kit.table import BotMemory, Table
from games.memoria import flow, guide, prompts, scene
from games.memoria.awards import honours
from games.memoria.panels import Story, StoryVerdict
from games.memoria.state import Memoria
from games.protocol.frames import Frame
from games.protocol.requests import Value
from words.text import counted


def _obstacle(table: Table, deck: Deck) -> str | None:
    tellers = sum(seat.human for seat in table.seats)
    laid_out = int(table.settings["cards"]) * (tellers if table.settings["hands"] == "own" else 1)
    needed = max(laid_out, tellers if table.typed and table.settings["same_picture"] == "no" else 1)
    if deck.size < needed:
        return f"The deck '{deck.name}' is too small: {counted(deck.size, 'card')}, and this table needs {needed}."
    return None


def _bot(frame: Frame, mind: BotMemory, settings: Mapping[str, str], luck: Random) -> Value:
    """A bot has no memories to tell. It votes on how often it has seen this speaker bluff."""
    if verdict := frame.panel(StoryVerdict):
        mind.count(f"{verdict.speaker} invents", verdict.truth == "bluff")
        return "ready"
    story = frame.panel(Story)
    assert story is not None
    return "bluff" if luck.random() < mind.rate(f"{story.speaker} invents", prior=0.5) else "memory"


MEMORIA = Game(
    id="memoria",
    title="Memoria Bluff",
    blurb="Pictures stir a story. Tell a memory or a lie, and score when your friends guess wrong.",
    rules=guide.RULES,
    state=Memoria,
    settings=(
        Setting(
            "preset",
            "Made for",
            {"none": "everyone", "children": "young children"},
            implies={"children": {"cards": "3", "timers": "off"}},
        ),
        Setting("cards", "Pictures in round 1", {count: count for count in "67812345"}),
        Setting("hands", "Round 1 pictures are", {"shared": "shared", "own": "your own"}),
        Setting("same_picture", "Round 2 picture", {"no": "one each", "yes": "same for all"}),
        Setting("side", "Card faces", {"mixed": "mixed", "white": "white", "blue": "blue"}),
        Setting(
            "thinking",
            "Thinking time",
            {"normal": "normal", "short": "half", "long": "double", "off": "no limit"},
        ),
    ),
    deck="snatches",
    first_seat="Who is the oldest?",
    capacity=lambda settings: 8,
    obstacle=_obstacle,
    start=flow.start,
    asks=prompts.asks,
    answer=prompts.answer,
    lapse=prompts.lapse,
    proceed=flow.proceed,
    sides=lambda match, table: [[seat] for seat in match.scores],
    stop=flow.stop,
    scores=lambda match: match.scores,
    scene=scene.scene,
    honours=honours,
    riddle=scene.riddle,
    solution=scene.solution,
    bot=_bot,
)
