"""The night's album, as one HTML file that needs nothing else."""

from collections.abc import Sequence

from decks.pictures import PictureStore
from games.protocol.album import AlbumView, ListedAlbum
from web import files
from web.templating import environment
from words.language import Language

PHOTO_SIDE = 480


def page(album: AlbumView, language: Language, pictures: PictureStore, with_buttons: bool = False) -> str:
    """It blocks while photos are shrunk. Save and Share work only on a page that the server serves."""
    assets = {picture.asset for story in album.stories for picture in story.pictures if picture.asset}
    placings = (placing for game in album.games for placing in game.placings)
    emblems = {placing.name: placing.emblem for placing in placings if placing.emblem is not None}
    return (
        environment(language)
        .get_template("album.html")
        .render(
            album=album,
            script=files.files()["album.js"].name if with_buttons else None,
            photos={asset: pictures.shrunk(asset, PHOTO_SIDE) for asset in assets},
            colours={name: emblems.get(name, index) % 8 for index, name in enumerate(album.guests)},
        )
    )


def list_page(listed: Sequence[ListedAlbum], language: Language) -> str:
    return environment(language).get_template("albums.html").render(albums=listed)
