"""A teller commits to true or bluff, picks pictures, and tells. Typed, all do it at once; aloud, only the speaker."""

from games.kit.asks import DONE, Ask, Timer, named, talk, timer
from games.kit.game_table import GameTable
from games.kit.phase import Phase, Scene
from games.memoria import cards, guide, listening, scene, scoring
from games.memoria.panels import Writers
from games.memoria.phases.questions import Questions
from games.memoria.phases.thinking import thinking_timer
from games.memoria.phases.voting import Voting
from games.memoria.state import CITY, Memoria, Telling
from games.protocol.frames import Option, Panel, Prompt
from games.protocol.requests import LONGEST_STORY, Refusal, Value
from words.message import Message, msg, plural

OVERTIME = 30  # Seconds.
_SKIP = Option("skip", msg("Skip my turn"))
_REDRAW = Option("redraw", msg("Another picture"), msg("once a game"))


class Preparing(Phase[Memoria], tag="preparing"):
    def awaited(self, match: Memoria, table: GameTable) -> list[int]:
        due = match.tellings if table.typed else match.tellings[:1]
        unfinished = [telling for telling in due if telling.story is None and not telling.skipped]
        return [telling.speaker for telling in unfinished if not table.has_left(telling.speaker)]

    def asks(self, match: Memoria, table: GameTable) -> dict[int, Ask]:
        asks = {}
        for seat in self.awaited(match, table):
            telling = match.own_telling(seat)
            if telling.committed is None:
                asks[seat] = Ask(_commit_prompt(match, telling), _timer(match, table, telling))
            elif not telling.used:
                asks[seat] = Ask(_pictures_prompt(table, telling), _timer(match, table, telling))
            elif table.typed:
                asks[seat] = Ask(_story_prompt(match, table, telling), _timer(match, table, telling))
            else:
                asks = listening.early_asks(match, table)
                asks[seat] = talk(_story_prompt(match, table, telling), timer(table, "tell", 240), bool(asks))
        return asks

    def answer(self, match: Memoria, table: GameTable, seat: int, prompt: Prompt, value: Value) -> None:
        if isinstance(value, list):
            telling = match.own_telling(seat)
            telling.used = telling.picked = value
        elif prompt.id == "commit":
            _commit(match, table, match.own_telling(seat), value)
        elif prompt.id == "tell":
            _tell(table, match.own_telling(seat), value)
        else:
            listening.take_question_or_vote(match, table, seat, prompt, value)

    def timeout(self, match: Memoria, table: GameTable, seat: int, prompt: Prompt) -> None:
        """The clock never picks true or bluff for anyone."""
        telling = match.own_telling(seat)
        if prompt.id == "tell" and not table.typed and table.is_active(seat):
            telling.story = ""
        elif telling.overtime:
            table.save_checkpoint()
            telling.skipped = True
        else:
            telling.overtime = True

    def next(self, match: Memoria, table: GameTable) -> Questions | Voting | None:
        if table.typed:
            match.tellings = [telling for telling in match.tellings if telling.story]
        elif match.telling.story is None:
            match.tellings.pop(0)
        else:
            return after_the_story(match)
        return None

    def scene(self, match: Memoria, table: GameTable, seat: int) -> Scene:
        panels = [*self._panels(match, table, seat), *scene.own_cards(match, table, seat)]
        return Scene(self._headline(match, table, seat), panels, scene.lap_name(match, table), _tip(match, table))

    def _panels(self, match: Memoria, table: GameTable, seat: int) -> list[Panel]:
        if not table.typed and match.telling.used:
            return scene.story(match, table, askers=[])
        if not table.typed and match.lap != CITY:
            return scene.speakers_pictures(match, table)
        panels = scene.own_pictures(match, table, seat)
        writing = self.awaited(match, table)
        if table.typed and seat not in writing:
            tellers = [telling.speaker for telling in match.tellings if not table.has_left(telling.speaker)]
            finished = [teller for teller in tellers if teller not in writing]
            panels.append(Writers(tuple(map(table.name, tellers)), tuple(map(table.name, finished))))
        return panels

    def _headline(self, match: Memoria, table: GameTable, seat: int) -> Message:
        if not table.typed:
            text = msg("Listen to {name}'s story.") if match.telling.used else msg("{name} is getting a story ready.")
            return text.filled(name=table.name(match.telling.speaker))
        writers = self.awaited(match, table)
        if seat in writers:  # They are not shown how quick the others have been.
            return msg("Stories are being written. They are told when the last is in.")
        return msg("Waiting for {names} to write a story.", names=named(table, writers))


def after_the_story(match: Memoria) -> Questions | Voting:
    return Questions() if match.lap == CITY else Voting()


def _tip(match: Memoria, table: GameTable) -> Message:
    if match.lap != CITY:
        return guide.WAY_BACK
    return guide.YOUR_STORY if table.practice else guide.TELLING


def _timer(match: Memoria, table: GameTable, telling: Telling) -> Timer | None:
    if telling.overtime:
        return timer(table, "overtime", OVERTIME)
    if not table.typed:
        return thinking_timer(table, 45, then_overtime=True)
    if match.lap == CITY:
        return thinking_timer(table, 90, typing=150, then_overtime=True)
    return thinking_timer(table, 45, typing=90, then_overtime=True)


def _commit_prompt(match: Memoria, telling: Telling) -> Prompt:
    if len(telling.pictures) == 1:
        text = msg("You will tell a story about this picture. True, or a bluff?")
    else:
        text = msg("You will tell a story about some of these. True, or a bluff?")
    may_redraw = match.lap != CITY and telling.speaker not in match.redrawn
    extras = (_REDRAW, _SKIP) if may_redraw else (_SKIP,)
    return Prompt("commit", text, options=listening.CARDS, extras=extras, secret=True)


def _pictures_prompt(table: GameTable, telling: Telling) -> Prompt:
    options = tuple(Option(each.id, cards.picture(table, each).shown) for each in telling.pictures)
    text = msg("Which pictures will it use? The more you pick, the more each vote is worth.")
    still_here = [option.id for option in options if option.id in telling.picked]
    return Prompt("cards", text, "choices", options, default=",".join(still_here) or None)


def _story_prompt(match: Memoria, table: GameTable, telling: Telling) -> Prompt:
    points = plural("{count} point", "{count} points", scoring.stake(match, telling))
    if not table.typed:
        text = msg("Tell your story: {points} for each wrong guess. One episode; any false detail is a bluff.")
        return Prompt("tell", text.filled(points=points), options=(DONE,), extras=(_SKIP,))
    text = msg("Write your story: {points} for each wrong guess. One episode; any false detail is a bluff.")
    return Prompt(
        "tell",
        text.filled(points=points),
        "text",
        limit=LONGEST_STORY,
        blank=msg("skip your turn"),
        long=True,
        draft=telling.draft,
    )


def _commit(match: Memoria, table: GameTable, telling: Telling, value: str) -> None:
    if value == _SKIP.id:
        telling.skipped = True
    elif value == _REDRAW.id:
        drawn = cards.draw(match, table, 1)
        if not drawn:
            raise Refusal("no_cards", msg("Every card of this deck is on the table. You can skip your turn instead."))
        telling.pictures = drawn
        match.redrawn.append(telling.speaker)
    else:
        telling.committed = value
        telling.used = [] if match.lap == CITY else [telling.pictures[0].id]


def _tell(table: GameTable, telling: Telling, value: str) -> None:
    if table.typed:
        telling.story = value or None
        table.forget_checkpoint()  # Going back would now lose a story.
    else:
        telling.story = None if value == _SKIP.id else ""
    telling.skipped = telling.story is None
