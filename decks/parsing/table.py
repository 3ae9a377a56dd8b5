"""Rows under a header, whether from a CSV file or a workbook."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from decks.model import MEMORIA, DeckError
from decks.parsing.draft import Draft, quoted
from decks.parsing.fields import field_named
from decks.parsing.places import Place, located
from words.message import listing, msg

ROWS_SEARCHED_FOR_HEADER = 30


class Row(NamedTuple):
    place: Place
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
    problem = msg(
        "there is no phrase column; the row holds {found}. Head the column of phrases 'easy' "
        "(or 'phrase'), or save a plain list as .txt with a '# Heading' first.",
        found=found,
    )
    return DeckError(located(first.place, problem))


def read(above: Iterable[Row], header: Row, rows: Iterable[Row], draft: Draft) -> None:
    """Add the cards in `rows`, none of which is empty. Whatever is `above` the header is a title."""
    for row in above:
        draft.note(msg("{text} is above the header, and is ignored.", text=quoted(" ".join(row.cells))), row.place)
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
                note = msg("column {number} has no heading, so {text} is ignored.")
                draft.note(note.filled(number=str(index + 1), text=quoted(cell)), row.place)
        if any(text.strip() for text in fields.values()):
            draft.add(row.place, fields)


def _columns(header: Row, draft: Draft) -> dict[str, int]:
    columns: dict[str, int] = {}
    for index, heading in enumerate(header.cells):
        field = field_named(heading)
        if field in columns:
            both = listing([quoted(header.cells[columns[field]]), quoted(heading)])
            draft.problem(header.place, msg("the columns {both} mean the same. Rename or delete one.", both=both))
        elif field and (field not in ("white", "blue") or draft.game == MEMORIA or not _has_phrases(header)):
            columns[field] = index
        elif heading.strip():
            draft.note(msg("The column {heading} is ignored.", heading=quoted(heading)))
    return columns


def _has_phrases(header: Row) -> bool:
    return "easy" in map(field_named, header.cells)
