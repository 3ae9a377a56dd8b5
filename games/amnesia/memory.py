"""A bot's memory, which fails in the ways that people's does."""

from random import Random

from games.amnesia import slips, wording
from games.kit.bots import Trace

_LITTLE_WORD = 4  # Letters, at most.


def _fading(trace: Trace) -> float:
    """A factor for the chance of a mistake. Each phrase heard since raises it, and a second hearing lowers it."""
    return (1 + 0.2 * trace.since) / (1 + 0.6 * (trace.hearings - 1))


def chance_exact(trace: Trace, slip_per_word: float) -> float:
    chance_of_slip = min(slip_per_word * _fading(trace), 0.5)
    return (1 - chance_of_slip) ** len(wording.words(trace.text))


def chance_noticed(trace: Trace, said: str, detection: float, language: str | None = None) -> float:
    """The chance of hearing that `said` differs. `detection` is that chance for one long word. A short one has half."""
    all_missed = 1.0
    for length in _changed_word_lengths(trace.text, said, language):
        chance_when_fresh = detection * 0.5 if length <= _LITTLE_WORD else detection
        chance = min(0.95, chance_when_fresh / _fading(trace) ** 0.5)
        all_missed *= 1 - chance
    return 1 - all_missed


def distort(text: str, luck: Random, language: str | None = None) -> str:
    """The phrase with one slip in it, unless none would sound natural."""
    return luck.choice(slips.versions(text, language) or [text])


def subtlest(text: str, luck: Random, language: str | None = None) -> str | None:
    """The phrase with the slip that is hardest to hear, if it has a natural one."""
    versions = slips.versions(text, language)
    shuffled = luck.sample(versions, len(versions))
    return min(shuffled, key=lambda version: sum(_changed_word_lengths(text, version, language)), default=None)


def _changed_word_lengths(text: str, said: str, language: str | None) -> list[int]:
    """The length of each word that differs between the two texts."""
    pieces = wording.compare(text, said, language)
    return [max(len(piece.card.strip()), len(piece.said.strip())) for piece in pieces if not piece.same]
