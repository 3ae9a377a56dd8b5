"""The night's album, as one HTML file that needs nothing else."""

import time
from functools import cache
from typing import TYPE_CHECKING

from decks.pictures import PictureStore
from games.protocol.album import AlbumView
from words.language import Language
from words.message import listing, msg

if TYPE_CHECKING:
    from jinja2 import Template

PHOTO_SIDE = 480
_HEADINGS = {
    "title": msg("A night to misremember"),
    "who_came": msg("Who came"),
    "games": msg("The games"),
    "no_games": msg("No game has finished yet."),
    "best_bluff": msg("The best bluff"),
    "stories": msg("The stories that we kept"),
    "told_aloud": msg("Told aloud. You had to be there."),
    "true": msg("Memoria"),
    "bluff": msg("Bluff"),
    "behind": msg("The story behind it"),
    "tonight": msg("Tonight"),
    "all_nights": msg("All nights"),
    "wins": msg("Won"),
    "played": msg("Played"),
    "winner": msg("Winner"),
    "card": msg("The card"),
}


def page(album: AlbumView, language: Language, pictures: PictureStore) -> str:
    """It blocks while photos are shrunk."""
    assets = {picture.asset for story in album.stories for picture in story.pictures if picture.asset}
    return _template().render(
        album=album,
        say=language.say,
        listing=listing,
        words={name: language.say(heading) for name, heading in _HEADINGS.items()},
        date=time.strftime("%Y-%m-%d", time.localtime(album.began)),
        photos={asset: pictures.shrunk(asset, PHOTO_SIDE) for asset in assets},
        colours={name: at % 8 for at, name in enumerate(album.guests)},
    )


@cache
def _template() -> "Template":
    import jinja2  # It takes 3 MB, and many a night asks for no album.

    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("web"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template("album.html")
