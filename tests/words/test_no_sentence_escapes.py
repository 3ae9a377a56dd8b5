"""Everything that a guest reads is a message, so a catalogue alone can translate it."""

import ast
import asyncio
import json
import re
from functools import partial
from random import Random

import pytest

from decks.library.catalog import Catalog
from decks.model import LONG_SHOT, Deck, PhraseCard, Picture, PictureCard
from games.amnesia.habits import HABITS
from games.engine import snapshot
from games.protocol.requests import Answer
from tests.games.test_random_play import random_game
from tests.support.chance import any_answer
from tests.support.made_up_language import made_up, templates
from tests.support.players import CTRL_C, ENTER, TAB, UP, game_night
from tools.catalogues import PACKAGES, ROOT

pytestmark = pytest.mark.slow

NAMES = ("Аня", "Боря", "Вера")
# What is the same in every language: the name of the program, what is typed at a shell, keys, the bots' names, and
# the decks' (the menu covers half of one).
NOT_WORDS = (
    r"MISREMEMBER|ssh( -t)? -p \d+ \w+@[\d.]+( rejoin| album \w+ > night\.html)?"
    r"|http://[\d.:]+/\w*|/(keep_story|write|object|hold|forgive|take_back|back|uphold|reject|favourite|reason)\b"
    r"|/(all_pass|call|add_seat|pass_to)\b"
    r"|rejoin|classic|snatches|[╮│]sic|\w+ bot|\^[A-Z]|f\d"
    r"|/lang \w\w \(\w+\)|\b[A-Za-z]\b"
    f"|{'|'.join(HABITS)}"
)
# JSON fields that hold ids.
IDS = {"type", "id", "token", "table", "game", "status", "rejoin", "kind", "default", "command", "field", "key", "code"}
IDS |= {"group", "shortcut", "colour"}
IDS |= {"value", "client", "spaces", "call", "side", "committed", "vote", "truth", "pending", "host_language"}
# These speak only to the server's owner, in the log or on their own terminal.
FOR_THE_OWNER = (
    "server/cli/",
    "server/hub/migrations/",
    "server/frontends/owner.py",
    "server/transports/",
    "decks/art.py",
)


def decks():
    kinds = ["Звери", "Еда", LONG_SHOT]
    phrases = tuple(PhraseCard(kinds[at % 3], f"Фраза номер {at}", f"Трудная фраза {at}", "Книга") for at in range(30))
    pictures = tuple(PictureCard(Picture(f"белая {at}", "⛺"), Picture(f"синяя {at}", "🦷")) for at in range(40))
    return Catalog([Deck("classic", "amnesia", phrases), Deck("snatches", "memoria", pictures=pictures)])


def english_in(text, night):
    tables = [live.table for live in night.services.hub.tables.values()]
    codes = [word for table in tables for word in (table.code, *(seat.rejoin for seat in table.seats)) if word]
    return re.findall("[A-Za-z]+", re.sub("|".join([NOT_WORDS, *codes]), "", " ".join(text.split())))


def sentences_in(value):
    if isinstance(value, dict):
        return [text for field, each in value.items() if field not in IDS for text in sentences_in(each)]
    if isinstance(value, list):
        return [text for each in value for text in sentences_in(each)]
    return [value] if isinstance(value, str) else []


