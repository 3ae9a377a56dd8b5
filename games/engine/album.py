"""A night's records, as its album shows them."""

from games.engine import facts, results
from games.engine.registry import GAMES
from games.kit.records import Album, GameRecord, StoryRecord
from games.protocol.album import AlbumGame, AlbumPicture, AlbumStory, AlbumView
from games.protocol.panels import Standing, not_in_the_standings
from words.message import NOTHING


def view(album: Album, code: str, date: str, kept_until: str, all_nights: results.AllNights) -> AlbumView:
    finishers = [finisher for game in album.games for finisher in game.finishers]
    recognised = {finisher.guest: finisher.name for finisher in finishers if finisher.guest}
    left_out = [name for name in results.left_out(album.games) if name not in recognised.values()]
    return AlbumView(
        code=code,
        date=date,
        kept_until=kept_until,
        guests=guests(album),
        games=tuple(map(_game, album.games)),
        stories=tuple(map(_story, album.stories)),
        tonight=_tonight(album),
        all_nights=results.standings_of(((name, guest) for guest, name in recognised.items()), all_nights),
        left_out=not_in_the_standings(left_out) if left_out else NOTHING,
    )


def guests(album: Album) -> tuple[str, ...]:
    return tuple(dict.fromkeys(_names(album).values()))


def _names(album: Album) -> dict[int, str]:
    """For each seat, the last name that it played by."""
    named = {owner.seat: owner.name for owner in album.owners if owner.name}
    return named | {finisher.seat: finisher.name for game in album.games for finisher in game.finishers}


def _tonight(album: Album) -> tuple[Standing, ...]:
    """By name, since somebody who left and came back has had two seats."""
    names = _names(album)
    played: dict[str, list[bool]] = {}
    for game in album.games:
        for finisher in game.finishers:
            played.setdefault(names[finisher.seat], []).append(finisher.won)
    return results.ranked(Standing(name, sum(won), len(won)) for name, won in played.items())


def _game(record: GameRecord) -> AlbumGame:
    return AlbumGame(
        GAMES[record.game].title,
        results.headline(record),
        results.placings(record),
        results.awards(record),
        results.replay(record),
        tuple(record.awards.compared),
    )


def _story(story: StoryRecord) -> AlbumStory:
    return AlbumStory(
        story.speaker,
        story.text,
        story.true,
        facts.message(story.verdict, story.game),
        story.behind,
        tuple(AlbumPicture(picture.shown, picture.emoji, picture.asset) for picture in story.pictures),
        tuple(story.questions),
        tuple(story.votes),
    )
