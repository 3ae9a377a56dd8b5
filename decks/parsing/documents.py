"""The lists in a JSON or TOML file, as tables."""

import json
import re
import tomllib
from collections.abc import Iterator
from typing import Any, NamedTuple

from decks.model import DeckError
from decks.parsing.builder import DeckBuilder
from decks.parsing.cards import keyword, quoted
from decks.parsing.fields import OTHER, field_meant, field_named
from decks.parsing.layout import NONE, Layout, Suggestion
from decks.parsing.rows import LINE, Place, Row, Table, lines_of
from words.message import Text, msg
from words.text import excerpt

_LISTS_OF_CARDS = ("cards", "white", "whitecards", "white_cards")  # The black cards beside these are questions.
_DEEPEST = 6
_MOST_KEYS = 100
_ALL = "all"
_ONE_VALUE = re.compile(r'(?:\{.*\}|".*")\s*')
_TOML_PLACE = re.compile(r"(.*) \(at (?:line (\d+), column \d+|end of document)\)", re.DOTALL)
_ADVICE = msg('Check that each quote and bracket is closed, and write a quote inside a phrase as \\".')


class BrokenDocument(DeckError):
    """Its syntax is wrong."""

    line = 0


class _List(NamedTuple):
    key: str
    title: str  # Its key, or the name of the group that it is in.
    items: list[Any]


def parse_toml(text: str) -> object:
    try:
        return tomllib.loads("\n".join(line.text for line in lines_of(text)))
    except tomllib.TOMLDecodeError as error:
        found = _TOML_PLACE.fullmatch(str(error))
        cause, line = found.groups() if found else (str(error), None)
        raise _broken("TOML", int(line or len(lines_of(text.rstrip()))), cause) from None


def parse_json(text: str) -> object:
    """With one value on each line, it is JSON Lines."""
    lines = [line for line in lines_of(text) if line.text.strip()]
    if len(lines) > 1 and all(_ONE_VALUE.fullmatch(line.text) for line in lines):
        return [_json_value(line.text, line.number) for line in lines]
    return _json_value("\n".join(line.text for line in lines_of(text)), 1)


def _json_value(text: str, first_line: int) -> object:
    try:
        return json.loads(text, object_pairs_hook=_without_repeated_keys, parse_int=str, parse_float=str)
    except json.JSONDecodeError as error:
        raise _broken("JSON", first_line + error.lineno - 1, error.msg.removesuffix(" at")) from None


def _broken(syntax: str, line: int, cause: str) -> BrokenDocument:
    problem = msg("this is not valid {syntax}: {cause}. {advice}", syntax=syntax, cause=excerpt(cause, 100))
    error = BrokenDocument(Place(LINE, line).says(problem.filled(advice=_ADVICE)))
    error.line = line
    return error


