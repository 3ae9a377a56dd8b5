"""Paper cards, which the stylesheet draws, and playing cards."""

from collections.abc import Iterable
from itertools import groupby
from typing import TypeVar

from textual.content import Content

from games.protocol.blocks import Card, Comparison, Face, FlashCard
from games.protocol.panels import Piece
from tui import motion
from tui.art import sprites
from tui.art.lettering import big
from tui.art.sprites import blank_unless, centred, lines, paragraphs
from tui.view import View
from tui.widgets.drawing import Drawing, set_subtitle
from words.message import Text, msg

_ONLY_YOU = msg("only you see this")

C = TypeVar("C", bound=Card | Comparison)


class Paper(Drawing[C]):
    """A wide card that turns over. Its back is as tall as its face."""

    _rows_of_face = 1

    def face(self) -> Content:
        raise NotImplementedError

    def show(self, subject: C, view: View) -> None:
        is_face_down = view.time < subject.turns_at
        is_about_to_turn = motion.frames_until(subject.turns_at, view.time) <= 2
        self.set_class(is_face_down, "-face-down")
        self.set_class(view.motion and is_face_down and is_about_to_turn, "-turning")
        super().show(subject, view)
        is_on_the_edge = view.window == "medium" and not is_face_down
        set_subtitle(self, _footnote(subject.footnote, view, "") if is_on_the_edge else Content())

    def draw(self, width: int, height: int) -> Content:
        block, view = self.subject, self.view
        face = paragraphs([self.face(), _footnote(block.footnote, view, "$faint-ink") if view.large else Content()])
        if view.time >= block.turns_at:
            return face
        if not self.has_class("-turning"):  # It is narrow as it turns, and must not grow taller then.
            self._rows_of_face = len(face.wrap(width))
        return lines(["░" * width] * self._rows_of_face)


class PaperCard(Paper[Card]):
    def face(self) -> Content:
        return paragraphs([self.view.text(self.subject.title, "$faint-ink"), self.view.text(self.subject.text, "bold")])


class ComparedCard(Paper[Comparison]):
    def face(self) -> Content:
        card = self.subject
        if not card.attempts:
            return Content.styled(card.text, "bold")
        return _marked(card.attempts[0].pieces, "card", "$chalk on $green").stylize_before("bold")


