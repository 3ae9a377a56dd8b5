"""A revealed story, as the album would show it."""

from decks.model import Picture
from games.kit.game_table import GameTable
from games.kit.records import Fact, StoryRecord
from games.memoria import cards
from games.memoria.state import Memoria, Room
from games.protocol.album import StoryQuestion, StoryVote
from words.message import plural

WORDS = {
    "was_true": plural("{count} voter doubted it.", "{count} voters doubted it.", 0),
    "was_bluff": plural("{count} voter fell for it.", "{count} voters fell for it.", 0),
}


def note_story(match: Memoria, table: GameTable, voters: list[int]) -> None:
    """Have the story just revealed ready for its teller to keep."""
    telling = match.telling
    if table.is_bot(telling.speaker) or table.has_left(telling.speaker):
        return
    true = telling.committed == "memory"
    misled = sum(telling.votes[seat] != telling.committed for seat in voters)
    used = set(telling.used) - set(telling.struck)
    typed_questions = telling.questions.items() if table.typed else ()
    story = StoryRecord(
        id=f"{table.games_started}.{match.lap}.{telling.speaker}",
        game="memoria",
        seat=telling.speaker,
        teller=table.name(telling.speaker),
        text=telling.story or "",
        true=true,
        verdict=Fact("was_true" if true else "was_bluff", {"count": misled}),
        pictures=[_for_the_album(table, cards.picture(table, each)) for each in telling.pictures if each.id in used],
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
    """A photo whose owner has said that it may not be kept is only named."""
    room = table.between_games(Room)
    withheld = {*room.withheld, *(photo.asset for photo in room.photos if photo.consent == "no")}
    return Picture(picture.label) if picture.asset in withheld else picture