def _without_repeated_keys(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """The parser would keep only the last, and so lose cards."""
    kept: dict[str, object] = {}
    for key, value in pairs:
        if kept.setdefault(key, value) != value:
            twice = msg("The key {key} is given twice, the second time as {value}. Put each card in braces of its own.")
            raise DeckError(twice.filled(key=quoted(key), value=quoted(str(value))))
    return kept


def tables(document: object, layout: Layout, deck: DeckBuilder) -> list[Table]:
    """Where several lists are read, each is a category."""
    if isinstance(document, dict):
        document = _without_settings(document, deck)
    lists = list(_lists_in(document, "", "", _DEEPEST))
    if not lists:
        raise DeckError(msg("There is no list called 'cards'. Put the cards in one; in TOML each starts [[cards]]."))
    lists = [each for each in lists if field_meant(each.key) not in (OTHER, "category", "reference")] or lists
    keys = list(dict.fromkeys(keyword(each.key) for each in lists))
    if len(keys) > 1:
        answers: dict[str, Text] = {_ALL: msg("All, each as a category")}
        answers |= {key: excerpt(key) for key in keys[:_MOST_KEYS] if key != _ALL}
        wanted = layout.decide("list", _suggest_list(keys), answers)
        lists = [each for each in lists if wanted in (_ALL, keyword(each.key))]
    return [_table(each, each.title if len({each.title for each in lists}) > 1 else "", deck) for each in lists]


def _suggest_list(keys: list[str]) -> Suggestion:
    ours = [key for key in keys if key in _LISTS_OF_CARDS]
    # Beside "medium" and "hard", "easy" is a category.
    familiar = ours or [key for key in keys if field_meant(key) == "easy" and key != "easy"]
    if familiar:
        return Suggestion(familiar[0], sure=bool(ours) or len(familiar) == 1)
    return Suggestion(_ALL, sure=False)


def _without_settings(document: dict[str, object], deck: DeckBuilder) -> dict[str, object]:
    rest = {}
    for key, value in document.items():
        if keyword(key) == "game" and value:
            deck.declare_game(str(value))
        elif keyword(key) == "language" and isinstance(value, str):
            deck.declare_language(value)
        elif keyword(key) != "name":
            rest[key] = value
    return rest


def _lists_in(value: object, key: str, group: str, depth: int) -> Iterator[_List]:
    if isinstance(value, list) and value and depth and all(map(_is_a_group, value)):
        for each in value:
            title = next((text for text in each.values() if isinstance(text, str)), "")
            yield from _lists_in(each, key, title, depth - 1)
    elif isinstance(value, list):
        yield _List(key, group or key, value)
    elif isinstance(value, dict) and _is_a_list_by_id(value) and not group:
        yield _List(key, key, [each if isinstance(each, dict) else [name, each] for name, each in value.items()])
    elif isinstance(value, dict) and depth:
        for name, each in value.items():
            yield from _lists_in(each, name, group, depth - 1)


def _is_a_group(record: object) -> bool:
    """As in {"category": "Home", "phrases": [...]}."""
    if not isinstance(record, dict):
        return False
    of_cards = [each for key, each in record.items() if keyword(key) in _LISTS_OF_CARDS or field_meant(key) == "easy"]
    has_our_keys = "easy" in record or "blue" in record
    return bool(of_cards) and all(isinstance(each, list) for each in of_cards) and not has_our_keys


def _is_a_list_by_id(value: dict[str, object]) -> bool:
    """As in {"1": "Sit", "2": "Stay", ...}, or the same with a record for each."""
    records = (each.values() if isinstance(each, dict) else [each] for each in value.values())
    return len(value) > 2 and all(isinstance(cell, str | int | None) for record in records for cell in record)


def _table(found: _List, category: str, deck: DeckBuilder) -> Table:
    wording = msg("List {name}, card {number}", name=quoted(category)) if category else msg("Card {number}")
    items = {Place(wording, number): item for number, item in enumerate(found.items, 1)}
    if all(isinstance(item, list) for item in found.items):
        rows = [Row(place, list(map(_cell, item)), category) for place, item in items.items()]
        return Table([row for row in rows if row.filled])
    records = {place: item if isinstance(item, dict) else {"text": item} for place, item in items.items()}
    fields = [_by_field(record) for record in records.values()]
    keys = list(dict.fromkeys(key for record in fields for key in record))[:_MOST_KEYS]
    rows = []
    for place, record in zip(records, fields, strict=True):
        not_text = [key for key, value in record.items() if field_named(key) and isinstance(value, list | dict | bool)]
        if not_text:
            deck.leave_out(place, msg("{key} is not text. Write it as one phrase, in quotes.", key=quoted(not_text[0])))
        else:
            rows.append(Row(place, [_cell(record.get(key)) for key in keys], category))
    # Under our own key, text is meant exactly as it is written.
    is_exact = any("easy" in record or "white" in record for record in records.values())
    return Table(rows, keys, markup=NONE if is_exact else None)


def _by_field(record: dict[str, object]) -> dict[str, object]:
    """One card may say "phrase" and the next "Easy"."""
    fields = {field_named(key) or key: value for key, value in record.items()}
    return fields if len(fields) == len(record) else record


def _cell(value: object) -> str:
    if isinstance(value, dict):  # As in {"author": {"name": "Mum"}}.
        value = list(value.values())
    if isinstance(value, list):
        value = next((each for each in value if isinstance(each, str)), None)
    return "" if value is None else str(value)
