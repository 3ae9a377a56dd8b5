"""The panels that belong to the table, or that every game shares."""

from collections.abc import Iterable
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from games.protocol.frames import Colour, Option, Panel, Thumbnail
from words.message import NOTHING, Listing, Message, Text, in_a_paragraph, listing, msg, plural


def sentence(words: Message) -> Message:
    """A heading or a label, ended as a sentence."""
    return msg("{words}.", words=words)


HIDDEN = "…"  # It takes the place of words that the host has hidden.


class Welcome(Panel, frozen=True, tag="welcome"):
    """The top of the home screen."""

    greeting: Message


class PictureView(Struct, frozen=True):
    """One face of a picture card. It has an emoji, a stored photo, or only its label."""

    id: str
    label: Text
    used: bool = False
    side: Literal["white", "blue"] = "white"
    emoji: str | None = None
    image: Thumbnail | None = None
    asset: str | None = None


class SettingView(Struct, frozen=True):
    key: str
    label: Message
    value: str
    shown: Text
    options: tuple[Option, ...]
    about: Message = NOTHING
    question: bool = False  # The label is a question, and `shown` answers it.
    main: bool = False  # The lobby shows it at once. The rest are under "More".

    @property
    def meaning(self) -> Message:
        """The line that explains its present value."""
        return next((option.hint for option in self.options if option.id == self.value), NOTHING) or self.about

    @property
    def summary(self) -> Message:
        if self.question:
            return msg("{question} {answer}", question=self.label, answer=self.shown)
        return msg("{setting}: {value}", setting=self.label, value=self.shown)


class Lobby(Panel, frozen=True, tag="lobby"):
    blurb: Message
    settings: tuple[SettingView, ...]
    written: int = 0  # Cards written in the room, in a game that takes them.
    minutes: int | None = None  # How long a game is likely to take, with these players and settings.
    photos: int | None = None  # How many the room has added, in a game that takes them.
    photos_coming: int = 0  # How many more are on their way.
    asks_consent: bool = False  # Whoever adds photos here is asked whether the table's owner may keep them.
    deck_lasts: Message = NOTHING  # How long these players can play before a card comes again.
    lesson: tuple[PictureView, ...] = ()  # The game in three pictures.
    samples: tuple[PictureView, ...] = ()  # Three cards of the deck, for the host.

    def assets(self) -> Iterable[str]:
        return (sample.asset for sample in self.samples if sample.asset)

    @property
    def estimate(self) -> Message:
        minutes = plural("About {count} minute.", "About {count} minutes.", self.minutes) if self.minutes else NOTHING
        return in_a_paragraph([minutes, self.deck_lasts])

    @property
    def contributions(self) -> list[Message]:
        """What the room has added."""
        phrases = plural("The room has written {count} phrase.", "The room has written {count} phrases.", self.written)
        photos = plural("The room has added {count} photo.", "The room has added {count} photos.", self.photos or 0)
        sentences = []
        if self.written:
            sentences.append(phrases)
        if self.photos:
            sentences.append(photos)
        if self.photos_coming:
            sentences.append(msg("More photos are on their way."))
        return sentences


class PhotoView(Struct, frozen=True):
    label: str
    asset: str


class Photos(Panel, frozen=True, tag="photos"):
    """The room's photos that this seat may remove: its own, or for the table's owner all of them."""

    photos: tuple[PhotoView, ...]

    def assets(self) -> Iterable[str]:
        return (photo.asset for photo in self.photos)


class Piece(Struct, frozen=True):
    """One word of a card, beside the word that was said in its place. Either may be empty."""

    card: str
    said: str
    same: bool


def differences(pieces: Iterable[Piece]) -> Listing:
    return listing(_difference(piece.card.strip(), piece.said.strip()) for piece in pieces if not piece.same)


def _difference(card: str, said: str) -> Message:
    if card and said:
        return msg('"{said}" for "{card}"', said=said, card=card)
    return msg('"{said}" added', said=said) if said else msg('"{card}" left out', card=card)


class Standing(Struct, frozen=True):
    seat: str
    wins: int
    games: int


class Standings(Panel, frozen=True, tag="standings"):
    """How those here have done at this server, over all their nights."""

    rows: tuple[Standing, ...]
    left_out: tuple[str, ...] = ()  # They have neither an SSH key nor a browser to be known by.


def not_in_the_standings(names: Iterable[str]) -> Message:
    return msg("Not in the standings, because they came with no SSH key: {names}.", names=listing(names))


class ChatLine(Struct, frozen=True):
    id: int
    seat: str
    text: str


class NewsLine(Struct, frozen=True):
    id: int
    text: Message


class Chat(Panel, frozen=True, tag="chat"):
    lines: tuple[ChatLine, ...]
    news: tuple[NewsLine, ...]  # Arrivals, drops and the host's actions. Ids order them among the lines.
    held: tuple[str, ...]  # This seat's own lines, waiting for the verdict.

    def in_order(self) -> list[ChatLine | NewsLine]:
        merged: list[ChatLine | NewsLine] = [*self.lines, *self.news]
        return sorted(merged, key=lambda line: line.id)


class Move(Struct, frozen=True):
    seat: str
    by: int
    why: Message
    before: int
    after: int


class Verdict(Panel, frozen=True, tag="verdict"):
    """What every game's verdict has."""

    speaker: str
    headline: Message
    moves: tuple[Move, ...]


class Award(Struct, frozen=True):
    title: Message
    seats: tuple[str, ...]
    why: Message
    booby: bool = False  # A joke award, for doing badly.


class Wins(Struct, frozen=True):
    seat: str
    wins: int


class Placing(Struct, frozen=True):
    name: str
    score: int
    won: bool
    emblem: int | None


class Ending(Panel, frozen=True, tag="ending"):
    headline: Message
    awards: tuple[Award, ...]
    replay: tuple[Message, ...]  # The best bluff, a line at a time.
    games: int
    night: tuple[Wins, ...]
    placings: tuple[Placing, ...]  # The winners first.
    not_counted: Message = NOTHING  # Whose standings this game does not count in, and why.

    def without_earlier_words(self) -> Self:
        awards = tuple(replace(award, why=NOTHING) if "text" in award.why.values else award for award in self.awards)
        return replace(self, awards=awards, replay=())


class Coach(Panel, frozen=True, tag="coach"):
    """What a practice game teaches at this moment."""

    text: Message


class GuessTally(Panel, frozen=True, tag="guesses"):
    """A spectator's own tally."""

    right: int
    made: int
    pending: str | None


class Share(Struct, frozen=True):
    """How many spectators have guessed one answer."""

    label: Text
    count: int
    colour: Colour | None = None


class Audience(Panel, frozen=True, tag="audience"):
    """The spectators' guesses. How they split is a secret until the players can no longer use it."""

    guessed: int
    split: tuple[Share, ...] = ()


class Runner(Struct, frozen=True):
    """A player or a team, with their scores at the start and the end of the last round."""

    names: tuple[str, ...]
    before: int
    after: int


class NewRound(Panel, frozen=True, tag="new_round"):
    """For a TV, in the first step of a round. The first round has a lesson, and the others a race."""

    lesson: tuple[PictureView, ...]
    race: tuple[Runner, ...]


class HiddenWords(Panel, frozen=True, tag="hidden"):
    """For a TV, when the host has hidden what the players have typed in this turn."""
