"""The home screen and the lobby."""

from textual.content import Content
from textual.widgets import OptionList

from games.protocol.blocks import Logo, OwnPhotos, Setup
from games.protocol.panels import SettingView
from tui.art import sprites
from tui.art.lettering import big
from tui.art.sprites import lines, paragraphs, side_by_side
from tui.view import View
from tui.widgets.drawing import Drawing
from words import qr
from words.message import in_a_paragraph, msg

# The last letters fade, as a phrase does.
_LOGO_STYLES = (*["$accent"] * 3, *["$secret"] * 5, "$pattern", "$violet", "$edge")
_WIDEST_LABEL = 30


class Welcome(Drawing[Logo]):
    """As much as fits, of the name, a greeting, how to join, and some things from the box."""

    def draw(self, width: int, height: int) -> Content:
        view = self.view
        name = Content.styled("M I S R E M E M B E R", "bold $accent")
        letters = name if view.look.ascii else big("MISREMEMBER", width, *_LOGO_STYLES) or name
        greeting = view.text(self.subject.greeting)
        ways = ways_to_join(view)
        options = [
            lines([letters, " ", greeting, " ", self._pieces(width, 9), " ", ways]),
            lines([letters, " ", greeting, self._pieces(width, 1), ways]),
            lines([letters, " ", greeting, ways]),
            lines([letters, greeting]),
        ]
        return next((option for option in options if len(option.wrap(width)) <= height), name)

    def _pieces(self, width: int, rows: int) -> Content:
        true, bluff = (sprites.playing_card(face, 0, rows, self.view) for face in (sprites.MEMORIA, sprites.BLUFF))
        return side_by_side([true, sprites.card_back(true[0].cell_length, rows, self.view), bluff], width)


class Invitation(Drawing[None]):
    """In a tall pane it has the table's code in big letters, and its QR code."""

    def draw(self, width: int, height: int) -> Content:
        view = self.view
        if self.styles.is_auto_height or (view.tv and view.frame.why_no_invitation):
            return ways_to_join(view)
        code = Content() if view.look.ascii else big(view.frame.table or "", width, "$accent")
        words = Content() if view.tv else ways_to_join(view, apart=True)  # A TV has these in its bottom pane.
        room = height - (len(words.wrap(width)) if words else 0)
        square = qr_code(view, width, room)
        if code and room - len(square) >= 5:
            return lines([code, " ", *square, " ", words])
        return paragraphs([*square, words])


class SettingsList(OptionList, can_focus=False):
    """The table's screen has the focus and the host's keys, so that Enter starts the game."""

    def __init__(self) -> None:
        super().__init__()
        self._settings: tuple[SettingView, ...] = ()
        self._shown: object = None

    def show(self, subject: Setup, view: View) -> None:
        self._settings = tuple(setting for setting in subject.lobby.settings if setting.main or view.large)
        keys = [setting.key for setting in self._settings]
        pointed = None
        if view.frame.settings:  # Only the host can change them.
            pointed = keys.index(view.pointing) if view.pointing in keys else 0
        shown = self._settings, pointed, view.language, view.window
        if shown == self._shown:
            return
        self._shown = shown
        labels = [view.text(setting.label) for setting in self._settings]
        column = 0 if view.small else min(_WIDEST_LABEL, max(label.cell_length for label in labels))
        values = [view.say(setting.shown) for setting in self._settings]
        marked = [f" ‹ {value} ›" if at == pointed else f"   {value}" for at, value in enumerate(values)]
        self.set_options(
            Content.assemble(label.pad_right(max(0, column - label.cell_length)), (value, "bold"))
            for label, value in zip(labels, marked, strict=True)
        )
        self.highlighted = pointed

    async def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._shown = None  # The click has moved the highlight.
        await self.run_action(f"screen.setting({self._settings[event.option_index].key!r})")


class LobbyNotes(Drawing[Setup]):
    def draw(self, width: int, height: int) -> Content:
        lobby, view = self.subject.lobby, self.view
        # The blurb is also the lobby's tip. A different one is advice, which everybody should see.
        is_advice = lobby.blurb != view.frame.tip
        sees_the_settings = bool(view.frame.settings) or view.large or not lobby.lesson
        main_settings = () if sees_the_settings or view.small or view.tv else lobby.settings[:2]
        pointed = next((each for each in lobby.settings if each.key == view.pointing), lobby.settings[0])
        samples = Content(" · ").join(view.text(sample.label, "italic") for sample in lobby.samples)
        parts = [
            view.text(pointed.meaning) if view.frame.settings else Content(),
            samples if pointed.key == "deck" or view.large else Content(),
            view.text(lobby.blurb, "$accent") if is_advice else Content(),
            view.text(in_a_paragraph(lobby.contributions), "$secret"),
            Content(" · ").join(view.text(setting.shown, "$dim") for setting in main_settings),
            Content() if view.small and not sees_the_settings else view.text(lobby.estimate, "$dim"),
        ]
        return paragraphs(parts)


class PhotoNote(Drawing[OwnPhotos]):
    def draw(self, width: int, height: int) -> Content:
        return self.view.text(self.subject.summary, "$dim")


def ways_to_join(view: View, apart: bool = False) -> Content:
    frame = view.frame
    if view.tv and frame.why_no_invitation:
        return view.text(frame.why_no_invitation, "bold $accent")
    gap = "\n" if apart or view.small else " "
    by_ssh = Content.assemble(view.text(msg("Friends join with"), "$dim"), gap, (frame.invite or "", "bold $accent"))
    if not frame.link or (view.small and not view.tv):
        return by_ssh
    return Content.assemble(by_ssh, "\n", view.text(msg("or open"), "$dim"), " ", (frame.link, "bold $accent"))


def qr_code(view: View, width: int, height: int) -> list[Content]:
    """The largest that fits, if any does."""
    link = view.frame.link
    if not link or view.look.plain or (view.tv and view.frame.why_no_invitation):
        return []
    large = ["".join("  " if dark else "██" for dark in row) for row in qr.modules(link)]
    for rows in (large, qr.half_blocks(link)):
        if len(rows[0]) <= width and len(rows) <= height:
            return [Content.styled(row, "#ffffff on #000000") for row in rows]
    return []
