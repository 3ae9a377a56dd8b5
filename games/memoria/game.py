"""Memoria Bluff, as the table knows it."""

from decks.model import Deck
from games.kit.game import DeckUse, Game
from games.kit.game_table import GameTable
from games.memoria import afterwards, awards, bot, cards, classroom, commands, flow, guide, keeping, look, room
from games.memoria.settings import SETTINGS
from games.memoria.state import ROUND_2_LAPS, Memoria
from words.message import Message, msg, plural

PRINTED_MINUTES = 40  # What the printed game's box promises.


def _why_too_small(table: GameTable, deck: Deck) -> Message | None:
    if table.practice and not cards.practice_pile(deck, table.settings["side"]).cards:
        return msg(
            "The bots have no stories for the deck '{deck}'. Practise with the built-in deck snatches.", deck=deck.name
        )
    one_each_at_once = table.typed and table.settings["same_picture"] == "no"
    needed_in_round_2 = room.count_people(table) if one_each_at_once else 1
    needed = max(room.pictures_in_round_1(table), needed_in_round_2)
    if deck.size + len(room.photos_as_cards(table)) >= needed:
        return None
    return plural(
        "The deck '{deck}' is too small: {count} card, and this table needs {needed}.",
        "The deck '{deck}' is too small: {count} cards, and this table needs {needed}.",
        deck.size,
        deck=deck.name,
        needed=needed,
    )


def _cards_needed(table: GameTable) -> int:
    """From the chosen deck, after the room's own photos."""
    in_round_2 = room.count_people(table) * ROUND_2_LAPS[table.settings["length"]]
    return max(0, room.pictures_in_round_1(table) + in_round_2 - len(room.photos_as_cards(table)))


def _minutes(table: GameTable, round_2_laps: int) -> float:
    """Each story takes a while to tell, and a little more for each listener's question, vote and reason."""
    speakers = room.count_people(table)
    thinking = 4 + 2.5 * round_2_laps if table.typed else 1.5
    round_1_telling = 1.6 if table.typed else 2
    round_2_telling = 0.8 if table.typed else 1.3
    listeners = speakers - 1
    if classroom.is_on(table):  # A team confers before each story and each vote.
        round_1_telling += 1
        round_2_telling += 1
    round_1_story = round_1_telling + 0.3 * listeners
    round_2_story = round_2_telling + 0.1 * listeners
    return thinking + speakers * (round_1_story + round_2_laps * round_2_story)


def _longest_that_fits(table: GameTable) -> dict[str, str]:
    fitting = (length for length, laps in ROUND_2_LAPS.items() if _minutes(table, laps) <= PRINTED_MINUTES)
    return {"length": next(fitting, "quick")}


def _why_not_start(table: GameTable) -> Message | None:
    return msg("Bots can't hear you, so practice is typed.") if table.practice and not table.typed else None


GAME = Game(
    id="memoria",
    title=msg("Memoria Bluff"),
    blurb=msg("Tell a story about some pictures, true or invented. You score when your friends guess wrong."),
    state=Memoria,
    phases=flow.PHASES,
    start=flow.start,
    what_next=flow.what_next,
    scores=lambda match: match.scores,
    look=look.blocks,
    bot=bot.vote,
    round=lambda match: match.lap + 1,
    asides=afterwards.asks,
    answer_aside=afterwards.answer,
    stop=flow.stop,
    undone=flow.undone,
    awards=awards.awards,
    commands=commands.COMMANDS.by_name | room.COMMANDS.by_name,
    words=awards.WORDS | commands.WORDS | keeping.WORDS | room.WORDS,
    rules=guide.RULES,
    lesson=guide.LESSON,
    settings=SETTINGS,
    deck=DeckUse("memoria", room.USUAL_DECK, _why_too_small, _cards_needed, room.deck_for),
    first_seat=msg("Who is the oldest?"),
    capacity=lambda settings: 16,
    why_not_start=_why_not_start,
    minutes=lambda table: _minutes(table, ROUND_2_LAPS[table.settings["length"]]),
    preselect=_longest_that_fits,
    lobby_panels=room.lobby_panels,
    contributions=room.CONTRIBUTIONS,
    practice={"length": "quick", "timers": "thinking", "thinking": "off"},
    translate_bots=bot.translate,
)
