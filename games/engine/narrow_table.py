"""The table that a game is given. `GameTable` says what each of these does."""

from collections.abc import Collection, Mapping

from msgspec.structs import replace

from decks.model import Deck, Picture
from games.engine import snapshot
from games.kit.game_table import B, GameTable
from games.kit.records import FactValue, StoryRecord
from games.kit.state import Match
from games.table import owners
from games.table.table import Table


class NarrowTable(GameTable):
    """Make one for each call into a game, since seats may come and go between calls."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._seats = {seat.id: seat for seat in table.roster.everyone}
        self.settings: Mapping[str, str] = table.settings
        self.typed = table.settings.get("mode") != "spoken"
        self.practice = table.practice
        self.dealer = table.dealer
        self.deck = table.deck
        self.owner = table.roster.owner
        self.host = table.roster.host
        self.games_started = table.night.games_started

    @property
    def language(self) -> str:
        return self._table.roster.language

    @property
    def match(self) -> Match | None:
        return self._table.match

    @property
    def checkpoint(self) -> Match | None:
        return self._table.checkpoint

    def between_games(self, kind: type[B]) -> B:
        return next(each for each in self._table.between_games.values() if isinstance(each, kind))

    @property
    def players(self) -> list[int]:
        return [seat.id for seat in self._seats.values() if seat.role == "player"]

    @property
    def seated(self) -> list[int]:
        return [seat.id for seat in self._seats.values() if seat.role != "watcher"]

    @property
    def crowd(self) -> int:
        return sum(seat.role != "watcher" or seat.wants_seat for seat in self._seats.values())

    def name(self, seat: int) -> str:
        return self._seats[seat].name if seat in self._seats else self._table.name(seat)

    def has_left(self, seat: int) -> bool:
        return seat not in self._seats

    def is_connected(self, seat: int) -> bool:
        return seat in self._seats and not self._seats[seat].away

    def is_active(self, seat: int) -> bool:
        return seat in self._seats and not self._seats[seat].gone

    def is_bot(self, seat: int) -> bool:
        return seat in self._seats and not self._seats[seat].human

    def is_self_paced(self, seat: int) -> bool:
        return seat in self._seats and self._seats[seat].self_paced

    def reads(self, seat: int) -> bool:
        return seat in self._seats and self._seats[seat].reads

    def is_sending_photos(self, seat: int) -> bool:
        return self._seats[seat].photos_coming > 0

    def seats_of(self, seat: int) -> set[int]:
        return self._table.roster.seats_of(seat)

    def may_see_photo(self, seat: int, added_by: int) -> bool:
        return owners.may_see_photo(self._table, seat, added_by)

    def draft_of(self, seat: int) -> str:
        prompt = self._seats[seat].open_prompt
        return prompt.draft if prompt else ""

    def admit_latecomers(self) -> list[int]:
        return self._table.roster.admit_latecomers()

    def announce(self, kind: str, **values: FactValue) -> None:
        self._table.chat.announce(kind, **values)

    def hold(self, seat: int) -> None:
        self._table.clock.hold(seat)

    def release(self, seat: int) -> None:
        self._table.clock.release(seat)

    def save_checkpoint(self) -> None:
        self._table.checkpoint = snapshot.copy_of_match(self._table)

    def forget_checkpoint(self) -> None:
        self._table.checkpoint = None

    def go_back(self) -> Match:
        return self._table.go_back()

    def note_story(self, story: StoryRecord) -> None:
        self._table.note_story(story)

    def add_to_story(self, story_id: str, behind: str) -> None:
        self._table.change_stories(lambda story: replace(story, behind=behind) if story.id == story_id else story)

    def take_photos_out_of_stories(self, assets: Collection[str]) -> None:
        def without_them(story: StoryRecord) -> StoryRecord:
            pictures = [Picture(each.label) if each.asset in assets else each for each in story.pictures]
            return replace(story, pictures=pictures)

        self._table.change_stories(without_them)

    def change_setting(self, key: str, value: str) -> None:
        self._table.settings[key] = value

    def change_deck(self, deck: Deck) -> None:
        self.deck = self._table.deck = deck

    def finish(self, winners: list[int]) -> None:
        self._table.finish(winners)
