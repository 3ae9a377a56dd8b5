"""Throwing faults into a game's rules."""

import dataclasses
from contextlib import contextmanager
from itertools import count
from unittest.mock import patch

from games.engine.registry import GAMES


class InjectedFault(Exception):
    pass


@contextmanager
def failing(game, hook, times=None, when=lambda *arguments: True, instead=None):
    """That function of the game raises, the first `times` that `when` holds, or else always. Or it does `instead`."""
    sound, calls = getattr(GAMES[game], hook), count()

    def faulty(*arguments):
        if when(*arguments) and (times is None or next(calls) < times):
            if instead:
                return instead(*arguments)
            raise InjectedFault(hook)
        return sound(*arguments)

    with patch.dict(GAMES, {game: dataclasses.replace(GAMES[game], **{hook: faulty})}):
        yield
