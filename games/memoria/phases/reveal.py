"""The speaker's card is face up and scored. They may tell the story behind it, and then the table goes on."""

from msgspec.structs import replace

from games.kit.asks import READY, Ask, show, timer, waiting_for
from games.kit.game_table import GameTable
from games.kit.phase import Phase, Scene
from games.memoria import guide, keeping, listening, scene, scoring
from games.memoria.phases.story_phase import StoryPhase
from games.memoria.state import ROUND_2_LAPS, Gain, Memoria, OwedStory
from games.protocol.frames import Prompt
from games.protocol.requests import Value
from words.message import NOTHING, Message, msg

_CHARACTERS_A_SECOND = 15


class Reveal(StoryPhase, tag="reveal"):
    voters: list[int]  # Those whose votes counted, from the speaker's left.
    gains: list[Gain]
    ready: list[int] = []

    def begin(self, match: Memoria, table: GameTable) -> None:
        self.score(match, table)
        scoring.record_for_the_awards(match, table, self.voters)
        match.afterword = None
        if table.typed and _story_behind_is_due(match, table):
            bluff = match.telling.committed == "bluff"
            match.owed[match.telling.speaker] = OwedStory(keeping.story_id(match, table), bluff)
        if match.telling.objection:
            objector, _ = match.telling.objection
            table.hold(objector)

    def score(self, match: Memoria, table: GameTable) -> None:
        """Any earlier points for this story are taken back first, since an objection can lower the stake."""
        match.scores |= {gain.seat: gain.before for gain in self.gains}
        self.gains = scoring.gains(match, self.voters)
        match.scores |= {gain.seat: gain.after for gain in self.gains}
        keeping.note_story(match, table, self.voters)

    def awaited(self, match: Memoria, table: GameTable) -> list[int]:
        """The table goes on while the story behind it is typed, unless the game would end, or only bots would go on."""
        seats = [seat for seat in table.players if seat not in self.ready and table.is_active(seat)]
        speaker = match.telling.speaker
        may_be_the_last = len(match.tellings) == 1 and match.lap >= ROUND_2_LAPS[table.settings["length"]]
        has_company = listening.talkers(table, [seat for seat in table.players if seat != speaker])
        if speaker in match.owed and has_company and not may_be_the_last:
            return [seat for seat in seats if seat != speaker]
        return seats

    def ask(self, match: Memoria, table: GameTable, seat: int) -> Ask:
        telling = match.telling
        if seat == telling.speaker and _story_behind_is_due(match, table):
            return Ask(_story_behind_prompt(match), timer(table, "behind", 90), "show", for_all=True)
        if story_behind := telling.reasons.get(telling.speaker):
            # A different `about` makes it a new prompt, so that screens start to count again.
            return replace(show(table, seat, 4 + len(story_behind) // _CHARACTERS_A_SECOND), about=1)
        characters = 0
        if table.typed:  # There are votes and reasons to read.
            characters = sum(map(len, telling.reasons.values())) + 15 * len(telling.votes)
        return show(table, seat, 7 + min(30, characters // 20))

    def answer(self, match: Memoria, table: GameTable, seat: int, prompt: Prompt, value: Value) -> None:
        self.ready.append(seat)

    def is_dropped(self, match: Memoria, table: GameTable) -> bool:
        return False

    def solution(self, match: Memoria) -> str | None:
        return match.telling.committed

    def scene(self, match: Memoria, table: GameTable, seat: int) -> Scene:
        verdict = scoring.panel(match, table, self.voters, self.gains)
        panels = [*scene.story(match, table), verdict, *scene.own_cards(match, table, seat)]
        return Scene(self._headline(match, table, seat), panels, scene.lap_name(match, table), _tip(match, table))

    def _headline(self, match: Memoria, table: GameTable, seat: int) -> Message:
        awaited = self.awaited(match, table)
        speaker = match.telling.speaker
        if speaker not in (*awaited, *match.owed) or not _story_behind_is_due(match, table):
            return waiting_for(table, awaited, seat)
        if seat == speaker:
            return msg("It is your move.")
        return msg("{name} may tell the story behind it.", name=table.name(speaker))


class Over(Phase[Memoria], tag="over"):
    def scene(self, match: Memoria, table: GameTable, seat: int) -> Scene:
        return Scene(NOTHING, [], msg("the end"), guide.SCORING)


def turn_the_card(match: Memoria, table: GameTable) -> Reveal:
    table.save_checkpoint()
    voters = [seat for seat in listening.listeners(match, table) if match.telling.votes.get(seat)]
    return Reveal(voters, gains=[])


def _story_behind_is_due(match: Memoria, table: GameTable) -> bool:
    speaker = match.telling.speaker
    return speaker not in match.telling.reasons and bool(listening.talkers(table, [speaker]))


def _story_behind_prompt(match: Memoria) -> Prompt:
    """For spoken play. In typed play, `afterwards.py` asks instead."""
    bluff = match.telling.committed == "bluff"
    text = msg("Tell them which detail was false.") if bluff else msg("Tell them the story behind it, if you like.")
    return replace(READY, text=text)


def _tip(match: Memoria, table: GameTable) -> Message:
    if not table.practice:
        return guide.SCORING
    return guide.WHO_SCORES if len(match.tellings) > 1 else guide.A_REAL_GAME
