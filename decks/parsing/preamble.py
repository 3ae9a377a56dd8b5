"""The lines at the top of a text in which it says something about itself."""

import re

from decks.parsing.builder import DeckBuilder
from decks.parsing.layout import Layout
from decks.parsing.rows import LINE, Line, Place
from decks.parsing.splitting import CHARACTERS
from words.catalogues import LANGUAGE_TAG
from words.message import msg

_LANGUAGE = re.compile(rf"""(?:# ?)?language ?[:=] ?["“]?({LANGUAGE_TAG})["”]?""", re.IGNORECASE)
_GAME = re.compile(r"""(?:# ?)?game ?[:=] ?["“]?(\w+(?: bluff)?)["”]?""", re.IGNORECASE)
_EXCEL = re.compile(r'"?sep=(.)"?[,;\t]*', re.IGNORECASE)
_FLASH_CARDS = re.compile(r"#(separator|html|tags|columns|deck|notetype|if matches|\w+ column):(.*)")
_FRONT_MATTER = re.compile(r"[\w-]+ ?[:=].*|[ \t].*|- .*|")
_SEPARATORS = {character: name for name, character in CHARACTERS.items()} | {"pipe": "bar"}


def take(lines: list[Line], layout: Layout, deck: DeckBuilder) -> list[Line]:
    """Passes on what they say, and returns the other lines."""
    lines = _after_front_matter(lines, layout, deck)
    about_flash_cards: dict[str, str] = {}
    start = 0
    for line in lines:
        text = line.text.strip(" ")
        if setting := _FLASH_CARDS.fullmatch(text):
            about_flash_cards[setting[1]] = setting[2]
        elif excel := _EXCEL.fullmatch(text):
            _state_separator(excel[1], layout)
        elif text.startswith("// "):
            deck.leave_out(Place(LINE, line.number), msg("it is about the file, and is not a card."))
        elif text.strip() and not _take_game_or_language(text.strip(), deck):
            break
        start += 1
    if about_flash_cards:
        _state_flash_cards(about_flash_cards, layout)
    return lines[start:]


def _after_front_matter(lines: list[Line], layout: Layout, deck: DeckBuilder) -> list[Line]:
    written = [line for line in lines[:100] if line.text.strip()]
    texts = [line.text.rstrip() for line in written]
    if not texts or texts[0] not in ("---", "+++") or texts[0] not in texts[2:]:
        return lines
    end = texts.index(texts[0], 2)
    if not all(map(_FRONT_MATTER.fullmatch, texts[1:end])) or not texts[1][0].isalpha():
        return lines
    for text in texts[1:end]:
        _take_game_or_language(text, deck)
    layout.stated["markup"] = "markdown"
    return lines[written[end].number :]


def _take_game_or_language(text: str, deck: DeckBuilder) -> bool:
    if game := _GAME.fullmatch(text):
        deck.declare_game(game[1])
    elif language := _LANGUAGE.fullmatch(text):
        deck.declare_language(language[1])
    else:
        return False
    return True


def _state_separator(written: str, layout: Layout) -> None:
    name = _SEPARATORS.get(written.lower(), written.lower())
    if name in CHARACTERS:
        layout.stated["separator"] = name


def _state_flash_cards(about: dict[str, str], layout: Layout) -> None:
    """Anki's export has no header. A card's front is its first column that is not Anki's own."""
    _state_separator(about.get("separator", ""), layout)
    ankis_own = {number.strip() for name, number in about.items() if name.endswith(" column")}
    front = next(str(number) for number in range(1, len(ankis_own) + 2) if str(number) not in ankis_own)
    layout.stated |= {"cards": "line", "header": "none", "column": front}
    if about.get("html") == "true":
        layout.stated["markup"] = "html"
