"""The pictures of a story, and those that teach a game."""

from games.protocol.blocks import Gallery, Setup, Slide
from games.protocol.panels import PictureView
from tui.styles.themes import CHOSEN
from tui.view import View
from tui.widgets.pictures import Picture, Pictures, file_of


class GalleryPictures(Pictures[Gallery]):
    def pictures(self, subject: Gallery, view: View) -> list[Picture]:
        if subject.choosing:
            return [_to_choose(card, at, view) for at, card in enumerate(subject.pictures)]
        return [
            Picture(card, file_of(card, view), view.say(card.label), action=f"screen.zoom({card.id!r})")
            for card in subject.pictures
        ]


class Lesson(Pictures[Setup | Slide]):
    MOST_ROWS = 10
    IN_PAGES = False

    def pictures(self, subject: Setup | Slide, view: View) -> list[Picture]:
        cards = subject.pictures if isinstance(subject, Slide) else subject.lobby.lesson
        return [Picture(card, file_of(card, view), view.say(card.label), style="") for card in cards]


def _to_choose(card: PictureView, at: int, view: View) -> Picture:
    is_picked = card.id in view.picked
    style = CHOSEN if card.id == view.pointing else "bold"
    if is_picked:
        style = "bold $chalk on $green"
    caption = f"{at + 1}{'✓' if is_picked else ' '}{view.say(card.label)}"
    return Picture(card, file_of(card, view), caption, style, f"screen.pick({at})")
