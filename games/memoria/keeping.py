"""A revealed story, as the album would show it."""

from decks.model import Picture
from games.kit.game_table import GameTable
from games.kit.records import Fact, StoryRecord
from games.memoria import cards, classroom
from games.memoria.state import Memoria, Room
from games.protocol.album import StoryQuestion, StoryVote
from words.message import plural

WORDS = {
    "was_true": plural("{count} voter doubted it.", "{count} voters doubted it.", 0),
    "was_bluff": plural("{count} voter believed it.", "{count} voters believed it.", 0),
}


def story_id(match: Memoria, table: GameTable) -> str:
    return f"{table.games_started}.{match.lap}.{match.telling.speaker}"


def note_story(match: Memoria, table: GameTable, voters: list[int]) -> None:
    """Give the table a record of the story that was just revealed, so that its speaker can put it in the album."""
    telling = match.telling
    if table.is_bot(telling.speaker) or table.has_left(telling.speaker) or classroom.is_on(table):
        return
    is_true = telling.committed == "memory"
    misled = sum(telling.votes[seat] != telling.committed for seat in voters)
    used_ids = set(telling.used) - set(telling.struck)
    pictures = [cards.picture(table, snatch) for snatch in telling.pictures if snatch.id in used_ids]
    typed_questions = telling.questions.items() if table.typed else ()
    story = StoryRecord(
        id=story_id(match, table),
        game="memoria",
        seat=telling.speaker,
        speaker=table.name(telling.speaker),
        text=telling.story or "",
        true=is_true,
        verdict=Fact("was_true" if is_true else "was_bluff", {"count": misled}),
        pictures=[_for_the_album(table, picture) for picture in pictures],
        behind=telling.reasons.get(telling.speaker, ""),
        questions=[
            StoryQuestion(table.name(seat), question, telling.answers.get(seat, ""))
            for seat, question in typed_questions
            if question
        ],
        votes=[
            StoryVote(table.name(seat), telling.votes[seat] == "memory", telling.reasons.get(seat, ""))
            for seat in voters
        ],
    )
    table.note_story(story)


def _for_the_album(table: GameTable, picture: Picture) -> Picture:
    """If a photo's owner has said that it may not be kept, the album gets only its label."""
    room = table.between_games(Room)
    withheld = {*room.withheld, *(photo.asset for photo in room.photos if photo.consent == "no")}
    return Picture(picture.label) if picture.asset in withheld else picture
