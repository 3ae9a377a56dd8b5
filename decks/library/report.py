"""A deck described for the person who made it."""

from msgspec.structs import asdict

from decks.model import AMNESIA, LONG_SHOT, MEMORIA, Deck, Picture
from words.text import counted

_GAME_TITLES = {AMNESIA: "Amnesia", MEMORIA: "Memoria Bluff"}
_MOST_CATEGORIES_LISTED = 12


def summary(deck: Deck) -> str:
    """What the deck holds, and its notes."""
    lines = [f"{deck.name}: {counted(deck.size, 'card')} for {_GAME_TITLES[deck.game]}"]
    lines += _phrase_lines(deck) if deck.phrases else _picture_lines(deck)
    lines += [f"Note: {note}" for note in deck.notes]
    return "\n".join(lines)


def as_text(deck: Deck) -> str:
    """Every card, for a person to read."""
    lines = []
    for category, cards in deck.categories.items():
        lines.append(f"# {category}")
        for card in cards:
            lines.append(card.easy)
            details = {"hard": card.hard, "reference": card.reference}
            lines += [f"    {name}: {text}" for name, text in details.items() if text]
    for pair in deck.pictures:
        lines.append(" / ".join(map(_face, dict.fromkeys((pair.white, pair.blue)))))
    return "\n".join(lines)


def as_json(deck: Deck) -> dict[str, object]:
    """Every card, in the public shape of `decks show --json`."""
    cards = [asdict(card) for card in deck.phrases]
    cards += [{"white": card.white.label, "blue": card.blue.label} for card in deck.pictures]
    return {"name": deck.name, "game": deck.game, "cards": cards}


def _phrase_lines(deck: Deck) -> list[str]:
    lines = [f"  {category}: {len(cards):,}" for category, cards in deck.categories.items()]
    if len(lines) > _MOST_CATEGORIES_LISTED + 1:
        lines[_MOST_CATEGORIES_LISTED:] = [f"  and {len(lines) - _MOST_CATEGORIES_LISTED:,} more categories"]
    if LONG_SHOT not in deck.categories:
        lines.append("  It has no Long Shots, so the built-in ones are used.")
    return lines


def _picture_lines(deck: Deck) -> list[str]:
    faces = {face for card in deck.pictures for face in (card.white, card.blue)}
    kinds = {
        "photos": sum(face.image is not None for face in faces),
        "emoji": sum(face.emoji is not None for face in faces),
        "words with no picture": sum(face.image is None and face.emoji is None for face in faces),
    }
    return [f"  {kind}: {number:,}" for kind, number in kinds.items() if number]


def _face(picture: Picture) -> str:
    return f"{picture.emoji} {picture.label}" if picture.emoji else picture.label
