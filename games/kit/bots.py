"""What a bot remembers, and the bot that a game gets if it brings none."""

from collections.abc import Mapping
from random import Random

from msgspec import Struct

from games.protocol.frames import Frame
from games.protocol.requests import Value


class Trace(Struct):
    """Some words that a bot heard."""

    text: str
    hearings: int = 1
    since: int = 0  # Other things heard since.


class BotMemory(Struct):
    """All that a bot knows. It comes only from that bot's frames."""

    heard: dict[str, Trace] = {}
    counts: dict[str, int] = {}

    def count(self, what: str, happened: bool) -> None:
        name = f"{what}:{happened:d}"
        self.counts[name] = self.counts.get(name, 0) + 1

    def rate(self, what: str, prior: float) -> float:
        """How often it has happened, from 0 to 1. While the counts are small, the result stays close to `prior`."""
        yes = self.counts.get(f"{what}:1", 0)
        no = self.counts.get(f"{what}:0", 0)
        return (yes + 4 * prior) / (yes + no + 4)


def at_random(frame: Frame, memory: BotMemory, settings: Mapping[str, str], luck: Random) -> Value:
    assert frame.prompt is not None
    if frame.prompt.kind == "text":
        return ""
    chosen = luck.choice(frame.prompt.options).id
    return [chosen] if frame.prompt.kind == "choices" else chosen
