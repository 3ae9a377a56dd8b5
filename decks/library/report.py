"""A deck described for the person who made it."""

from msgspec.structs import asdict

from decks.library.catalog import GuestDeck
from decks.model import AMNESIA, LONG_SHOT, MEMORIA, Deck, PhraseCard, PictureCard
from words.message import Message, Text, msg, plural

PHOTOS_BETWEEN_LINES = 10  # In a log or a pipe, progress is reported once for this many photos.

_GAME_TITLES = {AMNESIA: "Amnesia", MEMORIA: "Memoria Bluff"}
_MOST_CATEGORIES_LISTED = 12
_CARDS_SHOWN = 5


def summary(deck: Deck) -> list[Message]:
    """What the deck holds, and its notes: a message for each line."""
    details = _phrase_lines(deck) if deck.phrases else _picture_lines(deck)
    first = [*map(_as_played, deck.phrases[:_CARDS_SHOWN]), *map(_faces, deck.pictures[:_CARDS_SHOWN])]
    shown = [msg("The first cards, as they will be played:"), *map(_indented, first)]
    return [_title(deck), *map(_indented, details), *shown, *notes(deck)]


def in_a_line(upload: GuestDeck) -> Message:
    """One line about an upload, for its owner's list of decks."""
    if not isinstance(upload.outcome, Deck):
        return msg("The deck '{name}' can't be read. {problem}", name=upload.name, problem=upload.outcome.problems[0])
    return msg("{deck}. {audience}", deck=_title(upload.outcome), audience=audience(upload.shared))


def audience(shared: bool | None) -> Message:
    return msg("Every table can play it.") if shared else msg("Only a table at which you sit can play it.")


def progress(number: int, total: int) -> Message:
    return msg("Reading photo {number} of {total}.", number=number, total=total)


def notes(deck: Deck) -> list[Message]:
    return [msg("Note: {note}", note=note) for note in deck.notes]


def as_text(deck: Deck) -> str:
    """Every card, for a person to read."""
    lines = []
    for category, cards in deck.categories.items():
        lines.append(f"# {category}")
        for card in cards:
            lines.append(card.easy)
            details = {"hard": card.hard, "reference": card.reference}
            lines += [f"    {name}: {text}" for name, text in details.items() if text]
    return "\n".join([*lines, *map(_faces, deck.pictures)])


def as_json(deck: Deck) -> dict[str, object]:
    """Every card, in the public shape of `decks show --json`."""
    cards = [asdict(card) for card in deck.phrases]
    cards += [{"white": card.white.label, "blue": card.blue.label} for card in deck.pictures]
    language = {"language": deck.language} if deck.language else {}
    return {"name": deck.name, "game": deck.game, "cards": cards, **language}


def _title(deck: Deck) -> Message:
    return plural(
        "{name}: {count} card for {game}",
        "{name}: {count} cards for {game}",
        deck.size,
        name=deck.name,
        game=_GAME_TITLES[deck.game],
    )


def _phrase_lines(deck: Deck) -> list[Message]:
    lines = [msg("{category}: {count}", category=name, count=len(cards)) for name, cards in deck.categories.items()]
    unlisted = len(lines) - _MOST_CATEGORIES_LISTED
    if unlisted > 1:
        lines[-unlisted:] = [plural("and {count} more category", "and {count} more categories", unlisted)]
    if LONG_SHOT not in deck.categories:
        lines.append(msg("It has no Long Shots, so the built-in ones are used."))
    return lines


def _picture_lines(deck: Deck) -> list[Message]:
    faces = {face for card in deck.pictures for face in (card.white, card.blue)}
    groups = {
        msg("photos: {count}"): [face for face in faces if face.asset is not None],
        msg("emoji: {count}"): [face for face in faces if face.emoji is not None],
        msg("words with no picture: {count}"): [face for face in faces if face.asset is None and face.emoji is None],
    }
    return [line.filled(count=len(group)) for line, group in groups.items() if group]


def _indented(detail: Text) -> Message:
    return msg("  {detail}", detail=detail)


def _as_played(card: PhraseCard) -> str:
    text = card.easy
    if card.hard:
        text += f" / {card.hard}"
    if card.reference:
        text += f" — {card.reference}"
    return text


def _faces(card: PictureCard) -> str:
    faces = dict.fromkeys((card.white, card.blue))
    return " / ".join(face.written for face in faces)
