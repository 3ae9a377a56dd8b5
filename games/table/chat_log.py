"""A table's last lines of chat and news. All of it is saved."""

from msgspec import Struct

from games.kit.records import FactValue
from games.protocol.panels import ChatLine
from games.table.seat import Seat

MOST_LINES = 30
MOST_NEWS = 6


class News(Struct, frozen=True):
    """A `Fact` that the table is told."""

    id: int
    kind: str
    values: dict[str, FactValue] = {}


class ChatLog(Struct):
    lines: list[ChatLine] = []
    news: list[News] = []
    count: int = 0  # Lines and news are numbered together, so that they can be shown in order.

    def say(self, seat: Seat, text: str) -> None:
        self.count += 1
        self.lines = [*self.lines, ChatLine(self.count, seat.name, text)][-MOST_LINES:]

    def announce(self, kind: str, **values: FactValue) -> None:
        self.count += 1
        self.news = [*self.news, News(self.count, kind, values)][-MOST_NEWS:]
