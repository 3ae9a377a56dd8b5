"""Throwing faults into a game's rules."""

import dataclasses
from contextlib import ExitStack, contextmanager
from itertools import count
from unittest.mock import patch

from games.engine.registry import GAMES
from games.kit.phase import Phase


class InjectedFault(Exception):
    pass


@contextmanager
def failing(game, hook, times=None, when=lambda *arguments: True, instead=None):
    """That function of the game, or that method of each of its phases, raises: the first `times` that `when` is true,
    or else always. Or it does `instead`."""
    calls = count()

    def faulty(sound, *arguments):
        if when(*arguments) and (times is None or next(calls) < times):
            if instead:
                return instead(*arguments)
            raise InjectedFault(hook)
        return sound(*arguments)

    def faulty_method(sound):
        return lambda phase, *arguments: faulty(sound.__get__(phase), *arguments)

    with ExitStack() as patches:
        if hasattr(Phase, hook):
            for phase in GAMES[game].phases:
                patches.enter_context(patch.object(phase, hook, faulty_method(getattr(phase, hook))))
        elif sound := getattr(GAMES[game], hook):
            changed = dataclasses.replace(GAMES[game], **{hook: lambda *arguments: faulty(sound, *arguments)})
            patches.enter_context(patch.dict(GAMES, {game: changed}))
        yield
