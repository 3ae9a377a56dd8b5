"""A speaker commits to true or bluff, picks pictures, and tells. Typed, all do it at once; aloud, only the speaker."""

from msgspec.structs import replace

from games.kit.asks import DONE, Ask, Timer, named, quiet_timer, talk, timer
from games.kit.game_table import GameTable
from games.kit.phase import Phase, Scene
from games.memoria import cards, classroom, guide, listening, scene, scoring
from games.memoria.panels import Writers
from games.memoria.phases.questions import Questions
from games.memoria.phases.voting import Voting
from games.memoria.state import ROUND_1, Memoria, Telling
from games.memoria.timers import thinking_timer
from games.protocol.frames import Option, Panel, Prompt
from games.protocol.requests import LONGEST_STORY, Refusal, Value
from words.message import Message, msg, plural

OVERTIME = 30  # Seconds.
_SKIP = Option("skip", msg("Skip my turn"))
_LATER = Option("later", msg("Decide later"))
_REDRAW = Option("redraw", msg("Another picture"), msg("once a game"))


class Preparing(Phase[Memoria], tag="preparing"):
    def update(self, match: Memoria, table: GameTable) -> None:
        for telling in match.tellings if match.lap != ROUND_1 else ():
            has_begun = telling.committed or telling.story or classroom.is_on(table)
            telling.used = [snatch.id for snatch in telling.pictures] if has_begun else []

    def awaited(self, match: Memoria, table: GameTable) -> list[int]:
        due = match.tellings if table.typed else match.tellings[:1]
        unfinished = [telling for telling in due if _steps_left(match, table, telling) and not telling.skipped]
        return [telling.speaker for telling in unfinished if not table.has_left(telling.speaker)]

    def asks(self, match: Memoria, table: GameTable) -> dict[int, Ask]:
        asks = {}
        for seat in self.awaited(match, table):
            telling = match.own_telling(seat)
            step, *later_steps = _steps_left(match, table, telling)
            prompt = _PROMPTS[step](match, table, telling)
            if table.typed and step != "tell" and not set(later_steps) <= set(telling.put_off):
                prompt = replace(prompt, extras=(*prompt.extras, _LATER))
            if step == "tell" and not table.typed:
                asks = listening.early_votes(match, table)
                asks[seat] = talk(prompt, timer(table, "tell", 240), somebody_follows=bool(asks))
            else:
                asks[seat] = Ask(prompt, _timer(match, table, telling))
        return asks

    def answer(self, match: Memoria, table: GameTable, seat: int, prompt: Prompt, value: Value) -> None:
        if prompt.id == "vote":  # It also says that the speaker has finished.
            match.telling.story = ""
            match.telling.votes[seat] = str(value)
            return
        telling = match.own_telling(seat)
        if isinstance(value, list):
            telling.used = telling.picked = value
        elif _REDRAW in prompt.extras and value == _REDRAW.id:
            _redraw(match, table, telling)
        elif prompt.id == "tell":
            _tell(table, telling, value)
        elif value == _LATER.id:
            telling.put_off.append(prompt.id)
        elif value == _SKIP.id:
            telling.skipped = True
        else:
            telling.committed = value

    def timeout(self, match: Memoria, table: GameTable, seat: int, prompt: Prompt) -> None:
        """The clock never picks true or bluff for anyone."""
        telling = match.own_telling(seat)
        if prompt.id == "tell" and not table.typed and table.is_active(seat):
            telling.story = ""
        elif not telling.overtime:
            telling.overtime = True
        elif prompt.id == "cards" and telling.story:  # It is told for the lowest stake, so that it is not lost.
            telling.used = [telling.pictures[0].id]
        else:
            table.save_checkpoint()
            telling.skipped = True

    def next(self, match: Memoria, table: GameTable) -> Questions | Voting | None:
        if table.typed:
            match.tellings = [telling for telling in match.tellings if telling.is_ready]
        elif match.telling.story is None:
            match.tellings.pop(0)
        else:
            return after_the_story(match, table)
        return None

    def scene(self, match: Memoria, table: GameTable, seat: int) -> Scene:
        panels = [*self._panels(match, table, seat), *scene.own_cards(match, table, seat)]
        return Scene(self._headline(match, table, seat), panels, scene.lap_name(match, table), _tip(match, table))

    def _panels(self, match: Memoria, table: GameTable, seat: int) -> list[Panel]:
        if not table.typed and match.telling.used:
            return scene.story(match, table, askers=[])
        if not table.typed and match.lap != ROUND_1:
            return scene.speakers_pictures(match, table)
        panels = [*scene.own_pictures(match, table, seat), *scene.afterword(match, table)]
        writing = self.awaited(match, table)
        if table.typed and seat not in writing:
            speakers = [telling.speaker for telling in match.tellings if not table.has_left(telling.speaker)]
            finished = [speaker for speaker in speakers if speaker not in writing]
            panels.append(Writers(tuple(map(table.name, speakers)), tuple(map(table.name, finished))))
        return panels

    def _headline(self, match: Memoria, table: GameTable, seat: int) -> Message:
        if not table.typed:
            text = msg("Listen to {name}'s story.") if match.telling.used else msg("{name} is getting a story ready.")
            return text.filled(name=table.name(match.telling.speaker))
        writers = self.awaited(match, table)
        if seat in writers:  # They are not shown how quick the others have been.
            return msg("The stories are shown when everyone has finished writing.")
        return msg("Waiting for {names} to write a story.", names=named(table, writers))


