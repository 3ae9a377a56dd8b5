"""Random play: settings and answers for any game, from what its frames offer."""

from games.engine import settings
from games.engine.registry import GAMES

_WORDS = ("goat", "ladder", "the", "a", "tent", "été", "小明", "[/b]", "seven", "🦒")


def any_settings(game, luck):
    offered = settings.fixed_settings(GAMES[game]).values()
    return {each.key: luck.choice(list(each.values)) for each in offered if luck.random() < 0.6}


def every_answer(prompt):
    """One of each answer that the prompt offers."""
    ids = [option.id for option in prompt.options + prompt.extras]
    if prompt.kind == "choices":
        return [ids, *([each] for each in ids)]
    return ids if prompt.kind == "choice" else [f"Words for {prompt.token}", *[""] * bool(prompt.blank)]


def any_answer(prompt, luck, docile=0.8):
    """The first option is the likeliest, because a table that challenges at random never reaches the centre."""
    ids = [option.id for option in prompt.options]
    if prompt.kind == "choices":
        return luck.sample(ids, luck.randint(1, len(ids)))
    if prompt.kind == "text":
        blank = prompt.blank and luck.random() > (1 + docile) / 2
        return "" if blank else " ".join([*luck.choices(_WORDS, k=3), prompt.token])
    return ids[0] if luck.random() < docile and not prompt.secret else luck.choice(every_answer(prompt))
