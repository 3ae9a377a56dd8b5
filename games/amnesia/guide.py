"""Amnesia's help: a tip for each moment, and the score card."""

from games.protocol.frames import Chapter
from words.message import msg

HOOK = msg("You get a phrase once, and must repeat it later. If nobody notices a mistake, you win even more.")
DEAL = msg("The die picks the kind of phrase that you will have to remember.")
LONG_SHOT_DEAL = msg("The next round starts before the Long Shot is repeated. Do not forget it.")
LEVEL = msg("A hard phrase is longer and is read twice. Whoever scores on it moves 1 more space.")
READING = msg("Remember every word of your phrase. Remember the other phrases too, so that you can catch a bluff.")
RECALL = msg("Repeat your phrase. Exact: +1. A change that nobody catches: +2. A change that is caught: -1.")
SPOKEN_FOR = msg("Now the others decide whether to believe you. Look innocent.")
DECLARE = msg(
    "Challenge if a word was changed. Steal if you know the real words. Pass if unsure: a wrong call costs 2."
)
STEAL = msg("Give the card's real words. Right is +2, wrong is -2.")
VERIFY_TYPED = msg(
    "You have the card, so you only judge. The server compares the words. You may forgive a typing mistake."
)
VERIFY_SPOKEN = msg("You have the card. Enter what the others call, and judge in secret. Any change is a bluff.")
LONG_SHOT = msg("A Long Shot is read twice, and repeated in the next round. Exact is +4, if not -1. A steal is +5.")
VERDICT = msg("The first pawn to the last space, the centre, wins. The named spaces on the way give bonuses.")
STANDING_ON = {
    "memory": msg("You are on MEMORY: while you stand here, an exact repeat is worth 2 more."),
    "long_shot": msg("You are on LONG SHOT. A pawn that lands here may try a long phrase, for +4 or -1."),
    "choice": msg("You are on YOUR CHOICE: while you stand here, you pick your category instead of rolling."),
    "bluff": msg("You are on BLUFF: while you stand here, a bluff that scores is worth 2 more."),
    "steal": msg("You are on STEAL: while you stand here, a steal that scores is worth 2 more."),
}

LESSON = {
    "👂": msg("Hear your phrase once, and then everyone else's."),
    "🤥": msg("Repeat yours exactly, or change a word and bluff."),
    "🔍": msg("Catch the others' bluffs, and race to the centre."),
}

RULES = (
    Chapter(
        msg("Score card"),
        (
            (msg("Exact"), msg("speaker +1; a challenger or thief -2")),
            (msg("Bluff, all pass"), msg("speaker +2")),
            (msg("Bluff, challenged"), msg("speaker -1, challenger +1")),
            (msg("Bluff, stolen"), msg("speaker -1, thief +2")),
            (msg("Bluff, steal fails"), msg("speaker +2, thief -2")),
            (msg("Nothing said"), msg("speaker -1")),
            (msg("Long Shot"), msg("+4 or -1; a thief +5 or -2")),
        ),
    ),
    Chapter(
        msg("Spaces"),
        (
            (msg("MEMORY"), msg("+2 more for an exact repeat")),
            (msg("BLUFF"), msg("+2 more for a bluff that scores")),
            (msg("STEAL"), msg("+2 more for a steal that scores")),
            (msg("YOUR CHOICE (PICK)"), msg("pick your category instead of rolling")),
            (msg("LONG SHOT"), msg("land here, and you may try a long phrase")),
        ),
    ),
    Chapter(
        msg("A round"),
        (
            msg("Everyone gets a phrase. Then each player repeats theirs. Any change is a bluff, even a mistake."),
            msg("The player on the speaker's left has the card and judges. The others pass, challenge or steal."),
            msg("A steal cancels a challenge. If each chooses a level, a hard phrase wins 1 more space."),
            msg("When you type, capitals, punctuation and accents don't count. Every word does, even a small one."),
            msg('At a "text only" seat a phrase stays on the screen. That player is trusted not to look back.'),
        ),
    ),
)
