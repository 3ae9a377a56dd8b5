"""What players say and declare, and notes."""

from textual.content import Content

from games.protocol.blocks import Call, Calls, Note, Speech
from tui.art.sprites import in_a_flow, lines, paragraphs
from tui.styles.themes import TONES
from tui.widgets.drawing import Drawing
from words.message import msg


class Bubble(Drawing[Speech]):
    def draw(self, width: int, height: int) -> Content:
        speech, view = self.subject, self.view
        is_the_panes_title = speech is view.stage.find(Speech)
        title = Content() if is_the_panes_title else view.text(speech.title, "$dim")
        if is_the_panes_title and view.large:
            title = lines([view.mark(speech.name) + f" {speech.name}", " "])
        if speech.text:
            return paragraphs([title, Content.styled(f"“{speech.text}”", "bold")])
        return paragraphs([title, view.text(speech.instead or msg("thinking…"), "$dim")])


class Story(Drawing[Speech]):
    def draw(self, width: int, height: int) -> Content:
        story, view = self.subject, self.view
        rows = [Content(story.text or "")]
        if story.replies and not view.small:
            rows.append(Content(" "))
        for reply in story.replies:
            asks = view.text(msg("asks: {text}", text=reply.question), "$dim")
            rows.append(Content.assemble(view.name(reply.name), " ", asks))
            rows.append(Content.assemble(view.name(story.name), f": {reply.answer or '…'}"))
        return lines(rows)


class CallList(Drawing[Calls]):
    """A small window has room only for those that change something."""

    def draw(self, width: int, height: int) -> Content:
        calls = [call for call in self.subject.calls if call.tone != "plain" or not self.view.small]
        return in_a_flow(map(self._call, calls), width, gap=3)

    def _call(self, call: Call) -> Content:
        return Content.assemble(self.view.mark(call.name), " ", self.view.text(call.text, TONES[call.tone]))


class NoteText(Drawing[Note]):
    def draw(self, width: int, height: int) -> Content:
        return self.view.text(self.subject.text, TONES["accent" if self.subject.kind == "notice" else "plain"])


class Tip(Drawing[Note]):
    def draw(self, width: int, height: int) -> Content:
        return self.view.text(self.subject.text)
