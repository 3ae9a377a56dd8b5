"""Rows under a header, whether from a CSV file or a workbook."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from decks.model import MEMORIA, DeckError
from decks.parsing.draft import Draft, quoted
from decks.parsing.fields import field_named

ROWS_SEARCHED_FOR_HEADER = 30


class Row(NamedTuple):
    place: str
    cells: Sequence[str]

    @property
    def is_empty(self) -> bool:
        return not any(cell.strip() for cell in self.cells)


def header_strength(row: Row) -> int:
    """How many fields a row names, or 0 if none of them is the one that a card needs."""
    fields = {field_named(cell) for cell in row.cells if cell} - {None}
    return len(fields) if "easy" in fields or {"white", "blue"} <= fields else 0


def find_header(top: Sequence[Row]) -> int | None:
    """Which of the first rows is the header. The strongest wins, since a title may well be "Phrases"."""
    strengths = [header_strength(row) for row in top]
    return strengths.index(max(strengths)) if any(strengths) else None


def no_header(first: Row) -> DeckError:
    found = ", ".join(quoted(cell) for cell in first.cells[:8] if cell.strip())
    return DeckError(
        f"{first.place}: there is no phrase column; the row holds {found}. Head the column of phrases 'easy' "
        "(or 'phrase'), or save a plain list as .txt with a '# Heading' first."
    )


def read(above: Iterable[Row], header: Row, rows: Iterable[Row], draft: Draft) -> None:
    """Add the cards in `rows`, none of which is empty. Whatever is `above` the header is a title."""
    for row in above:
        draft.note(f"{row.place}: {quoted(' '.join(row.cells))} is above the header, and is ignored.")
    columns = _columns(header, draft)
    if draft.game is None and "easy" not in columns:
        draft.declare_game(MEMORIA)
    unheaded: set[int] = set()
    for row in rows:
        fields = {field: row.cells[index] for field, index in columns.items() if index < len(row.cells)}
        if len(fields) == len(columns) and all(field_named(text) == field for field, text in fields.items()):
            continue  # The header again, as when two tables are pasted together.
        for index, cell in enumerate(row.cells):
            if cell.strip() and index not in unheaded and not "".join(header.cells[index : index + 1]).strip():
                unheaded.add(index)
                draft.note(f"{row.place}: column {index + 1} has no heading, so {quoted(cell)} is ignored.")
        if any(text.strip() for text in fields.values()):
            draft.add(row.place, fields)


def _columns(header: Row, draft: Draft) -> dict[str, int]:
    columns: dict[str, int] = {}
    for index, heading in enumerate(header.cells):
        field = field_named(heading)
        if field in columns:
            both = f"{quoted(header.cells[columns[field]])} and {quoted(heading)}"
            draft.problem(header.place, f"the columns {both} mean the same. Rename or delete one.")
        elif field and (field not in ("white", "blue") or draft.game == MEMORIA or not _has_phrases(header)):
            columns[field] = index
        elif heading.strip():
            draft.note(f"The column {quoted(heading)} is ignored.")
    return columns


def _has_phrases(header: Row) -> bool:
    return "easy" in map(field_named, header.cells)
