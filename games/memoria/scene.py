"""The panels that several phases show."""

from collections.abc import Collection

from games.kit.game_table import GameTable
from games.memoria import cards, listening
from games.memoria.panels import Afterword, Exchange, Objection, OwnCards, Pictures, Story, Vote, VotesCast
from games.memoria.state import ROUND_2_LAPS, Memoria, Snatch
from games.protocol.frames import Panel, Thumbnail
from games.protocol.panels import PictureView
from words.message import Message, msg

_LAPS = (msg("round 1"), msg("round 2, story 1 of 2"), msg("round 2, story 2 of 2"), msg("tie-break"))


def lap_name(match: Memoria, table: GameTable) -> Message:
    is_all_of_round_2 = match.lap == 1 and ROUND_2_LAPS[table.settings["length"]] == 1
    return msg("round 2") if is_all_of_round_2 else _LAPS[match.lap]


def own_pictures(match: Memoria, table: GameTable, seat: int) -> list[Panel]:
    """Those that this seat will tell about, or else the shared ones."""
    mine = match.telling_of(seat)
    if mine and mine.pictures:
        return _pictures(table, mine.pictures, mine.used, private=mine.pictures != match.shared)
    return _pictures(table, match.shared, used=[], private=False)


def speakers_pictures(match: Memoria, table: GameTable) -> list[Panel]:
    telling = match.telling
    used = [picture_id for picture_id in telling.used if picture_id not in telling.struck]
    return _pictures(table, telling.pictures, used, private=False)


def story(match: Memoria, table: GameTable, askers: list[int] | None = None) -> list[Panel]:
    """The story, its pictures, any objection, and the typed questions of `askers`: by default, of all the listeners."""
    telling = match.telling
    speaker = table.name(telling.speaker)
    if askers is None:
        askers = listening.listeners(match, table)
    exchanges = tuple(
        Exchange(table.name(seat), telling.questions[seat], telling.answers.get(seat, ""))
        for seat in askers
        if table.typed and telling.questions.get(seat)
    )
    panels = [*speakers_pictures(match, table), Story(speaker, telling.story or None, exchanges)]
    if telling.objection:
        objector, picture = telling.objection
        panels.append(Objection(table.name(objector), cards.picture_by_id(table, telling, picture).shown, speaker))
    return [*panels, *afterword(match, table)]


def afterword(match: Memoria, table: GameTable) -> list[Panel]:
    if match.afterword is None or table.has_left(match.afterword[0]):
        return []
    speaker, text = match.afterword
    return [Afterword(table.name(speaker), text)]


def votes(match: Memoria, table: GameTable, face_up: Collection[int]) -> VotesCast:
    cast = match.telling.votes
    voters = [seat for seat in listening.listeners(match, table) if cast.get(seat) != ""]  # Empty is a missed vote.
    return VotesCast(
        tuple(Vote(table.name(seat), seat in cast, cast[seat] if seat in face_up else None) for seat in voters)
    )


def own_cards(match: Memoria, table: GameTable, seat: int) -> list[Panel]:
    if seat not in match.order:
        return []
    mine = match.telling_of(seat)
    vote = match.telling.votes.get(seat) if match.tellings else None
    return [OwnCards(mine.committed if mine else None, vote or None, aloud=not table.typed)]


def _pictures(table: GameTable, snatches: list[Snatch], used: list[str], private: bool) -> list[Panel]:
    if not snatches:
        return []
    return [Pictures(tuple(_picture(table, snatch, used) for snatch in snatches), private)]


def _picture(table: GameTable, snatch: Snatch, used: list[str]) -> PictureView:
    picture = cards.picture(table, snatch)
    image = Thumbnail(picture.asset) if picture.asset else None
    return PictureView(snatch.id, picture.shown, snatch.id in used, snatch.side, picture.emoji, image, picture.asset)
