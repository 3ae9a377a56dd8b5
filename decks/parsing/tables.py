"""From a table's rows to cards: its headings, its list marks, its header, and which column is which."""

from collections.abc import Sequence

from decks.model import MEMORIA, DeckError
from decks.parsing import marks, suggest_fields
from decks.parsing.builder import DeckBuilder
from decks.parsing.cards import quoted
from decks.parsing.fields import field_named
from decks.parsing.layout import NONE, Layout, Suggestion
from decks.parsing.markup import without_html
from decks.parsing.rows import Row, Table
from words.message import Text, msg
from words.text import excerpt

_MOST_COLUMNS = 100


def read(table: Table, layout: Layout, deck: DeckBuilder) -> None:
    markup = table.markup or layout.decide("markup", suggest_fields.markup(table.rows))
    rows = table.rows
    names = table.keys
    if rows and not names:
        rows = _under_headings(rows, layout, deck)
    if rows and not names:
        rows = _without_marks(rows, layout, deck)
    if rows and not names:
        names, rows = _under_the_header(rows, layout, deck)
    if not rows:
        return
    width = min(_MOST_COLUMNS, max(len(names), *(len(row.cells) for row in rows)))
    columns = _columns([*names, *[""] * width][:width], rows, layout, deck)
    for row in rows:
        fields = {field: row.cell(at) for field, at in columns.items()}
        if any("\n" in text for text in fields.values()):
            deck.note(msg("a cell runs over several lines, which are joined."), row.place)
        if markup == "html":
            fields = {field: without_html(text) for field, text in fields.items()}
        fields["category"] = fields.get("category") or row.category
        if len(names) > 1 and any(cell.strip() for cell in row.cells[len(names) :]):
            too_wide = msg(
                "it has more cells than the header. Put double quotes around a phrase that has a separator in it."
            )
            deck.leave_out(row.place, too_wide)
        else:
            deck.add(row.place, fields)


def _under_headings(rows: list[Row], layout: Layout, deck: DeckBuilder) -> list[Row]:
    by_style = marks.headings(rows)
    headings = by_style.get(layout.decide("headings", suggest_fields.headings(rows, by_style)), {})
    cards = []
    category = ""
    for at, row in enumerate(rows):
        if at not in headings:
            cards.append(row._replace(category=category) if category else row)
            continue
        category = headings[at]
        if at + 1 in headings or at + 1 == len(rows):
            deck.note(msg("the heading {text} has no cards of its own.", text=quoted(category)), row.place)
    return cards


def _without_marks(rows: list[Row], layout: Layout, deck: DeckBuilder) -> list[Row]:
    answer = layout.decide("marks", suggest_fields.marks(rows))
    if answer == "no":
        return rows
    kept = []
    for row in rows:
        if answer == "only" and not marks.LIST_MARK.match(row.cell(0)):
            deck.leave_out(row.place, msg("it has no list mark."))
        else:
            kept.append(row._replace(cells=[marks.without_mark(row.cell(0)), *row.cells[1:]]))
    return kept


def _under_the_header(rows: list[Row], layout: Layout, deck: DeckBuilder) -> tuple[Sequence[str], list[Row]]:
    """The columns' names, and the rows that are cards."""
    suggestion = suggest_fields.header(rows, layout.chosen.get("column"))
    top = {str(row.place.number): row for row in reversed(rows[: suggest_fields.HEADER_WITHIN])}
    wanted = {*(str(row.place.number) for row in rows[:2]), suggestion.answer, layout.chosen.get("header")}
    answers: dict[str, Text] = {NONE: msg("No, it starts with a card")}
    for number in reversed(top):
        if number in wanted:
            answers[number] = msg("Yes: {text}", text=quoted(", ".join(top[number].filled)))
    header = top.get(layout.decide("header", suggestion, answers))
    if header is None:
        return (), rows
    at = rows.index(header)
    for row in rows[:at]:
        deck.note(msg("{text} is above the header, and is ignored.", text=quoted(" ".join(row.cells))), row.place)
    # Tables that have been pasted together repeat their header.
    repeats = len(header.filled) > 1
    return header.cells, [row for row in rows[at + 1 :] if not (repeats and row.cells == header.cells)]


def _columns(names: Sequence[str], rows: list[Row], layout: Layout, deck: DeckBuilder) -> dict[str, int]:
    """Each field's index."""
    named = {field: at for at, name in enumerate(names) if (field := field_named(name))}
    faces = named.keys() & {"white", "blue"}
    has_phrases = "column" in layout.chosen or "easy" in named
    if faces and (deck.game == MEMORIA or (len(faces) == 2 and not has_phrases)):
        deck.declare_game(MEMORIA)
        return named
    labels = _labels(names, rows)
    suggestion = suggest_fields.phrase_column(names, rows)
    if not labels or (suggestion is None and "column" not in layout.chosen):
        raise DeckError(rows[0].place.says(msg("there is no phrase column, since none holds words.")))
    numbers = {"easy": layout.decide("column", suggestion or Suggestion("1"), labels)}
    phrases = [row.cell(int(numbers["easy"]) - 1) for row in rows]
    if deck.game is None or "game" in layout.chosen:
        deck.game = layout.decide("game", suggest_fields.game(phrases))
    for field in ("hard", "category", "reference") if deck.game != MEMORIA else ():
        free = {number: label for number, label in labels.items() if number not in numbers.values()}
        suggestion = suggest_fields.other_column(field, names, list(numbers.values()))
        if layout.stated.get(field) not in free:
            layout.stated.pop(field, None)
        numbers[field] = layout.decide(field, suggestion, {NONE: msg("None of them"), **free})
    for number, label in labels.items():
        if number not in numbers.values():
            deck.note(msg("The column {column} is ignored.", column=quoted(label)))
    return {field: int(number) - 1 for field, number in numbers.items() if number != NONE}


def _labels(names: Sequence[str], rows: list[Row]) -> dict[str, str]:
    """By its number, the heading or else the first cell of each column that has anything in it."""
    labels = {}
    for at, name in enumerate(names):
        first = next((row.cell(at) for row in rows if row.cell(at)), "")
        if first or field_named(name) == "easy" or len(names) == 1:
            labels[str(at + 1)] = excerpt(name) or excerpt(first)
    return labels
