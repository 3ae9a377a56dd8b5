"""What outlasts a screen of the app: the presenter, the chat, the look, and what is waiting to be sent."""

from collections.abc import Awaitable, Callable
from functools import partial
from math import inf
from typing import NamedTuple

from msgspec.structs import replace
from textual.geometry import Size

from games.presenter.presenter import MOVED_ON, SENT_AS_TYPED, Presenter
from games.protocol.frames import Control, Frame, Prompt
from games.protocol.panels import Chat, ChatLine, NewsLine
from games.protocol.reactions import REACT, SHOWN_FOR, Reaction
from games.protocol.requests import Command, Refusal, Request
from games.protocol.session import Session
from games.protocol.stage import Stage
from tui import motion
from tui.adapter.abilities import Abilities, guessed
from tui.terminal import Terminal
from tui.view import View, window_of
from words.message import NOTHING, Message, Value

# In seconds.
GUARD = 0.4  # A key that comes this soon after the question changed was meant for the last one.
GUARD_WHILE_TYPING = 2.0  # Their eyes are on the keyboard.
NEWS_LASTS = 12.0

MOST_CHAT_LINES = 200
SMALLEST = Size(40, 16)


class _Job(NamedTuple):
    run: Callable[[], Awaitable[object]]
    then: Callable[[], object] | None


