"""Memoria Bluff's help: a tip for each moment, and the score card."""

from games.protocol.frames import Chapter
from words.message import msg

TELLING = msg("Tell one event that uses one or more pictures, true or invented. You score for each wrong vote.")
ROUND_2_TIP = msg("One picture, no questions, and 3 points for each vote. A strange true story can fool people too.")
QUESTIONS = msg(
    "One question each. If the story is true, the answers must be true. If it is a bluff, they may be false."
)
VOTING = msg(
    "Vote in secret. One false detail makes it a bluff. A right vote scores for you, a wrong one for the speaker."
)
SCORING = msg("The highest total after round 2 wins.")
BOTS_STORY = msg("A bot tells a real event from history, and may change one detail. Ask it when, where, who or why.")
WHO_SCORES = msg("A right vote scores a point for each picture used. A wrong one gives those points to the speaker.")
YOUR_STORY = msg(
    "Do these pictures remind you of something? Tell it in a line or two, or invent it, and fool the others."
)
BOTS_VOTE = msg("The bots can't understand a story, so they guess. Your friends will be harder to fool.")
A_REAL_GAME = msg(
    "That was round 1. A real game also has round 2: one picture each, no questions, and 3 points for each vote."
)

LESSON = {
    "⛺": msg("Pictures remind you of something."),
    "🎭": msg("Tell a true story, or invent one."),
    "🤔": msg("The others vote. You score for each wrong vote."),
}

RULES = (
    Chapter(
        msg("Score card"),
        (
            (msg("Round 1"), msg("each vote is worth 1 point for each picture used")),
            (msg("Round 2"), msg("two stories each, of one picture; each vote is worth 3")),
            (msg("Speaker"), msg("wins the points of each wrong vote")),
            (msg("Right voter"), msg("wins the points of their own vote")),
            (msg("A tie"), msg("one more story each, then a shared win")),
        ),
    ),
    Chapter(
        msg("Rules for a story"),
        (
            msg("Use each picture for the thing that it shows, and not in a saying."),
            msg("Tell one event, and not a list of events from many years."),
            msg("True means that you remember it. Something you were told, or watched, counts."),
            msg("A single false detail makes it a bluff, even one that has nothing to do with the pictures."),
            msg("If your story is true, so are your answers. If it is a bluff, say what you like."),
            msg("If players disagree about a detail, the speaker's card decides."),
            msg("If a picture upsets you, skip your turn. In round 2 you may draw another picture, once."),
        ),
    ),
)
