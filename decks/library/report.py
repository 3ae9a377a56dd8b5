"""A deck described for the person who made it."""

import shlex
from collections.abc import Sequence

from msgspec.structs import asdict

from decks.library.catalog import GuestDeck
from decks.model import AMNESIA, LONG_SHOT, MEMORIA, Card, Deck, DeckError, PictureCard
from decks.parsing.layout import Choice
from decks.parsing.reading import Reading
from words.message import Message, Text, in_a_paragraph, msg, plural

PHOTOS_BETWEEN_LINES = 10  # In a log or a pipe, progress is reported once for this many photos.

_GAME_TITLES = {AMNESIA: "Amnesia", MEMORIA: "Memoria Bluff"}
_MOST_CATEGORIES_LISTED = 12
_CARDS_SHOWN = 5


def summary(deck: Deck, reading: Reading) -> list[Message]:
    """What the deck holds, and how its file was read: a message for each line."""
    details = _phrase_lines(deck) if deck.phrases else _picture_lines(deck)
    shown = [
        msg("The first cards, as they will be played:"),
        *(_indented(as_played(card)) for card in deck.cards[:_CARDS_SHOWN]),
    ]
    return [title(deck), *map(_indented, details), *shown, *how_it_was_read(reading.choices), *notes(reading.deck())]


def how_it_was_read(choices: Sequence[Choice]) -> list[Message]:
    made = [choice for choice in choices if choice.changes_something and choice.name != "game"]
    return [msg("{question} {answer}", question=each.question, answer=each.answers[each.answer]) for each in made]


def asking(reading: Reading) -> list[Message]:
    """For a command, which has no preview: the options that settle each doubt, and the cards by our suggestion."""
    lines = [msg("It is not clear how to read this file. Give the command again, with an option for each question.")]
    for choice in reading.doubts:
        lines.append(choice.question)
        options = {answer: f"--{choice.name} {shlex.quote(answer)}" for answer in choice.answers}
        width = max(map(len, options.values()))
        for answer, label in choice.answers.items():
            lines.append(_indented(msg("{option}  {answer}", option=options[answer].ljust(width), answer=label)))
    suggested = " ".join(f"--{choice.name} {shlex.quote(choice.answer)}" for choice in reading.doubts)
    if isinstance(reading.outcome, DeckError):
        return [*reading.outcome.problems, *lines[1:]]
    lines.append(msg("With {options}, the first cards are:", options=suggested))
    return [*lines, *(_indented(as_played(card)) for card in reading.outcome.cards[:_CARDS_SHOWN])]


def in_a_line(upload: GuestDeck) -> Message:
    """One line about an upload, for its owner's list of decks."""
    if not isinstance(upload.outcome, Deck):
        return msg("The deck '{name}' can't be read. {problem}", name=upload.name, problem=upload.outcome.problems[0])
    line = msg("{deck}. {audience}", deck=title(upload.outcome), audience=audience(upload.shared))
    return (
        in_a_paragraph([line, msg("Open it under 'Your decks', to check how it was read.")])
        if upload.unchecked
        else line
    )


def audience(shared: bool) -> Message:
    return msg("Every table can play it.") if shared else msg("Only a table at which you sit can play it.")


def progress(number: int, total: int) -> Message:
    return msg("Reading photo {number} of {total}.", number=number, total=total)


def notes(deck: Deck) -> list[Message]:
    return [msg("Note: {note}", note=note) for note in deck.notes]


def as_json(deck: Deck) -> dict[str, object]:
    """Every card, in the public shape of `decks show --json`."""
    cards = [asdict(card) for card in deck.phrases]
    cards += [{"white": card.white.label, "blue": card.blue.label} for card in deck.pictures]
    language = {"language": deck.language} if deck.language else {}
    return {"name": deck.name, "game": deck.game, "cards": cards, **language}


def size(deck: Deck) -> Message:
    return plural("{count} card for {game}", "{count} cards for {game}", deck.size, game=_GAME_TITLES[deck.game])


def title(deck: Deck) -> Message:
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


def as_played(card: Card) -> str:
    if isinstance(card, PictureCard):
        return " / ".join(face.written for face in dict.fromkeys((card.white, card.blue)))
    text = card.easy
    if card.hard:
        text += f" / {card.hard}"
    if card.reference:
        text += f" — {card.reference}"
    return text
