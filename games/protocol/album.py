"""A night's album, as a front end is given it."""

from msgspec import Struct

from games.protocol.frames import Option
from games.protocol.panels import Award, Placing, Standing
from words.message import Message, Text


class AlbumPicture(Struct, frozen=True):
    label: Text
    emoji: str | None
    asset: str | None


class StoryQuestion(Struct, frozen=True):
    asker: str
    question: str
    answer: str


class StoryVote(Struct, frozen=True):
    voter: str
    believed: bool
    reason: str


class AlbumStory(Struct, frozen=True):
    speaker: str
    text: str  # Empty if it was told aloud.
    true: bool
    verdict: Message
    behind: str  # What the speaker said about the story after its reveal.
    pictures: tuple[AlbumPicture, ...]
    questions: tuple[StoryQuestion, ...]
    votes: tuple[StoryVote, ...]


class AlbumGame(Struct, frozen=True):
    title: Message
    headline: Message
    placings: tuple[Placing, ...]
    awards: tuple[Award, ...]
    replay: tuple[Message, ...]
    compared: tuple[tuple[str, str, bool], ...]  # The best bluff: a word of the card, what was said, and if they agree.


class AlbumView(Struct, frozen=True):
    code: str
    date: str
    kept_until: str  # The day on which the server deletes it.
    guests: tuple[str, ...]
    games: tuple[AlbumGame, ...]
    stories: tuple[AlbumStory, ...]
    tonight: tuple[Standing, ...]
    all_nights: tuple[Standing, ...]
    left_out: Message  # Who is not in the standings of all nights, and why.


class ListedAlbum(Struct, frozen=True):
    """One of a guest's albums, in the list of them."""

    code: str
    date: str
    kept_until: str
    guests: tuple[str, ...]
    own_stories: tuple[Option, ...]  # Those that this guest may take out.
