"""One person's session, ready to be drawn. A front end draws what is here, and passes on what they do."""

from collections.abc import Callable
from math import ceil
from typing import Literal

from msgspec.structs import replace

from games.presenter.dialog import Dialog
from games.presenter.draft import DraftAnswer
from games.presenter.playback import Playback
from games.protocol.clock import MovableAlarm
from games.protocol.frames import Control, Frame, Prompt
from games.protocol.reactions import is_reaction
from games.protocol.requests import Answer, Command, Request, Value
from games.protocol.session import Session
from games.protocol.stage import Stage
from words.message import NOTHING, Message, msg

SENT_AS_TYPED = msg("Time ran out, so what you had typed was sent.")
MOVED_ON = msg("The game has moved on without your answer.")
TOO_LATE = msg("Your time ran out.")
AFTER_A_REVEAL = 2.0  # The end of a reveal stays on the screen for at least this many seconds.

# A reveal is not answered automatically for somebody who is in a menu, since they may be about to undo it.
# A reading is not answered automatically for a phone that is asleep, since its owner has not seen the words.
Attention = Literal["watching", "in a menu", "asleep"]


class Presenter:
    def __init__(self, session: Session, on_change: Callable[[], None]) -> None:
        self.session = session
        self.playback = Playback(session.clock)
        self.draft = DraftAnswer(session)
        self.dialog = Dialog(session, self.send)
        self.frame = Frame(None, None, "home")
        self.stage = Stage()
        self.withdrawn: Prompt | None = None  # The last prompt, if it went before they had answered it.
        self.cut_off = NOTHING  # What became of their answer to it.
        self.seconds_allowed = 1.0  # What `seconds_left` counts down from.
        self._on_change = on_change
        self._attention: Attention = "watching"
        self._sending = False
        self._deadline: float | None = None  # The table's, by the session's clock.
        self._asked_at: float | None = None  # When a prompt came that this will answer by itself.
        self._answered_by_itself: str | None = None
        self._alarm = MovableAlarm(session.clock, self._do_what_is_due)
        session.on_change = self._follow
        self._follow()

    def close(self) -> None:
        self.session.on_change = lambda: None
        self.draft.save()
        self._alarm.set(None)

    @property
    def prompt(self) -> Prompt | None:
        """What the person is asked, with the seconds that are left now. A reading answers for itself."""
        if self.stage.reading:
            return None
        prompt = self.frame.prompt or self.frame.guess
        if prompt and prompt.seconds is not None and self._deadline is not None:
            return replace(prompt, seconds=max(0, ceil(self._deadline - self.session.clock.now() - 0.01)))
        return prompt

    @property
    def controls(self) -> tuple[Control, ...]:
        """Those that a menu may list now. One such as "forgive" would give a reveal's result away."""
        time = self.playback.time
        return tuple(each for each in self.frame.controls if self.stage.shown_from(each) <= time)

    @property
    def seconds_left(self) -> float | None:
        """Until the game goes on, by an automatic answer or a timeout."""
        ends = self._automatic_answer_at() or self._deadline
        return self.frame.seconds if ends is None else max(0.0, ends - self.session.clock.now())

    @property
    def goes_on_by_itself(self) -> bool:
        return self._asked_at is not None

    async def send(self, request: Request) -> None:
        """Raises Refusal if nothing came of it."""
        if is_reaction(request):  # It changes nothing at the table.
            await self.session.send(request)
            return
        if isinstance(request, Command):
            self.draft.save()  # The command may take the prompt away, as stepping back does.
        self._sending = isinstance(request, Answer | Command)
        try:
            await self.session.send(request)
        finally:
            self._sending = False

    def change_draft(self, token: str, value: Value) -> None:
        self.draft.change(token, value)
        self._set_alarm()

    def set_attention(self, attention: Attention) -> None:
        self._attention = attention
        self._set_alarm()

    def skip_ahead(self) -> None:
        self.playback.skip_ahead()
        self._set_alarm()

    def wait_for_the_link(self, congested: bool) -> None:
        self.playback.wait_for_the_link(congested)
        self._set_alarm()

    def _follow(self) -> None:
        before = self.frame
        frame = self.session.frame()
        now = self.session.clock.now()
        seconds_were_left = self.seconds_left
        is_new_prompt = frame.token != before.token
        if is_new_prompt:
            was_answered = self._sending or self._answered_by_itself == before.token
            last_prompt = before.prompt or before.guess
            self.withdrawn = None if was_answered else last_prompt
            self.cut_off = self._what_became_of_their_answer(frame)
        self.frame = frame
        self.stage = self.session.stage(frame)
        self._deadline = now + frame.seconds if frame.seconds is not None and frame.ticking else None
        self.playback.follow(frame, self.stage)
        self.draft.follow(frame, self._deadline)
        self.dialog.follow(frame)
        if not (frame.prompt and frame.prompt.auto and frame.ticking):
            self._asked_at = self._answered_by_itself = None
        elif is_new_prompt or self._asked_at is None:
            self._asked_at = now
        seconds_left = self.seconds_left
        if seconds_left is not None and (seconds_were_left is None or abs(seconds_left - seconds_were_left) > 1):
            self.seconds_allowed = max(1.0, seconds_left)
        self._set_alarm()
        self._on_change()

    def _what_became_of_their_answer(self, frame: Frame) -> Message:
        prompt = self.withdrawn
        if prompt is None or frame.status == "paused":
            return NOTHING
        ran_out = self._deadline is not None and self._deadline <= self.session.clock.now() + 0.1
        if self.draft.was_typed and self.draft.text.strip():
            return SENT_AS_TYPED if ran_out and self.draft.is_saved else MOVED_ON
        was_needed = prompt.seconds is not None and not (prompt.auto or prompt.optional or prompt.id == "ready")
        return TOO_LATE if ran_out and was_needed else NOTHING

    def _automatic_answer_at(self) -> float | None:
        prompt = self.frame.prompt
        show_ends = self.playback.clock_time(self.stage.length)
        if self._asked_at is None or prompt is None or prompt.auto is None or show_ends is None:
            return None
        return show_ends if self.stage.reading else max(self._asked_at + prompt.auto, show_ends + AFTER_A_REVEAL)

    def _automatic_answer_is_due_at(self) -> float | None:
        must_wait_while = "asleep" if self.stage.reading else "in a menu"
        if self._attention == must_wait_while or self._answered_by_itself == self.frame.token:
            return None
        return self._automatic_answer_at()

    def _set_alarm(self) -> None:
        times = self.draft.save_is_due_at, self._automatic_answer_is_due_at()
        self._alarm.set(min((time for time in times if time is not None), default=None))

    def _do_what_is_due(self) -> None:
        """A prompt either takes text or is answered automatically, so only one of the two can be due."""
        prompt = self.frame.prompt
        if self.draft.save_is_due_at is not None:
            self.draft.save()
        elif prompt:
            self._answered_by_itself = prompt.token
            self.session.post(Answer(prompt.token, prompt.options[0].id))
        self._set_alarm()