class PlayerState:
    def __init__(self, session: Session, terminal: Terminal, tv: bool, wake: Callable[[], None]) -> None:
        self.session = session
        self._terminal = terminal
        self.abilities = guessed(terminal.environment)
        self.tv = tv
        self.presenter = Presenter(session, wake)
        self.preferences = session.profile.display()
        # What the screen shows. These change only in `follow`, so never half-way through drawing or handling a key.
        self.frame = Frame(None, None, "home")
        self.stage = Stage()
        self.time = 0.0
        self.changed = True  # Since the screen last showed it.
        self.chat_changed = False
        self.peeking = False
        self._rolls = motion.Rolls()
        self._tumbling: dict[str, int] = {}
        self.complaint = NOTHING
        self.chat: dict[int, tuple[ChatLine | NewsLine, float]] = {}  # More than a frame has, with when each came.
        self.news: list[ChatLine | NewsLine] = []  # The recent ones.
        self.reactions: tuple[Reaction, ...] = ()  # The newest first, and one of each kind.
        self._reactions_end = 0.0
        self.guarded_until = 0.0
        self.withdrawn: Prompt | None = None  # The last prompt, if it went before it was answered.
        # If what they were typing into has gone, this says so. Their next letters are not taken for shortcuts.
        self.interruption: Message | None = None
        self._wake = wake
        self._jobs: list[_Job] = []

    def say(self, words: Value) -> str:
        return self.session.languages.current.say(words)

    def view(self) -> View:
        return View(
            frame=self.frame,
            stage=self.stage,
            time=self.time,
            language=self.session.languages.current,
            picture_file=self.session.pictures.file,
            window=window_of(Size(*self._terminal.size)),
            look=self.look,
            tv=self.tv,
            motion=self.preferences.motion,
            hidden=self.hidden,
            peeking=self.peeking,
            tumbling=self._tumbling,
        )

    @property
    def look(self) -> Abilities:
        """What their terminal can do, overruled by what they have chosen."""
        chosen = {name: getattr(self.preferences, name) for name in ("colours", "ascii", "dark")}
        chosen["cell"] = self._terminal.cell
        return self.abilities._replace(**{name: value for name, value in chosen.items() if value is not None})

    @property
    def hidden(self) -> bool:
        return self.preferences.hidden

    @property
    def window_is_too_small(self) -> bool:
        width, height = self._terminal.size
        return width < SMALLEST.width or height < SMALLEST.height

    @property
    def now(self) -> float:
        return self.session.clock.now()

    @property
    def prompt(self) -> Prompt | None:
        return None if self.stage.reading else self.frame.prompt or self.frame.guess

    @property
    def in_a_reveal(self) -> bool:
        return self.time < self.stage.length and not self.stage.reading

    @property
    def types_after_the_reveal(self) -> bool:
        return self.in_a_reveal and self.prompt is not None and self.prompt.kind == "text"

    def shortcut(self, key: str | None) -> Control | None:
        """The command that this key stands for now."""
        return next((control for control in self.presenter.controls if key and control.shortcut == key), None)

    def prefer(self, **changes: object) -> None:
        self.preferences = replace(self.preferences, **changes)
        self.session.profile.remember(self.preferences)
        self.changed = True

    def complain(self, message: Message) -> None:
        self.changed |= message != self.complaint
        self.complaint = message

    def guard(self, seconds: float = GUARD) -> None:
        self.guarded_until = self.now + seconds

    def interrupt_typing(self, why: Message) -> None:
        self.interruption = why
        self.complain(why)
        self.guard(GUARD_WHILE_TYPING)

    def send(self, request: Request, then: Callable[[], object] | None = None) -> None:
        self.do(partial(self.presenter.send, request), then)

    def react(self, value: str) -> None:
        self.send(Command(REACT, value=value))

    def use(self, control: Control, argument: str | None = None) -> None:
        self.do(partial(self.presenter.dialog.use, control, argument))

    def do(self, job: Callable[[], Awaitable[object]], then: Callable[[], object] | None = None) -> None:
        """It is run once the key has been handled. `then` is called unless it is refused."""
        self._jobs.append(_Job(job, then))
        self._wake()

    async def run_jobs(self) -> None:
        while self._jobs:
            job = self._jobs.pop(0)
            try:
                await job.run()
            except Refusal as refusal:
                self.complain(refusal.message)
            else:
                self.changed = True
                if job.then:
                    job.then()

    def follow(self) -> None:
        """Take up the presenter's frame, and its place on the timeline."""
        if self.frame is not self.presenter.frame:
            self._follow_frame()
        now = self.presenter.playback.time
        time = max(moment for moment in self._moments() if moment <= max(0, now))
        news = [line for line, came in self.chat.values() if came + NEWS_LASTS > self.now + 0.01]
        tumbling = self._rolls.faces(self.now) if self.preferences.motion else {}
        self.changed |= (time, tumbling) != (self.time, self._tumbling)
        self.chat_changed |= news != self.news
        self._tumbling = tumbling
        self.time = time
        self.news = news
        if self.now >= self._reactions_end - 0.01:
            self.reactions = ()

    def next_change(self) -> float | None:
        """When the screen will next change by itself."""
        now, seconds_left = self.now, self.presenter.seconds_left
        moment = min((moment for moment in self._moments() if moment > self.time), default=None)
        times = [None if moment is None else self.presenter.playback.clock_time(moment)]
        times += [self.chat[line.id][1] + NEWS_LASTS for line in self.news[:1]]
        if self.reactions:
            times.append(self._reactions_end)
        if self.tv and self.frame.status != "lobby":  # Its stage may have a page to turn.
            times.append(now + 1)
        if self._tumbling:
            times.append(now + motion.FRAME)
        if seconds_left and self.frame.ticking and not self.stage.reading:
            times.append(now + seconds_left % 1 + 0.01)
        return min((time for time in times if time is not None), default=None)

    def _moments(self) -> list[float]:
        return [*self.stage.times, *(motion.in_between(self.stage) if self.preferences.motion else ())]

    def _follow_frame(self) -> None:
        before = self.frame
        self.frame = self.presenter.frame
        self._rolls.follow(self.stage, self.presenter.stage, self.now)
        self.stage = self.presenter.stage
        self.changed |= _without_chat_or_clock(self.frame) != _without_chat_or_clock(before)
        self.chat_changed = True
        self.peeking &= self.frame.step == before.step
        self._note_chat(before)
        if self.frame.reactions and self.frame.reactions[-1:] != before.reactions[-1:]:
            newest_of_each = {reaction.value: reaction for reaction in self.frame.reactions}
            self.reactions = tuple(sorted(newest_of_each.values(), key=lambda reaction: -reaction.id))
            self._reactions_end = self.now + SHOWN_FOR
        if self.frame.table != before.table:
            self.preferences = self.session.profile.display()  # They may be known by their name now.
        if self.frame.token == before.token:
            return
        self.withdrawn = self.presenter.withdrawn
        self.complaint = self.presenter.cut_off
        self.interruption = self.presenter.cut_off if self.withdrawn and self.withdrawn.kind == "text" else None
        if before.token or (before.table and self.frame.table):
            was_typing = self.presenter.cut_off in (SENT_AS_TYPED, MOVED_ON)
            self.guard(GUARD_WHILE_TYPING if was_typing else GUARD)

    def _note_chat(self, before: Frame) -> None:
        chat, arriving = self.frame.panel(Chat), before.table != self.frame.table
        if arriving:
            self.chat = {}
        if chat and (arriving or chat != before.panel(Chat)):
            came = -inf if arriving and self.tv else self.now
            lines = {line.id: self.chat.get(line.id, (line, came)) for line in chat.in_order()}
            if not self.tv:  # A TV keeps no others, because the host can hide a line from it.
                lines |= self.chat
            self.chat = dict(sorted(lines.items())[-MOST_CHAT_LINES:])


def _without_chat_or_clock(frame: Frame) -> Frame:
    panels = tuple(panel for panel in frame.panels if not isinstance(panel, Chat))
    prompt = frame.prompt and replace(frame.prompt, seconds=None)
    return replace(frame, panels=panels, prompt=prompt, seconds=None, elapsed=0, reactions=())
