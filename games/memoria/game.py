"""Memoria Bluff, as the table knows it."""

from decks.model import Deck
from games.kit.commands import Commands
from games.kit.game import DeckUse, Game
from games.kit.settings import MODE, Setting
from games.kit.table import Table
from games.memoria import answers, awards, bot, cards, flow, guide, keeping, prompts, room, scene, stories
from games.memoria.state import Memoria, Room
from words.message import Message, msg, plural

PRINTED_MINUTES = 40  # What the printed game's box promises.


def _shortfall(table: Table, deck: Deck) -> Message | None:
    if table.practice and not cards.practice_pile(deck, table.settings["side"]).cards:
        return msg("The bots have no stories for the deck '{deck}'. Practise with snatches.", deck=deck.name)
    tellers = sum(seat.human for seat in table.seats)
    needed = max(room.laid_out(table), tellers if table.typed and table.settings["same_picture"] == "no" else 1)
    if deck.size + len(room.cards_in_play(table)) >= needed:
        return None
    return plural(
        "The deck '{deck}' is too small: {count} card, and this table needs {needed}.",
        "The deck '{deck}' is too small: {count} cards, and this table needs {needed}.",
        deck.size,
        deck=deck.name,
        needed=needed,
    )


def _minutes(table: Table, laps_back: int) -> float:
    """Each story takes a while to tell, and a little more for each listener's question, vote and reason."""
    tellers = sum(seat.human for seat in table.seats)
    thinking = 4 + 2.5 * laps_back if table.typed else 1.5
    city, way_back = (1.6, 0.8) if table.typed else (2, 1.3)
    return thinking + tellers * (city + 0.3 * (tellers - 1) + laps_back * (way_back + 0.1 * (tellers - 1)))


def _longest_that_fits(table: Table) -> dict[str, str]:
    fitting = (length for length, laps in flow.LAPS_BACK.items() if _minutes(table, laps) <= PRINTED_MINUTES)
    return {"length": next(fitting, "quick")}


def _obstacle(table: Table) -> Message | None:
    return msg("Bots can't hear you, so practice is typed.") if table.practice and not table.typed else None


GAME = Game(
    id="memoria",
    title=msg("Memoria Bluff"),
    blurb=msg("Pictures stir a story. Tell a memory or a lie, and score when your friends guess wrong."),
    state=Memoria,
    start=flow.start,
    asks=prompts.asks,
    answer=answers.answer,
    scene=scene.scene,
    scores=lambda match: match.scores,
    proceed=flow.proceed,
    lapse=answers.lapse,
    bot=bot.vote,
    spectator_question=scene.spectator_question,
    stop=flow.stop,
    undone=flow.undone,
    awards=awards.awards,
    commands=Commands(stories.COMMANDS | room.COMMANDS),
    words=awards.WORDS | stories.WORDS | keeping.WORDS | room.WORDS,
    rules=guide.RULES,
    settings=(
        MODE,
        room.SETTING,
        Setting(
            "preset",
            msg("Made for"),
            {"none": msg("everyone"), "children": msg("young children")},
            implies={"children": {"cards": "3", "timers": "off"}},
        ),
        Setting("length", msg("Length"), {"full": msg("full"), "short": msg("short"), "quick": msg("round 1 alone")}),
        Setting("cards", msg("Pictures in round 1"), {count: count for count in "67812345"}),
        Setting("hands", msg("Round 1 pictures are"), {"shared": msg("shared"), "own": msg("your own")}),
        Setting("same_picture", msg("Round 2 picture"), {"no": msg("one each"), "yes": msg("same for all")}),
        Setting("side", msg("Card faces"), {"mixed": msg("mixed"), "white": msg("white"), "blue": msg("blue")}),
        Setting(
            "thinking",
            msg("Thinking time"),
            {"normal": msg("normal"), "short": msg("half"), "long": msg("double"), "off": msg("no limit")},
        ),
    ),
    deck=DeckUse("memoria", room.USUAL_DECK, _shortfall, room.deck_for),
    first_seat=msg("Who is the oldest?"),
    capacity=lambda settings: 16,
    obstacle=_obstacle,
    minutes=lambda table: _minutes(table, flow.laps_back(table)),
    preselect=_longest_that_fits,
    lobby_panels=room.lobby_panels,
    between_games=Room,
    left=room.left,
    merged=room.merged,
    loses_by_leaving=room.loses_by_leaving,
    practice={"length": "quick", "timers": "off"},
)
