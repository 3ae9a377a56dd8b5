"""Memoria Bluff's help: a tip for each moment, and the score card."""

from games.protocol.frames import Chapter
from words.message import msg

TELLING = msg("Tie one or more pictures into a single episode, true or invented. You score for each wrong guess.")
WAY_BACK = msg("One picture, no questions, 3 points a head. An unlikely truth scores as well as a likely lie.")
QUESTIONS = msg("One question each. After a true story the answers are honest; after a bluff, anything goes.")
VOTING = msg(
    "Vote in secret. One false detail makes it a bluff. A right vote scores for you, a wrong one for the speaker."
)
SCORING = msg("The highest total after the way back wins.")
BOTS_STORY = msg(
    "A bot has no past, so it retells a real event: truly, or with one detail changed. Ask it when, where, who or why."
)
WHO_SCORES = msg("A right vote scores a point for each picture used. A wrong one gives those points to the speaker.")
YOUR_STORY = msg(
    "Do these pictures remind you of something? Tell it in a line or two, or invent it, and fool the others."
)
BOTS_VOTE = msg("The bots can't understand a story, so they guess. Your friends will be harder to fool.")
A_REAL_GAME = msg("That is round 1. A real game goes on with one picture each, no questions, and 3 points a head.")

LESSON = {
    "⛺": msg("Pictures remind you of something."),
    "🎭": msg("Tell it truly, or make it up."),
    "🤔": msg("The rest vote. You score for each one that you fool."),
}

RULES = (
    Chapter(
        msg("Score card"),
        (
            (msg("Round 1"), msg("the stake is the number of pictures used")),
            (msg("Round 2"), msg("twice round, one picture; the stake is 3")),
            (msg("Speaker"), msg("the stake for each wrong voter")),
            (msg("Right voter"), msg("the stake")),
            (msg("A tie"), msg("one more story each, then a shared win")),
        ),
    ),
    Chapter(
        msg("What a teller keeps to"),
        (
            msg("Use each picture for the thing it shows, not as a turn of phrase."),
            msg("Tell one episode, not a list that spans years."),
            msg("True means that you remember it. Something you were told, or watched, counts."),
            msg("A single false detail makes it a bluff, even one that has nothing to do with the pictures."),
            msg("If your story is true, so are your answers. If it is a bluff, say what you like."),
            msg("When the table argues over a detail, the card you put down settles it."),
            msg("If a picture hurts, skip your turn. Once in round 2 you may draw another instead."),
        ),
    ),
)
