"""The panels that belong to the table, or that every game shares."""

from collections.abc import Iterable

from msgspec import Struct

from games.protocol.frames import Option, Panel, listing
from words.text import counted


class Welcome(Panel, frozen=True, tag="welcome"):
    """The front door, before any table."""

    greeting: str

    def sentences(self) -> Iterable[str]:
        yield self.greeting


class SettingView(Struct, frozen=True):
    key: str
    label: str
    value: str
    shown: str
    options: tuple[Option, ...]

    @property
    def summary(self) -> str:
        return f"{self.label}{'' if self.label.endswith('?') else ':'} {self.shown}"


class Lobby(Panel, frozen=True, tag="lobby"):
    blurb: str
    settings: tuple[SettingView, ...]
    written: int  # Phrases written in the room, by anyone.

    def sentences(self) -> Iterable[str]:
        yield self.blurb
        for setting in self.settings:
            yield f"{setting.summary}."
        if self.written:
            yield f"The room has written {counted(self.written, 'phrase')}."


class Written(Panel, frozen=True, tag="written"):
    """The phrases that this seat wrote, shown to it alone."""

    phrases: tuple[str, ...]

    def sentences(self) -> Iterable[str]:
        return (f"Only you see this. You wrote: {phrase}" for phrase in self.phrases)


class ChatLine(Struct, frozen=True):
    id: int
    seat: str
    text: str


class NewsLine(Struct, frozen=True):
    id: int
    text: str


class Chat(Panel, frozen=True, tag="chat"):
    lines: tuple[ChatLine, ...]
    news: tuple[NewsLine, ...]  # Arrivals, drops and the host's doings. Ids order them among the lines.
    held: tuple[str, ...]  # This seat's own lines, waiting for the verdict.

    def in_order(self) -> list[ChatLine | NewsLine]:
        merged: list[ChatLine | NewsLine] = [*self.lines, *self.news]
        return sorted(merged, key=lambda line: line.id)

    def sentences(self) -> Iterable[str]:
        return (f"Held until the verdict: {text}" for text in self.held)


class Move(Struct, frozen=True):
    seat: str
    by: int
    why: str
    before: int
    after: int


class Verdict(Panel, frozen=True, tag="verdict"):
    speaker: str
    headline: str
    moves: tuple[Move, ...]

    def sentences(self) -> Iterable[str]:
        yield f"{self.headline}."
        for move in self.moves:
            yield f"{move.seat}: {move.why}. Now on {move.after}."


class Award(Struct, frozen=True):
    title: str
    seats: tuple[str, ...]
    why: str


class Wins(Struct, frozen=True):
    seat: str
    wins: int


class Ending(Panel, frozen=True, tag="ending"):
    headline: str
    awards: tuple[Award, ...]
    replay: tuple[str, ...]  # The best bluff, a line at a time.
    games: int
    night: tuple[Wins, ...]

    def sentences(self) -> Iterable[str]:
        yield self.headline
        for award in self.awards:
            yield f"{award.title}: {listing(award.seats)}, {award.why}."
        if self.replay:
            yield "The best bluff."
            yield from self.replay
        wins = listing(f"{entry.seat} {entry.wins}" for entry in self.night)
        yield f"Wins tonight, after {counted(self.games, 'game')}: {wins}."


class Coach(Panel, frozen=True, tag="coach"):
    """What a practice game teaches at this moment."""

    text: str

    def sentences(self) -> Iterable[str]:
        yield f"Tip: {self.text}"


class GuessTally(Panel, frozen=True, tag="guesses"):
    """A spectator's own tally."""

    right: int
    made: int
    pending: str | None

    def sentences(self) -> Iterable[str]:
        if self.made:
            yield f"Your guesses: {self.right} right out of {self.made}."
