"""A TV's slides, and the audience's guess."""

from textual.content import Content

from games.protocol.blocks import Poll, Slide
from games.protocol.panels import Runner
from tui.art.lettering import big
from tui.art.sprites import lines, paragraphs
from tui.widgets.drawing import Drawing

_WIDEST_POLL = 60


class SlideTitle(Drawing[Slide]):
    def draw(self, width: int, height: int) -> Content:
        slide, view = self.subject, self.view
        title = view.say(slide.title).upper()
        needs_the_rows = len(slide.race) > 6 and not view.large
        letters = Content() if view.look.ascii or view.small or needs_the_rows else big(title, width, "$accent")
        return paragraphs([letters or Content.styled(title, "bold $accent"), view.text(slide.subtitle, "$dim")])


class Race(Drawing[Slide]):
    def draw(self, width: int, height: int) -> Content:
        names = [self._names(runner, width // 2) for runner in self.subject.race]
        column = max(name.cell_length for name in names)
        rows = zip(self.subject.race, names, strict=True)
        return lines(name.truncate(column, pad=True) + self._bar(runner, width - column) for runner, name in rows)

    def _names(self, runner: Runner, width: int) -> Content:
        return Content(" ").join(self.view.name(name, width // len(runner.names)) for name in runner.names)

    def _bar(self, runner: Runner, width: int) -> Content:
        slide, view = self.subject, self.view
        score = runner.after if view.time >= slide.race_starts_at else runner.before
        return _bar(slide.percent(score), score, width, view.colour(runner.names[0]))


class PollBars(Drawing[Poll]):
    def draw(self, width: int, height: int) -> Content:
        poll, view = self.subject, self.view
        labels = [view.text(share.label) for share in poll.shares]
        if not (view.large or view.tv):
            counts = (label + f" {share.count}" for label, share in zip(labels, poll.shares, strict=True))
            return Content.styled(view.lead(poll.title), "$dim") + Content(" · ").join(counts)
        column = max(label.cell_length for label in labels)
        room = min(width, _WIDEST_POLL) - column
        bars = (_bar(poll.percent(share), share.count, room, f"${share.colour or 'violet'}") for share in poll.shares)
        rows = (label.truncate(column, pad=True) + bar for label, bar in zip(labels, bars, strict=True))
        return lines([view.text(poll.title, "$dim"), *rows])


def _bar(percent: int, number: int, width: int, colour: str) -> Content:
    cells = 1 + percent * max(0, width - 7) // 100
    return Content.assemble(" ", ("█" * cells, colour), (f" {number}", "bold")).truncate(width, pad=True)
