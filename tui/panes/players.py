"""The pane of players and their scores."""

from textual.content import Content

from games.protocol.blocks import Votes
from games.protocol.frames import SeatView
from tui.art.sprites import in_a_flow, lines
from tui.widgets.drawing import Drawing
from words.message import NOTHING, Message, msg, plural

MOST_IN_ONE_COLUMN = 8
_LEAST_FOR_A_NAME = 12


class Players(Drawing[None]):
    def facts(self) -> object:
        view, frame = self.view, self.view.frame
        scores = [view.score(seat.name) for seat in frame.seats]
        table = frame.seats, frame.watchers, frame.you, frame.host, frame.status
        return table, scores, self._voters(), view.window, view.language

    def draw(self, width: int, height: int) -> Content:
        view, seats = self.view, self.view.frame.seats
        if view.small:
            each = max(9, width // 4 - 1) if len(seats) > 3 else width
            if len(seats) > MOST_IN_ONE_COLUMN:  # Only half of them fit: yourself, and the leaders.
                seats = tuple(sorted(seats, key=lambda seat: (seat.name != view.frame.you, -view.score(seat.name))))
            return in_a_flow((self._chip(seat, each) for seat in seats), width, gap=1 if len(seats) > 3 else 2)
        if len(seats) > MOST_IN_ONE_COLUMN and not view.large:
            rows = in_a_flow((self._row(seat, (width - 1) // 2) for seat in seats), width, gap=1)
        else:
            rows = lines(self._row(seat, width) for seat in seats)
        watchers = len(view.frame.watchers)
        watching = view.text(plural("{count} watching", "{count} watching", watchers), "$dim")
        return lines([rows, watching]) if watchers else rows

    def _chip(self, seat: SeatView, width: int) -> Content:
        score = self._score(seat)
        return self._named(seat, width - score.cell_length) + score

    def _row(self, seat: SeatView, width: int) -> Content:
        score = self._score(seat)
        room = width - score.cell_length
        return self._named(seat, room).truncate(room, pad=True) + score

    def _named(self, seat: SeatView, width: int) -> Content:
        """The notes go if the name would be cut too short for them. It is then underlined if it is yours, or dim."""
        view = self.view
        notes = Content.styled(", ".join(map(view.say, self._notes(seat))), "$dim")
        name = view.name(seat.name, max(min(width, _LEAST_FOR_A_NAME), width - notes.cell_length - 1))
        if notes and name.cell_length + 1 + notes.cell_length <= width:
            return Content.assemble(name, " ", notes)
        name = view.name(seat.name, width)
        if seat.away or seat.idle:
            return name.stylize("$dim")
        return name.stylize("bold underline", 2) if seat.name == view.frame.you else name

    def _notes(self, seat: SeatView) -> list[Message]:
        frame = self.view.frame
        in_lobby = frame.status == "lobby"
        notes = (
            msg("you") if seat.name == frame.you else NOTHING,
            msg("host") if in_lobby and seat.name == frame.host else NOTHING,
            msg("team {team}", team=seat.team) if in_lobby and seat.team else NOTHING,
            seat.note,
        )
        return [note for note in notes if note]

    def _score(self, seat: SeatView) -> Content:
        view = self.view
        if view.frame.status == "lobby":
            return Content()
        has_voted = seat.name in self._voters()
        return Content.assemble(("✓" if has_voted else " ", "$good"), (str(view.score(seat.name)), "bold"))

    def _voters(self) -> list[str]:
        votes = self.view.stage.find(Votes)
        return [ballot.name for ballot in votes.ballots if ballot.cast] if votes and not self.view.has_verdict else []