@pytest.mark.parametrize(
    ("command", "size"),
    [
        ("amnesia --set level=mixed --set length=short", (80, 24)),
        ("amnesia --set mode=spoken --set length=short", (160, 48)),
        ("memoria --set hands=own", (40, 16)),
        ("memoria --set mode=spoken", (100, 30)),
    ],
)
async def test_a_whole_game_in_a_made_up_language_shows_no_english_on_any_front_end(
    tmp_path, made_up_russian, command, size
):
    luck = Random(1)
    async with game_night(tmp_path) as night:
        await night.services.decks.refresh()
        night.services.decks.refresh = partial(asyncio.sleep, 0)  # Keep these decks, whatever is in the folder.
        night.services.hub.offer_decks(decks())
        home = await night.connect("--lang ru", size)
        app = await night.connect(f"new {command} --name {NAMES[0]} --lang ru", size)
        plain, program = [
            await night.connect_by_lines(f"join {night.table.code} --name {name} {flag} --lang ru")
            for name, flag in zip(NAMES[1:], ("--plain", "--json"), strict=True)
        ]
        watcher = await night.connect(f"watch {night.table.code} --name Гость --lang ru", size)
        (live,) = night.services.hub.tables.values()
        for opening, closing in (("m", UP + ENTER), (CTRL_C, UP + ENTER), ("s", UP + ENTER), ("?", ENTER), (TAB, TAB)):
            await app.press(opening)
            assert english_in(app.text, night) == [], app.text
            await app.press(closing)
        await plain.press("/help\n", "/menu\n", "/scores\n", "99\n", "/pause\n")
        await program.press('{"command": "pause"}\n', '{"token": "1", "answer": ""}\n')
        while night.table.status != "over":
            for screen in (home, app, watcher):
                assert english_in(screen.text, night) == [], screen.text
            asked = [each for each in live.connections.values() if each.frame().prompt]
            prompt = asked[0].frame().prompt
            answer = any_answer(prompt, luck, 0.6)
            answer = f"Слова {luck.random()}" if prompt.kind == "text" and answer else answer
            await asked[0].send(Answer(prompt.token, answer))
            await night.wait(0.1 if prompt.id != "ready" else 2)
        await night.wait(20)
        ending = app.text
        await app.press("1", ENTER) if night.table.album.told else None
        for _ in range(2):  # At the smallest size it has more pages.
            await app.press(" ")
            ending += "\n" + app.text
        assert made_up("Wins in") in ending and english_in(ending, night) == []
        assert made_up("Wins in 1 game") in plain.raw.decode() and english_in(plain.raw.decode(), night) == []
        told = [text for line in program.raw.splitlines() for text in sentences_in(json.loads(line))]
        assert made_up("Only the host can do that.") in told and english_in(" ".join(told), night) == []


def _prose(tree):
    """String literals that read as words, other than docstrings, templates, and what goes to the log or a crash."""
    spared = set()
    for node in ast.walk(tree):
        called = ast.unparse(node.func) if isinstance(node, ast.Call) else ""
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            spared.add(node.value)
        elif called in ("msg", "plural"):
            spared.update(node.args[:2])
        elif re.search(r"^(log|logging|re)\.|^log_fault$|\.(execute|startswith)$|(?<!Deck)Error$|Fault$", called):
            spared.update(ast.walk(node))
    literals = (node for node in ast.walk(tree) if isinstance(node, ast.Constant) and node not in spared)
    sentence = re.compile(r"(^|[.!?:] )[A-Z][a-z]+ [a-z']+\b|[a-z]{2} [a-z]+[.!?]$")
    return [node.value for node in literals if isinstance(node.value, str) and sentence.search(node.value)]


def test_no_sentence_in_the_source_is_outside_a_message():
    paths = [path for package in PACKAGES for path in (ROOT / package).rglob("*.py")]
    for_guests = [path for path in paths if not str(path.relative_to(ROOT)).startswith(FOR_THE_OWNER)]
    assert [(path.name, text) for path in for_guests for text in _prose(ast.parse(path.read_text()))] == []
    assert _prose(ast.parse('say(f"{name} has left.", "Take a seat", msg("Take a seat"))')) == [
        "Take a seat",
        " has left.",
    ]


@pytest.mark.parametrize("game", ["amnesia", "memoria"])
def test_a_saved_table_holds_none_of_our_sentences(game):
    words = (template if isinstance(template, str) else template[1] for template in templates())
    pieces = {
        piece.strip(" .,") for text in words for piece in re.split(r"\{\w+\}", text) if piece.strip().count(" ") >= 2
    }
    for party, _ in random_game(game, 0):
        saved = snapshot.dump(party.table).decode()
        cards = " ".join(f"{card.easy} {card.hard} {card.reference}" for card in party.table.deck.phrases)
        assert [piece for piece in pieces if piece in saved and piece not in cards] == []
