"""A bot's memory, which fails in the ways that people's does."""

from random import Random

from games.amnesia import slips, wording
from games.kit.bots import Trace

_LITTLE_WORD = 4  # Letters, at most.


def _fading(trace: Trace) -> float:
    """More for each reading since, and less for a second hearing."""
    return (1 + 0.2 * trace.since) / (1 + 0.6 * (trace.hearings - 1))


def chance_exact(trace: Trace, slip_per_word: float) -> float:
    return (1 - min(slip_per_word * _fading(trace), 0.5)) ** len(wording.words(trace.text))


def chance_noticed(trace: Trace, said: str, ear: float, language: str | None = None) -> float:
    """That somebody else's change is heard. `ear` is the chance for one big word, and a little one often gets by."""
    missed = 1.0
    for size in _changes(trace.text, said, language):
        missed *= 1 - min(0.95, ear * (0.5 if size <= _LITTLE_WORD else 1) / _fading(trace) ** 0.5)
    return 1 - missed


def distort(text: str, luck: Random, language: str | None = None) -> str:
    """The phrase with one slip in it, unless none would sound natural."""
    return luck.choice(slips.versions(text, language) or [text])


def subtlest(text: str, luck: Random, language: str | None = None) -> str | None:
    """The phrase with the slip that is hardest to hear, if it has a natural one."""
    versions = slips.versions(text, language)
    shuffled = luck.sample(versions, len(versions))
    return min(shuffled, key=lambda version: sum(_changes(text, version, language)), default=None)


def _changes(text: str, said: str, language: str | None) -> list[int]:
    """The length of each word that differs."""
    pieces = wording.compare(text, said, language)
    return [max(len(piece.card.strip()), len(piece.said.strip())) for piece in pieces if not piece.same]
