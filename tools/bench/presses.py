"""How many presses a turn takes for four players, by the rules alone. Typed words count as one press."""

from games.engine.registry import GAMES
from games.protocol.frames import Frame
from games.protocol.panels import Verdict
from tests.support.party import NAMES, Party
from tools.bench.figures import Figure
from words.language import ENGLISH

PLAYERS = 4
_MOST_FOR_SPOKEN_AMNESIA = 4  # That is 16 a round.


async def measure() -> list[Figure]:
    figures = []
    for game in GAMES.values():
        parties = {
            "typed": Party(game.id, PLAYERS),
            "spoken": Party(game.id, PLAYERS, mode="spoken"),
            "on one device": Party(game.id, 1, mode="spoken").share(*NAMES[:PLAYERS]),
        }
        for way, party in parties.items():
            presses, turns = _play(party.start())
            most = _MOST_FOR_SPOKEN_AMNESIA if (game.id, way) == ("amnesia", "spoken") else None
            figures.append(
                Figure(f"Presses a turn: {ENGLISH.say(game.title)}, {way}", presses / turns, most, None, turns)
            )
    return figures


def _play(party: Party) -> tuple[int, int]:
    """Two whole rounds, in which nobody challenges, asks a question or gives a reason. Gives the presses and turns."""
    presses = 0
    verdicts = set()
    while party.table.screen.round.number <= 2:
        frames = [party.frame(seat.name) for seat in party.table.seats]
        if frames[0].panel(Verdict):
            verdicts.add(party.table.clock.step)
        frame = min((frame for frame in frames if frame.prompt or frame.my_move), key=_urgency)
        presses += _press(party, frame)
    return presses, len(verdicts)


def _urgency(frame: Frame) -> tuple[bool, bool]:
    """The least goes first."""
    return frame.control("all_pass") is None, frame.prompt is None or frame.prompt.optional


def _press(party: Party, frame: Frame) -> int:
    """Gives the number of presses, which is 0 if the screen would have answered by itself."""
    prompt = frame.prompt
    if frame.control("all_pass") and not (prompt and prompt.id == "handover"):
        party.command(frame.you, "all_pass")
        return 1
    assert prompt is not None
    if prompt.kind == "choices":
        party.answer(frame.you, [prompt.options[0].id])
        return 2  # A tick, and then sending it.
    if prompt.kind == "text":
        party.answer(frame.you, "Some words" if prompt.id in ("recall", "tell") else "")
    else:
        party.answer(frame.you, "all" if "all" in party.options(frame.you) else prompt.options[0].id)
    return 0 if prompt.auto else 1
