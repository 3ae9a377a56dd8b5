"""The end of a game: the podium, and the honours."""

from collections.abc import Iterable
from random import Random

from textual.content import Content

from games.protocol.blocks import Podium
from games.protocol.panels import Award, Placing
from tui import motion, names
from tui.art.lettering import big
from tui.art.sprites import Sprite, blank_unless, centred, in_a_flow, lines, paragraphs, side_by_side
from tui.view import View
from tui.widgets.drawing import Drawing
from words.message import listing, msg

_CONFETTI = "*+.o" + " " * 20
_METALS = ("$gold", "$silver", "$bronze")


class Steps(Drawing[Podium]):
    def draw(self, width: int, height: int) -> Content:
        podium, view = self.subject, self.view
        headline = view.text(podium.headline, "bold $accent")
        if view.large and not view.look.ascii and (large := big(headline.plain, width, "$accent")):
            headline = lines([large, " "])
        steps = [self._step(place, min(24, width // 3)) for place in range(len(podium.steps))]
        winners_in_the_middle = [*steps[1:2], *steps[:1], *steps[2:]]
        rest = in_a_flow(_placed(podium.placings if view.small else podium.others, view), width)
        is_due = view.time >= podium.headline_at
        drawn = Content() if view.small else side_by_side(winners_in_the_middle, width, gap=0)
        if podium.has_a_winner and (view.large or (view.tv and not view.small)):
            headline = lines([_confetti(width, view.time, podium), headline])
        return paragraphs([blank_unless(is_due, headline, width), drawn, blank_unless(is_due, rest, width)])

    def _step(self, place: int, width: int) -> Sprite:
        view, sharing = self.view, self.subject.steps[place]
        rows_a_place = 2 if view.large else 1
        marks = Content().join(map(names.mark, dict.fromkeys(each.emblem or 0 for each in sharing)))
        room = max(4, (width - marks.cell_length) // len(sharing) - 2)
        everyone = tuple(each.name for each in self.subject.placings)
        who = ", ".join(names.shortened(each.name, everyone, room) for each in sharing)
        body = [str(sharing[0].score), *[""] * (rows_a_place * (3 - place) - 1)]
        rows = [
            *[Content.blank(width)] * (rows_a_place * place),
            centred(Content.assemble(marks, " ", (who, "bold")), width),
            *(centred(row, width).stylize(f"bold $ink on {_METALS[place]}") for row in body),
        ]
        return rows if view.time >= self.subject.step_at(place) else [Content.blank(width)] * len(rows)


class Honours(Drawing[Podium]):
    def draw(self, width: int, height: int) -> Content:
        podium, view = self.subject, self.view
        parts = [
            lines(award_line(award, view) for award in podium.awards),
            lines([view.text(msg("The best bluff"), "bold $secret"), *map(view.text, podium.best_bluff)])
            if podium.best_bluff
            else Content(),
            paragraphs([self._wins(width), view.text(podium.footnote, "$dim")]),
        ]
        everything = Content("\n\n" if view.large else "\n").join(filter(None, parts))
        return blank_unless(view.time >= podium.awards_at, everything, width)

    def _wins(self, width: int) -> Content:
        podium, view = self.subject, self.view
        wins = [view.name(each.seat, 16) + f" {each.wins}" for each in podium.wins]
        return in_a_flow([view.text(podium.wins_title, "$dim"), *wins], width) if wins else Content()


def _confetti(width: int, time: float, podium: Podium) -> Content:
    """Two rows, which move down one row for each frame since the winner was named."""
    frame = -motion.frames_until(podium.headline_at, time)
    rows = []
    for row in range(2):
        luck = Random(row - frame)
        pieces = (Content.styled(luck.choice(_CONFETTI), names.colour(luck.randrange(8))) for _ in range(width))
        rows.append(Content().join(pieces))
    return lines(rows)


def award_line(award: Award, view: View) -> Content:
    title = Content.styled(view.lead(award.title), "bold $bad" if award.booby else "bold $good")
    return Content.assemble(title, view.text(listing(award.seats), "bold"), f", {view.say(award.why)}")


def _placed(placings: Iterable[Placing], view: View) -> Iterable[Content]:
    return (Content.assemble(view.name(each.name, 16), (f" {each.score}", "bold")) for each in placings)