def after_the_story(match: Memoria, table: GameTable) -> Questions | Voting:
    return Questions() if match.lap == ROUND_1 and table.typed else Voting()


def _steps_left(match: Memoria, table: GameTable, telling: Telling) -> list[str]:
    """The ids of their prompts, in order."""
    is_settled = {
        "commit": telling.committed is not None or classroom.is_on(table),
        "cards": bool(telling.used) or match.lap != ROUND_1,
        "tell": telling.story is not None,
    }
    return sorted((step for step in is_settled if not is_settled[step]), key=lambda step: step in telling.put_off)


def _tip(match: Memoria, table: GameTable) -> Message:
    if match.lap != ROUND_1:
        return guide.ROUND_2_TIP
    return guide.YOUR_STORY if table.practice else guide.TELLING


def _timer(match: Memoria, table: GameTable, telling: Telling) -> Timer | None:
    if telling.overtime:
        return quiet_timer(table, "overtime", OVERTIME)
    if not table.typed and match.lap == ROUND_1 and table.settings["timers"] == "thinking":
        return None  # They have had their thinking time.
    if not table.typed:
        return thinking_timer(table, 45, then_overtime=True)
    if match.lap == ROUND_1:
        return thinking_timer(table, 90, typing=150, then_overtime=True)
    return thinking_timer(table, 45, typing=90, then_overtime=True)


def _commit_prompt(match: Memoria, table: GameTable, telling: Telling) -> Prompt:
    if telling.story:
        text = msg("Is your story true, or a bluff?")
    elif len(telling.pictures) == 1:
        text = msg("You will tell a story about this picture. True, or a bluff?")
    else:
        text = msg("You will tell a story about some of these. True, or a bluff?")
    return Prompt("commit", text, options=listening.CARDS, extras=_ways_out(match, telling), secret=True)


def _ways_out(match: Memoria, telling: Telling) -> tuple[Option, ...]:
    may_redraw = match.lap != ROUND_1 and telling.speaker not in match.redrawn and not telling.story
    return (_REDRAW, _SKIP) if may_redraw else (_SKIP,)


def _pictures_prompt(match: Memoria, table: GameTable, telling: Telling) -> Prompt:
    options = tuple(Option(each.id, cards.picture(table, each).shown) for each in telling.pictures)
    text = msg("Which pictures will your story use? With more, each vote is worth more.")
    if classroom.is_on(table):
        text = msg("{name}, put your card face down. Which pictures will you use?", name=table.name(telling.speaker))
    still_here = [option.id for option in options if option.id in telling.picked]
    return Prompt("cards", text, "choices", options, default=",".join(still_here) or None)


def _story_prompt(match: Memoria, table: GameTable, telling: Telling) -> Prompt:
    points = plural("{count} point", "{count} points", max(1, scoring.stake(match, telling)))
    if classroom.is_on(table):
        text = msg("{name}, tell your story. Keep your card face down.", name=table.name(telling.speaker))
        return Prompt("tell", text, options=(DONE,), extras=_ways_out(match, telling))
    if not table.typed:
        text = msg("Tell your story: {points} for each wrong vote. Any false detail makes it a bluff.")
        return Prompt("tell", text.filled(points=points), options=(DONE,), extras=(_SKIP,))
    text = msg("Write your story: {points} for each wrong vote. Any false detail makes it a bluff.")
    return Prompt(
        "tell",
        text.filled(points=points),
        "text",
        limit=LONGEST_STORY,
        blank=msg("skip your turn"),
        long=True,
        draft=telling.draft,
    )


_PROMPTS = {"commit": _commit_prompt, "cards": _pictures_prompt, "tell": _story_prompt}


def _redraw(match: Memoria, table: GameTable, telling: Telling) -> None:
    drawn = cards.draw(match, table, 1)
    if not drawn:
        raise Refusal("no_cards", msg("Every card of this deck is on the table. You can skip your turn instead."))
    telling.pictures = drawn
    match.redrawn.append(telling.speaker)


def _tell(table: GameTable, telling: Telling, value: str) -> None:
    if table.typed:
        telling.story = value or None
        table.forget_checkpoint()  # Going back would now lose a story.
    else:
        telling.story = None if value == _SKIP.id else ""
    telling.skipped = telling.story is None
