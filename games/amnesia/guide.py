"""Amnesia's help: a tip for each moment, and the score card."""

from games.protocol.frames import Chapter

DEAL = "The die picks the kind of phrase that you will have to remember."
LONG_SHOT_DEAL = "The next round is dealt before the Long Shot is repeated. Keep hold of it."
LEVEL = "A hard phrase is longer and is read twice. Every gain on it, anybody's, is one more."
READING = "Remember your own phrase, every little word. Remember the others' too, and you can catch them out."
RECALL = "Give your phrase back. Exact is +1. Change a word and get away with it: +2. Get caught: -1."
SPOKEN_FOR = "Now the others decide whether to believe you. Look innocent."
DECLARE = "Think a word was changed? Challenge. Sure of the real words? Steal. In doubt, pass: a wrong call costs 2."
STEAL = "Give the card's real words. Right is +2, wrong is -2."
VERIFY_TYPED = "You hold the card, so you only judge. The server compares the words: overrule it to forgive a typo."
VERIFY_SPOKEN = "You hold the card, so you only judge. Any change, even a for the, is a bluff. Give nothing away."
LONG_SHOT = "A Long Shot is read twice and repeated after the next deal. Exact is +4, if not -1. A steal is +5."
VERDICT = "The first pawn to the last space, the centre, wins. The named spaces on the way give bonuses."
STANDING_ON = {
    "memory": "You are on MEMORY: while you stand here, an exact repeat is worth 2 more.",
    "long_shot": "You are on LONG SHOT. Landing here gets you the offer of a long phrase, for +4 or -1.",
    "choice": "You are on YOUR CHOICE: while you stand here, you pick your category instead of rolling.",
    "bluff": "You are on BLUFF: while you stand here, a bluff that scores is worth 2 more.",
    "steal": "You are on STEAL: while you stand here, a steal that scores is worth 2 more.",
}

RULES = (
    Chapter(
        "Score card",
        (
            ("Exact", "speaker +1; a challenger or thief -2"),
            ("Bluff, all pass", "speaker +2"),
            ("Bluff, challenged", "speaker -1, challenger +1"),
            ("Bluff, stolen", "speaker -1, thief +2"),
            ("Bluff, steal fails", "speaker +2, thief -2"),
            ("Nothing said", "speaker -1"),
            ("Long Shot", "+4 or -1; a thief +5 or -2"),
        ),
    ),
    Chapter(
        "Spaces",
        (
            ("MEMORY", "+2 more for an exact repeat"),
            ("BLUFF", "+2 more for a bluff that scores"),
            ("STEAL", "+2 more for a steal that scores"),
            ("YOUR CHOICE (PICK)", "pick your category instead of rolling"),
            ("LONG SHOT", "land here and you are offered one"),
        ),
    ),
    Chapter(
        "A round",
        (
            "Everyone is read a phrase. Then each in turn gives theirs back. Any change is a bluff, meant or not.",
            "The player on the speaker's left holds the card and judges. The others pass, challenge or steal.",
            "A steal cancels a challenge. In mixed play every gain on a hard phrase is one more.",
            "When typing, case, punctuation and accents don't count. Every word does, even a and the.",
            "A seat marked txt plays in plain text, where a reading stays on screen. They are on their honour.",
        ),
    ),
)
