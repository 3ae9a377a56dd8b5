"""What outlasts a screen of the app: the presenter, the chat, the look, and what is waiting to be sent."""

from collections.abc import Awaitable, Callable
from functools import partial
from math import inf
from typing import NamedTuple

from msgspec.structs import replace

from games.presenter.presenter import Presenter
from games.protocol.frames import Control, Frame, Prompt
from games.protocol.panels import Chat, ChatLine, NewsLine
from games.protocol.requests import Refusal, Request
from games.protocol.session import Session
from games.protocol.stage import Stage
from tui.painters.card_shapes import ON_ITS_EDGE
from words.message import NOTHING, Message, Value

# In seconds.
GUARD = 0.4  # A key that comes this soon after the question changed was meant for the last one.
GUARD_WHILE_TYPING = 2.0  # Their eyes are on the keyboard.
NEWS_LASTS = 25.0

MOST_CHAT_LINES = 200


class _Job(NamedTuple):
    run: Callable[[], Awaitable[object]]
    then: Callable[[], object] | None


class PlayerState:
    def __init__(self, session: Session, tv: bool, wake: Callable[[], None]) -> None:
        self.session = session
        self.tv = tv
        self.presenter = Presenter(session, wake)
        self.preferences = session.profile.display()
        # What the screen shows. These change only in `follow`, so never half-way through drawing or handling a key.
        self.frame = Frame(None, None, "home")
        self.stage = Stage()
        self.time = 0.0
        self.changed = True  # Since the screen last showed it.
        self.hidden = False
        self.complaint = NOTHING
        self.chat: dict[int, tuple[ChatLine | NewsLine, float]] = {}  # More than a frame has, with when each came.
        self.news: list[ChatLine | NewsLine] = []  # The recent ones.
        self.guarded_until = 0.0
        self.withdrawn: Prompt | None = None  # The last prompt, if it went before it was answered.
        self._wake = wake
        self._jobs: list[_Job] = []

    def say(self, words: Value) -> str:
        return self.session.languages.current.say(words)

    @property
    def now(self) -> float:
        return self.session.clock.now()

    @property
    def prompt(self) -> Prompt | None:
        return None if self.stage.reading else self.frame.prompt or self.frame.guess

    @property
    def in_a_reveal(self) -> bool:
        return self.time < self.stage.length and not self.stage.reading

    def shortcut(self, key: str | None) -> Control | None:
        """The command that this key stands for now."""
        return next((control for control in self.presenter.controls if key and control.shortcut == key), None)

    def prefer(self, **changes: object) -> None:
        self.preferences = replace(self.preferences, **changes)
        self.session.profile.remember(self.preferences)

    def complain(self, message: Message) -> None:
        self.changed |= message != self.complaint
        self.complaint = message

    def guard(self, seconds: float = GUARD) -> None:
        self.guarded_until = self.now + seconds

    def send(self, request: Request, then: Callable[[], object] | None = None) -> None:
        self.do(partial(self.presenter.send, request), then)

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
        self.changed |= time != self.time or news != self.news
        self.time = time
        self.news = news

    def next_change(self) -> float | None:
        """When the screen will next change by itself."""
        now, seconds_left = self.now, self.presenter.seconds_left
        moment = min((moment for moment in self._moments() if moment > self.time), default=None)
        times = [None if moment is None else self.presenter.playback.clock_time(moment)]
        times += [self.chat[line.id][1] + NEWS_LASTS for line in self.news[:1]]
        if seconds_left and self.frame.ticking and not self.stage.reading:
            times.append(now + seconds_left % 1 + 0.01)
        return min((time for time in times if time is not None), default=None)

    def _moments(self) -> list[float]:
        """The timeline's, and those at which a card that is turning is on its edge."""
        on_edge = (time - before for time in self.stage.turning_times for before in ON_ITS_EDGE)
        return [*self.stage.times, *on_edge]

    def _follow_frame(self) -> None:
        before = self.frame
        self.frame = self.presenter.frame
        self.stage = self.presenter.stage
        self.changed = True
        self._note_chat(before)
        if self.frame.table != before.table:
            self.preferences = self.session.profile.display()  # They may be known by their name now.
        if self.frame.token == before.token:
            return
        self.withdrawn = self.presenter.withdrawn
        self.complaint = self.presenter.cut_off
        if before.token or (before.table and self.frame.table):
            self.guard(GUARD_WHILE_TYPING if self.presenter.cut_off else GUARD)

    def _note_chat(self, before: Frame) -> None:
        chat, arriving = self.frame.panel(Chat), before.table != self.frame.table
        if arriving:
            self.chat = {}
        if chat and (arriving or chat != before.panel(Chat)):
            came = -inf if arriving and self.tv else self.now
            lines = {line.id: (line, came) for line in chat.in_order()} | self.chat
            self.chat = dict(sorted(lines.items())[-MOST_CHAT_LINES:])