class Attempts(Drawing[Comparison]):
    """What was said, above the card. Until the card is turned, nothing hints at a change."""

    def draw(self, width: int, height: int) -> Content:
        view = self.view
        rows: list[Content] = []
        # The card's marks go with the first attempt, so that one is next to it.
        for attempt in reversed(self.subject.attempts):
            lead = Content.assemble(view.name(attempt.name, width // 3), view.text(msg("said"), "$dim").pad(1, 1))
            marked = (lead + _marked(attempt.pieces, "said", "bold $chalk on $red")).wrap(width)
            plain = [*(lead + attempt.text).wrap(width), Content(" ")][: len(marked)]
            rows += marked if view.time >= self.subject.turns_at else plain
        return lines(rows)


class PrivateComparison(Drawing[Comparison]):
    """It has no red or green, which could be read from across the room."""

    def draw(self, width: int, height: int) -> Content:
        card, view = self.subject, self.view
        source = _footnote(card.footnote, view, "$dim") if view.large else Content()
        if not card.attempts:
            return paragraphs([Content.styled(card.text, "bold"), source])
        attempt = card.attempts[0]
        words = _marked(attempt.pieces, "card", "underline").stylize_before("bold")
        finding = Content("✓ ") + view.say(msg("The same words.")) if attempt.matches else view.text(attempt.finding)
        if not view.large:  # A long list of changes would leave no room for the words that are being judged.
            finding = finding.truncate(width, ellipsis=True)
        return paragraphs([words, source, finding.stylize("$secret")])


class PrivatePaper(Drawing[Card]):
    def draw(self, width: int, height: int) -> Content:
        card, view = self.subject, self.view
        return paragraphs([view.text(card.text, "bold"), _footnote(card.footnote, view, "$dim")])


class OwnPlayingCard(Drawing[Card]):
    """It has no colour, since green or red could be read from across the room."""

    def draw(self, width: int, height: int) -> Content:
        card, view = self.subject, self.view
        assert card.colour is not None
        face = Content.styled(f"[{sprites.worded(Face(card.text, card.colour), view)}]", "bold")
        shown = sprites.chip(None, view) if card.face_down and not view.peeking else face
        # A small window has no row for the border that says this.
        title = Content.styled(view.lead(_ONLY_YOU).strip(), "$secret") if view.small else view.text(card.title)
        return sprites.in_a_flow([title, shown], width, gap=1)


class PlayingCard(Drawing[Card]):
    def draw(self, width: int, height: int) -> Content:
        card, view = self.subject, self.view
        assert card.colour is not None
        face = Face(card.text, card.colour)
        is_turned = view.time >= card.turns_at
        title = view.text(card.title, f"bold {view.colour(card.name)}")
        is_short_of_room = view.small or len(view.frame.seats) > 5 or title.cell_length > width - sprites.CARD_WIDTH - 2
        if view.large:
            drawn = lines([*sprites.playing_card(face, card.turns_at, 7, view), title])
        elif is_short_of_room:
            drawn = sprites.in_a_flow([title, sprites.chip(face if is_turned else None, view)], width, gap=1)
        else:
            beside = [Content.blank(title.cell_length), title, Content.blank(title.cell_length)]
            drawn = sprites.side_by_side([beside, sprites.playing_card(face, card.turns_at, 1, view)], width)
        return paragraphs([drawn, blank_unless(is_turned, remark(card.name or "", card.remark, view), width)])


class Flash(Drawing[FlashCard]):
    def draw(self, width: int, height: int) -> Content:
        card, view = self.subject, self.view
        chunks = [Content.styled(chunk.text, "bold").wrap(width) for chunk in card.chunks]
        if view.tv and not view.look.ascii and all(large := [big(each.text, width, "") for each in card.chunks]):
            chunks = [each.split() for each in large]
        words = view.text(card.lead_in, "$faint-ink").wrap(width)
        for chunk, rows in zip(card.chunks, chunks, strict=True):
            if view.time >= chunk.at:
                words = rows if view.time < chunk.until else []
        padding = [" "] * (max(map(len, chunks)) - len(words))
        progress = " ".join("●" if view.time >= chunk.at else "○" for chunk in card.chunks)
        return lines([*words, *padding, centred(progress, width).stylize("$faint-ink")])


class Hidden(Drawing[object]):
    def draw(self, width: int, height: int) -> Content:
        prompt = self.view.frame.prompt
        key = "^T" if prompt and prompt.kind == "text" else "h"
        return self.view.text(msg("Hidden. Press {key} to peek.", key=key), "$dim")


def secret_title(title: Text, view: View) -> Content:
    return Content(" · ").join(view.text(words) for words in (_ONLY_YOU, title) if words)


def remark(name: str, text: str, view: View) -> Content:
    """What a player says about their card."""
    return Content.assemble(view.name(name), f": {text}") if text else Content()


def _footnote(text: Text, view: View, style: str) -> Content:
    return Content.styled(f"— {view.say(text)}", style) if text else Content()


def _marked(pieces: Iterable[Piece], side: str, style: str) -> Content:
    """One side's words. Each run of those that differ is in brackets, which show where there are no colours."""
    parts: list[str | tuple[str, str]] = []
    for same, run in groupby(pieces, key=lambda piece: piece.same):
        words = "".join(getattr(piece, side) for piece in run)
        if same:
            parts.append(words)
        elif words.strip():
            parts += [(f"[{words.strip()}]", style), " " if words.endswith(" ") else ""]
    return Content.assemble(*parts).rstrip()
