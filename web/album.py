"""The night's album, as one HTML file that needs nothing else."""

import time

from decks.pictures import PictureStore
from games.protocol.album import AlbumView
from web.templating import environment
from words.language import Language
from words.message import msg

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
    emblems = {each.name: each.emblem for game in album.games for each in game.placings if each.emblem is not None}
    return (
        environment(language)
        .get_template("album.html")
        .render(
            album=album,
            say=language.say,
            words={name: language.say(heading) for name, heading in _HEADINGS.items()},
            date=time.strftime("%Y-%m-%d", time.localtime(album.began)),
            photos={asset: pictures.shrunk(asset, PHOTO_SIDE) for asset in assets},
            colours={name: emblems.get(name, at) % 8 for at, name in enumerate(album.guests)},
        )
    )
