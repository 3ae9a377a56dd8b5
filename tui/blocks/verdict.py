"""The parts of a reveal: the votes, the stamp and the points."""

from itertools import groupby

from textual.content import Content

from games.protocol.blocks import Ballot, Moves, Score, Stamp, Votes
from tui import motion
from tui.art import sprites
from tui.art.lettering import big
from tui.art.sprites import CARD_WIDTH, Sprite, blank_unless, centred, in_a_flow, lines, paragraphs, side_by_side
from tui.blocks.cards import remark
from tui.styles.themes import TONES
from tui.widgets.drawing import Drawing
from words.message import msg

_CHIPS = {"plain": "$chalk on $grey", "good": "$chalk on $green", "bad": "$chalk on $red", "accent": "$ink on $gold"}
_WIDEST_MOVES = 60


class Ballots(Drawing[Votes]):
    """Cards with names beneath, if they fit side by side. Otherwise each is a chip with its voter's name on it."""

    def draw(self, width: int, height: int) -> Content:
        ballots, view = self.subject.ballots, self.view
        bands = -(-len(ballots) // max(1, (width + 1) // (sprites.card_width(self._card_rows) + 1)))
        has_room = bands == 1 and (view.large or (view.has_verdict and not view.small))
        if has_room:
            drawn = side_by_side(map(self._as_a_card, ballots), width, gap=1)
        else:
            drawn = in_a_flow((self._as_a_chip(ballot, width) for ballot in ballots), width, gap=1)
        reasons = (
            blank_unless(view.time >= ballot.turns_at, remark(ballot.name, ballot.reason, view), width)
            for ballot in ballots
        )
        return paragraphs([drawn, *reasons])

    @property
    def _card_rows(self) -> int:
        return 5 if self.view.large and self.view.has_verdict and len(self.subject.ballots) <= 5 else 1

    def _as_a_card(self, ballot: Ballot) -> Sprite:
        view = self.view
        if ballot.face:
            card = sprites.playing_card(ballot.face, ballot.turns_at, self._card_rows, view)
        elif ballot.cast:
            card = sprites.card_back(sprites.card_width(self._card_rows), self._card_rows, view)
        else:
            space = [""] * (self._card_rows // 2)
            card = sprites.tile([*space, view.say(msg("[not yet]")), *space], CARD_WIDTH, "$dim", "$surface", view)
        width = card[0].cell_length
        return [*card, centred(view.name(ballot.name, width), width)]

    def _as_a_chip(self, ballot: Ballot, width: int) -> Content:
        view = self.view
        face = ballot.face if view.time >= ballot.turns_at else None
        if len(self.subject.ballots) <= 4:
            chip = sprites.chip(face, view) if ballot.cast else view.text(msg("[not yet]"), "$dim")
            room = min(24, width // 2 - 1)
            return Content.assemble(chip, " ", view.name(ballot.name, room - chip.cell_length - 1)).truncate(
                room, pad=True
            )
        room = 18 if view.large else CARD_WIDTH - 1
        name = view.name(ballot.name, room - 2).plain.partition(" ")[2]
        if face:
            shape, style = sprites.worded(face, view)[0], f"bold $chalk on ${face.colour}"
        else:
            shape, style = ("░", "$chalk on $violet") if ballot.cast else ("…", "$dim on $surface")
        return Content(f" {shape} {name}").truncate(room, pad=True).stylize(style)


class StampMark(Drawing[Stamp]):
    def draw(self, width: int, height: int) -> Content:
        stamp, view = self.subject, self.view
        shake = motion.shake(stamp.at, view.time) if view.motion else 0
        headline = view.text(stamp.headline, TONES[stamp.tone])
        word = Content() if view.look.ascii else big(view.say(stamp.word), width - 8, TONES[stamp.tone])
        rows = [*word.split(), *headline.wrap(width)]
        if not word or len(rows) > height:
            chip = view.text(stamp.word).pad(1, 1).stylize(f"bold {_CHIPS[stamp.tone]}")
            rows = Content.assemble(chip, " ", headline).wrap(width)
        return lines(_shaken(row, shake, width) for row in rows)


class MoveList(Drawing[Moves]):
    def draw(self, width: int, height: int) -> Content:
        scores, view = self.subject.scores, self.view
        if len(scores) > (6 if view.large else 4):
            return self._for_a_crowd(width)
        width = min(width, _WIDEST_MOVES)
        return lines(blank_unless(view.time >= score.at, self._move(score, width), width) for score in scores)

    def _move(self, score: Score, width: int) -> Content:
        """The reason is on the left, and the numbers on the right."""
        view = self.view
        landing = Content() if view.small else view.text(score.landing, "$accent")
        numbers = Content.assemble((f" {score.before} → {score.after} ", "bold"), landing).rstrip()
        reason = Content.assemble(view.name(score.name, width // 3), " ", view.text(score.why, TONES[score.tone]))
        rows = reason.wrap(width)
        if rows[-1].cell_length + numbers.cell_length > width:
            rows.append(Content())
        rows[-1] = rows[-1].truncate(width - numbers.cell_length, pad=True) + numbers
        return lines(row.truncate(width, pad=True) for row in rows)

    def _for_a_crowd(self, width: int) -> Content:
        """Those who scored for one reason are listed together. The players' pane has their totals."""
        view = self.view
        groups = []
        for why, group in groupby(self.subject.scores, key=lambda score: score.why):
            scores = list(group)
            names = [view.name(score.name, 26 if view.large else 14) for score in scores]
            row = in_a_flow([view.text(why, TONES[scores[0].tone]), *names], width, gap=1)
            groups.append(blank_unless(view.time >= scores[0].at, row, width))
        return lines(groups)


def _shaken(row: Content, columns: int, width: int) -> Content:
    """The row is centred, so space on one side moves it half as far to the other."""
    space = min(2 * abs(columns), width - row.cell_length)
    return row.pad_left(space) if columns > 0 else row.pad_right(space)
