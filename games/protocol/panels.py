"""The panels that belong to the table, or that every game shares."""

from collections.abc import Hashable, Iterable
from itertools import groupby
from typing import Literal, NamedTuple

from msgspec import Struct

from games.protocol.frames import Option, Panel
from words.message import NOTHING, Message, Text, listing, msg, plural

LINGER = 6.0  # Seconds that the last verdict of a game stays before the results.


def sentence(words: Message) -> Message:
    """A heading or a label, ended as a sentence."""
    return msg("{words}.", words=words)


class Welcome(Panel, frozen=True, tag="welcome"):
    """The top of the home screen."""

    greeting: Message

    def sentences(self) -> Iterable[Message]:
        yield self.greeting


class SettingView(Struct, frozen=True):
    key: str
    label: Message
    value: str
    shown: Text
    options: tuple[Option, ...]
    question: bool = False  # The label is a question, and `shown` answers it.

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

    @property
    def estimate(self) -> Message:
        return plural("About {count} minute.", "About {count} minutes.", self.minutes) if self.minutes else NOTHING

    def sentences(self) -> Iterable[Message]:
        yield self.blurb
        if self.minutes:
            yield self.estimate
        for setting in self.settings:
            yield sentence(setting.summary)
        if self.written:
            yield plural("The room has written {count} phrase.", "The room has written {count} phrases.", self.written)
        if self.photos:
            yield plural("The room has added {count} photo.", "The room has added {count} photos.", self.photos)
        if self.photos_coming:
            yield msg("More photos are on their way.")


class Standing(Struct, frozen=True):
    seat: str
    wins: int
    games: int


class Standings(Panel, frozen=True, tag="standings"):
    """How those here have done at this server, over all their nights."""

    rows: tuple[Standing, ...]
    left_out: tuple[str, ...] = ()  # They have neither an SSH key nor a browser to be known by.

    def sentences(self) -> Iterable[Message]:
        if self.rows:
            each = msg("{name} {wins} of {games}")
            rows = (each.filled(name=row.seat, wins=row.wins, games=row.games) for row in self.rows)
            yield msg("Games won on all nights: {rows}.", rows=listing(rows))
        if self.left_out:
            yield not_in_the_standings(self.left_out)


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
    news: tuple[NewsLine, ...]  # Arrivals, drops and the host's doings. Ids order them among the lines.
    held: tuple[str, ...]  # This seat's own lines, waiting for the verdict.

    def in_order(self) -> list[ChatLine | NewsLine]:
        merged: list[ChatLine | NewsLine] = [*self.lines, *self.news]
        return sorted(merged, key=lambda line: line.id)

    def sentences(self) -> Iterable[Message]:
        return (msg("Held until the verdict: {text}", text=text) for text in self.held)


class Move(Struct, frozen=True):
    seat: str
    by: int
    why: Message
    before: int
    after: int


class Stamp(NamedTuple):
    word: Message
    tone: Literal["good", "bad", "accent"]


class Verdict(Panel, frozen=True, tag="verdict"):
    speaker: str
    headline: Message
    moves: tuple[Move, ...]

    @property
    def stamp(self) -> Stamp:
        return Stamp(self.headline, "accent")

    @property
    def identity(self) -> Hashable:
        """What tells one reveal from the next. It can be added to afterwards, without being played again."""
        return self.speaker, self.headline, tuple(move.before for move in self.moves)

    def sentences(self) -> Iterable[Message]:
        yield sentence(self.headline)
        for move in self.moves:
            yield msg("{name}: {why}. Now on {score}.", name=move.seat, why=move.why, score=move.after)


class Award(Struct, frozen=True):
    title: Message
    seats: tuple[str, ...]
    why: Message
    booby: bool = False  # Nothing to be proud of.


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

    @property
    def identity(self) -> Hashable:
        return self.headline, self.games

    @property
    def podium(self) -> list[list[Placing]]:
        """Its steps, from the top. A team, or those who tied, share one."""
        return [list(step) for _, step in groupby(self.placings, key=lambda each: each.won or (each.score,))][:3]

    def sentences(self) -> Iterable[Message]:
        yield self.headline
        yield msg("Final scores: {scores}.", scores=listing(f"{each.name} {each.score}" for each in self.placings))
        for award in self.awards:
            yield msg("{award}: {names}, {why}.", award=award.title, names=listing(award.seats), why=award.why)
        if self.replay:
            yield msg("The best bluff.")
            yield from self.replay
        yield plural(
            "Wins tonight, after {count} game: {wins}.",
            "Wins tonight, after {count} games: {wins}.",
            self.games,
            wins=listing(f"{entry.seat} {entry.wins}" for entry in self.night),
        )
        if self.not_counted:
            yield self.not_counted


class Coach(Panel, frozen=True, tag="coach"):
    """What a practice game teaches at this moment."""

    text: Message

    def sentences(self) -> Iterable[Message]:
        yield msg("Tip: {tip}", tip=self.text)


class GuessTally(Panel, frozen=True, tag="guesses"):
    """A spectator's own tally."""

    right: int
    made: int
    pending: str | None

    def sentences(self) -> Iterable[Message]:
        if self.made:
            yield msg("Your guesses: {right} right out of {made}.", right=self.right, made=self.made)
