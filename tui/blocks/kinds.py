"""Which widgets show each kind of block, and in which pane."""

from typing import Any, Literal

from games.protocol import blocks
from games.protocol.blocks import Block
from tui.blocks import cards, dice, gallery, lobby, podium, show, speech, track, verdict
from tui.view import View
from tui.widgets.drawing import Drawing
from tui.widgets.pictures import Pictures

BlockWidget = Drawing[Any] | Pictures[Any] | lobby.SettingsList
Pane = Literal["board", "stage", "hand"]


def pane_of(block: Block, view: View) -> Pane:
    """A private block is beside the players if it fits there, and otherwise at the foot of the stage."""
    if block.region == "board":
        return "board"
    if block.region == "main" or view.small or isinstance(block, blocks.Gallery):
        return "stage"
    is_a_playing_card = isinstance(block, blocks.Card) and block.colour is not None
    return "hand" if view.large or is_a_playing_card else "stage"


def widgets_for(block: Block, view: View) -> list[type[BlockWidget]]:
    is_private = block.region == "private"
    if is_private and view.hidden:
        return [cards.Hidden]
    if _is_left_out(block, view):
        return []
    match block:
        case blocks.Note():
            return [speech.Tip if block.kind == "tip" else speech.NoteText]
        case blocks.Card() if is_private:
            return [cards.OwnPlayingCard if block.colour else cards.PrivatePaper]
        case blocks.Card():
            return [cards.PlayingCard if block.colour else cards.PaperCard]
        case blocks.FlashCard():
            return [cards.Flash]
        case blocks.Comparison():
            return [cards.PrivateComparison] if is_private else [cards.Attempts, cards.ComparedCard]
        case blocks.Speech():
            return [speech.Story if block.long and block.text else speech.Bubble]
        case blocks.Calls():
            return [speech.CallList]
        case blocks.Gallery():
            return [gallery.GalleryPictures]
        case blocks.Votes():
            return [verdict.Ballots]
        case blocks.Stamp():
            return [verdict.StampMark]
        case blocks.Moves():
            return [verdict.MoveList]
        case blocks.Track():
            return [track.TriangleBoard if view.large and track.TriangleBoard.can_draw(block) else track.StraightBoard]
        case blocks.Dice():
            return [dice.DiceRow]
        case blocks.Podium():
            return [podium.Steps, podium.Honours]
        case blocks.Poll():
            return [show.PollBars]
        case blocks.Slide() if block.race:
            return [show.SlideTitle, show.Race]
        case blocks.Slide():
            return [show.SlideTitle, gallery.Lesson] if block.pictures else [show.SlideTitle]
        case blocks.Logo():
            return [lobby.Welcome]
        case blocks.Setup():
            return _for_the_lobby(block, view)
        case blocks.OwnPhotos():
            return [lobby.PhotoNote]
    raise TypeError("That is no kind of block.")


def _is_left_out(block: Block, view: View) -> bool:
    """A verdict needs the room of the story that led to it, and a small window has none for extras."""
    match block:
        case blocks.Gallery():
            return view.has_verdict
        case blocks.Speech():
            return block.long and view.has_verdict
        case blocks.Calls():
            return view.small and view.has_verdict
        case blocks.Votes():  # While they are secret, the players' pane says who has voted.
            return view.small and block.is_secret
        case blocks.Note():
            return view.small and block.kind == "aside" and view.frame.you is not None
        case blocks.Dice():
            return view.small and view.stage.reading is not None
    return False


def _for_the_lobby(block: blocks.Setup, view: View) -> list[type[BlockWidget]]:
    is_host = bool(view.frame.settings)
    widgets: list[type[BlockWidget]] = []
    if is_host or (view.large and not view.tv) or not block.lobby.lesson:
        widgets.append(lobby.SettingsList)
    if block.lobby.lesson and (view.large or not is_host):
        widgets.append(gallery.Lesson)
    return [*widgets, lobby.LobbyNotes]
