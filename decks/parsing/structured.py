"""TOML and JSON: a `game`, and a list of `cards`."""

import json
import re
import tomllib
from collections.abc import Callable, Iterator
from itertools import count

from decks.model import MEMORIA, DeckError
from decks.parsing.draft import STRAIGHT_QUOTES, Draft, quoted
from decks.parsing.fields import field_named
from decks.parsing.places import LINE, Place, located
from words.message import Message, msg
from words.text import one_line

_TOML_HINT = re.compile(
    r"""^[ \t]*(?:\[\[ *cards? *\]\]|cards *= *\[|(?:name|easy) *= *["'“])""", re.MULTILINE | re.IGNORECASE
)
_JSON_HINT = re.compile(
    r"""(?:\s|//.*\n)*+
    (?: \{ \s* (?: ["“'}/] | \w+\s*: | $ )
      | \[ \s* (?: \{ | \]\s*$ | ["“][^\n\]]*["”] \s* (?:,|\]\s*$) )  # But not a [Heading].
      | \[ \ *\n \s* ["“] )""",
    re.VERBOSE,
)
# Comments and trailing commas, which JSON forbids. Strings are matched too, so that their insides are left alone.
_JSON_EXTRAS = re.compile(r'("(?:[^"\\\n]|\\.)*+"?)|//.*|,(?=\s*+[}\]])')
_TOML_ASSIGNMENT = re.compile(r"\s*(\w+) *=(?! *[\[{])")
_CHARACTERS_FOR_RETRIES = 1_000_000
_TOML_CARD = re.compile(r"""[ \t]*\[\[ *["']?cards["']? *\]\]""", re.IGNORECASE)
_TOML_PLACE = re.compile(r"(.*) \(at (?:line (\d+), column \d+|end of document)\)", re.DOTALL)
_JSON_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+"|[{}\[\]\n]')
_CARD = msg("Card {number}")
_ADVICE = msg('Check that each quote and bracket is closed, and write a quote inside a phrase as \\".')


def looks_like_toml(text: str) -> bool:
    return _TOML_HINT.search(text) is not None


def looks_like_json(text: str) -> bool:
    return _JSON_HINT.match(text) is not None


def read_toml(text: str, draft: Draft) -> None:
    source = text.rstrip().split("\n")
    document = _parse_toml_past_faults(source, draft)
    lines = [number for number, line in enumerate(source, 1) if _TOML_CARD.match(line)]
    _read_document(document, lines, draft)


def _parse_toml_past_faults(source: list[str], draft: Draft) -> object:
    """The parser stops at its first fault, so each bad value is replaced in turn, to reach the others."""
    replaced: set[int] = set()
    while True:
        text = "\n".join(source) + "\n"
        try:
            return _parse(tomllib.loads, text)
        except tomllib.TOMLDecodeError as error:
            found = _TOML_PLACE.fullmatch(str(error))
            cause, line = found.groups() if found else (str(error), None)
        number = min(int(line or len(source)), len(source))
        if number not in replaced:
            draft.problem(Place(LINE, number), _toml_problem(cause))
        key = _TOML_ASSIGNMENT.match(source[number - 1])
        if not key or number in replaced or len(replaced) * len(text) > _CHARACTERS_FOR_RETRIES:
            draft.give_up()
        replaced.add(number)
        source[number - 1] = "" if key[1] == "game" else f'{key[1]} = "line {number}"'


def _toml_problem(cause: str) -> Message:
    if cause.startswith(("Illegal character '\\n'", "Unterminated string")):
        return msg("this is not valid TOML: a quote is opened and never closed. {advice}", advice=_ADVICE)
    return msg("this is not valid TOML: {cause}. {advice}", cause=one_line(cause[:100]), advice=_ADVICE)


def read_json(text: str, draft: Draft) -> None:
    try:
        document = _parse(_load_json, text)
    except json.JSONDecodeError as error:
        problem = msg("this is not valid JSON: {cause}. {advice}", cause=error.msg.removesuffix(" at"), advice=_ADVICE)
        raise DeckError(located(Place(LINE, error.lineno), problem)) from None
    _read_document(document, list(_lines_of_listed_objects(text)), draft)


