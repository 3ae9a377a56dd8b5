"""Memoria Bluff's help: a tip for each moment, and the score card."""

from games.protocol.frames import Chapter

TELLING = "Tie one or more pictures into a single episode, true or invented. You score for each wrong guess."
WAY_BACK = "One picture, no questions, 3 points a head. An unlikely truth scores as well as a likely lie."
QUESTIONS = "One question each. After a true story the answers are honest; after a bluff, anything goes."
VOTING = "Vote in secret. One false detail makes it a bluff. A right vote scores for you, a wrong one for the speaker."
SCORING = "The highest total after the way back wins."

RULES = (
    Chapter(
        "Score card",
        (
            ("Round 1", "the stake is the number of pictures used"),
            ("Round 2", "twice round, one picture; the stake is 3"),
            ("Speaker", "the stake for each wrong voter"),
            ("Right voter", "the stake"),
            ("A tie", "one more story each, then a shared win"),
        ),
    ),
    Chapter(
        "What a teller keeps to",
        (
            "Use each picture for the thing it shows, not as a turn of phrase.",
            "Tell one episode, not a list that spans years.",
            "True means that you remember it. Something you were told, or watched, counts.",
            "A single false detail makes it a bluff, even one that has nothing to do with the pictures.",
            "If your story is true, so are your answers. If it is a bluff, say what you like.",
            "When the table argues over a detail, the card you put down settles it.",
            "If a picture hurts, skip your turn. Once in round 2 you may draw another instead.",
        ),
    ),
)