def _parse(load: Callable[[str], object], text: str) -> object:
    try:
        try:
            return load(text)
        except (tomllib.TOMLDecodeError, json.JSONDecodeError) as as_written:
            try:  # A word processor curls the quotes around a string, and may put in no-break spaces.
                return load(text.translate(STRAIGHT_QUOTES).replace("\xa0", " "))
            except (tomllib.TOMLDecodeError, json.JSONDecodeError):
                raise as_written from None
    except RecursionError:
        raise DeckError(msg("The file's brackets nest too deeply. A deck is one flat list of cards.")) from None


def _load_json(text: str) -> object:
    text = _JSON_EXTRAS.sub(r"\1", text)
    return json.loads(text, object_pairs_hook=_without_repeated_keys, parse_int=str, parse_float=str)


def _without_repeated_keys(pairs: list[tuple[str, object]]) -> dict[str, object]:
    kept: dict[str, object] = {}
    for key, value in pairs:
        if kept.setdefault(key, value) != value:
            raise DeckError(
                msg(
                    "The key {key} is given twice, the second time as {value}. Put each card in braces of its own.",
                    key=quoted(key),
                    value=quoted(str(value)),
                )
            )
    return kept


def _lines_of_listed_objects(text: str) -> Iterator[int]:
    """Where each card starts, which the JSON parser doesn't tell."""
    line = 1
    open_brackets: list[str] = []
    for match in _JSON_TOKEN.finditer(text):
        token = match[0]
        if token == "\n":
            line += 1
        elif token in "{[":
            if token == "{" and open_brackets in (["["], ["{", "["]):
                yield line
            open_brackets.append(token)
        elif token in "}]" and open_brackets:
            open_brackets.pop()


def _read_document(document: object, lines: list[int], draft: Draft) -> None:
    cards = _read_top_level(document, draft) if isinstance(document, dict) else document
    if not isinstance(cards, list):
        draft.give_up(msg("There is no list called 'cards'. Put the cards in one; in TOML each starts [[cards]]."))
    if draft.game is None and cards and isinstance(cards[0], dict) and "white" in map(field_named, cards[0]):
        draft.declare_game(MEMORIA)
    places = (Place(LINE, line) for line in lines) if len(lines) == len(cards) else (Place(_CARD, n) for n in count(1))
    fields: dict[str, str | None] = {}
    for place, card in zip(places, cards, strict=False):
        if isinstance(card, str):
            draft.add(place, {"easy": card})
        elif isinstance(card, dict):
            fields.update((key, field_named(key)) for key in card if key not in fields)
            _read_card(place, card, fields, draft)
        else:
            draft.problem(place, msg("this is not a card. Write a phrase in quotes, or keys such as 'easy'."))
    for key, field in fields.items():
        if field is None:
            draft.note(msg("The key {key} is ignored.", key=quoted(key)))


def _read_top_level(document: dict[str, object], draft: Draft) -> object:
    cards = None
    for key, value in document.items():
        known = key.strip().casefold()
        if known == "cards" and cards is None:
            cards = value
        elif known == "cards":
            raise DeckError(msg("There are two lists of cards, spelt differently. Write 'cards' throughout."))
        elif known == "game" and value:
            draft.declare_game(str(value))
        elif known not in ("name", "game"):
            draft.note(msg("The key {key} is ignored.", key=quoted(key)))
    return cards


def _read_card(place: Place, card: dict[str, object], fields: dict[str, str | None], draft: Draft) -> None:
    texts: dict[str, str] = {}
    for key, value in card.items():
        field = fields[key]
        if field is None or value is None:
            continue
        if isinstance(value, list | dict | bool | float):
            draft.problem(place, msg("{key} is not text. Write it as one phrase, in quotes.", key=quoted(key)))
            return
        if field in texts:
            draft.problem(
                place, msg("two keys give the card's {field} text. Delete {key}.", field=field, key=quoted(key))
            )
        texts[field] = str(value)
    draft.add(place, texts)
