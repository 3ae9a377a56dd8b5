"""One player's side of the game: their frame, its clocks, and what they have asked to send."""

from collections.abc import Callable
from math import inf
from typing import NamedTuple

from games.protocol.frames import MOVED_ON, SENT_AS_TYPED, Frame, NeedsChoice, Prompt, Timed
from games.protocol.panels import Chat, ChatLine, NewsLine
from games.protocol.requests import Answer, Command, Refusal, Request
from games.protocol.session import Session
from tui.animation import Animation
from words.message import NOTHING, Message, Value

GUARD = 0.4  # A key that comes this soon after the question changed was meant for the last one.
GUARD_WHILE_TYPING = 2.0  # Their eyes are on the keyboard.
DRAFT_DELAY = 2.0
AFTER_AN_ANIMATION = 2.0
NEWS_LASTS = 25.0
CHAT_KEPT = 200


class _Unsent(NamedTuple):
    request: Request
    then: Callable[[], object] | None = None
    ask: Callable[[Prompt], object] | None = None


class PlayerState:
    def __init__(self, session: Session, tv: bool, wake: Callable[[], None]) -> None:
        self._wake = wake
        self.session, self.tv = session, tv
        self.frame = Frame(None, None, "home")
        self.animation = Animation()
        self.changed = True  # Since the screen last showed it.
        self.hidden = False
        self.complaint = NOTHING
        self.chat: dict[int, tuple[ChatLine | NewsLine, float]] = {}  # More than a frame holds, with when each came.
        self.guarded_until = 0.0
        self.withdrawn: Prompt | None = None  # The last prompt, if it went before it was answered.
        self.half_answered: str | None = None  # The token of a prompt with a short answer typed, and not sent.
        self.cut_off = NOTHING  # What became of that answer, if its prompt went first.
        self.deadline: float | None = None
        self.allowed = 1.0  # The seconds that there were to begin with.
        self._outbox: list[_Unsent] = []
        self._auto_at: float | None = None  # When this screen answers a step that is only shown.
        self._answered: str | None = None
        self._draft: Command | None = None
        self._draft_due: float | None = None
        self._news_expires: float | None = None

    def say(self, words: Value) -> str:
        return self.session.language.say(words)

    @property
    def now(self) -> float:
        return self.session.clock.now()

    @property
    def prompt(self) -> Prompt | None:
        """What the player is asked. A reading answers for itself."""
        return None if self.frame.panel(Timed) else self.frame.prompt or self.frame.guess

    @property
    def news(self) -> list[ChatLine | NewsLine]:
        return [line for line, came in self.chat.values() if came + NEWS_LASTS > self.now]

    def complain(self, message: Message) -> None:
        self.changed |= message != self.complaint
        self.complaint = message

    def guard(self, seconds: float = GUARD) -> None:
        self.guarded_until = self.now + seconds

    def follow(self) -> None:
        """Take up the session's newest frame."""
        was, self.frame, self.changed = self.frame, self.session.frame(), True
        frame, now = self.frame, self.now
        self._note_chat(was)
        prompt, before = frame.prompt or frame.guess, was.prompt or was.guess
        new_prompt = (prompt and prompt.token) != (before and before.token)
        if new_prompt:
            self.withdrawn = before if before and before.token != self._answered else None
            self.complaint = self.cut_off = self._what_became_of_the_answer()
            if before or (was.table and frame.table):
                self.guard(GUARD_WHILE_TYPING if self.cut_off else GUARD)
        self.animation.follow(frame, now)
        if not (prompt and prompt.auto and frame.ticking) or frame.panel(Timed):
            self._auto_at = None
        elif self._auto_at is None or new_prompt:
            self._auto_at = now + prompt.auto
        deadline = self._auto_at or (now + frame.seconds if frame.seconds is not None and frame.ticking else None)
        if deadline and abs(deadline - (self.deadline or 0)) > 1:
            self.allowed = max(1.0, deadline - now)
        self.deadline = deadline

    def tick(self, busy: bool) -> None:
        """`busy` is for somebody in a menu, perhaps to undo a verdict, so that it does not move on under them."""
        now, was_playing = self.now, self.animation.panel
        self.changed |= was_playing is not None or now + 0.01 >= (self._news_expires or inf)
        self.animation.advance(self.frame, now)
        if self._auto_at and was_playing:
            self.deadline = self._auto_at = max(self._auto_at, now + AFTER_AN_ANIMATION)
        reading, prompt = self.frame.panel(Timed), self.frame.prompt
        due = self.animation.finished(reading) if reading else now >= (self._goes_on_at(busy) or inf)
        if due and prompt and prompt.token != self._answered:
            self._auto_at = None
            self.send(Answer(prompt.token, prompt.options[0].id))
        if self._draft_due is not None and now >= self._draft_due:
            self.save_draft()

    def next_tick(self, busy: bool) -> float | None:
        now = self.now
        expiries = (came + NEWS_LASTS for _, came in self.chat.values())
        self._news_expires = next((expiry for expiry in expiries if expiry > now), None)
        times = [self.animation.next_at, self._draft_due, self._goes_on_at(busy), self._news_expires]
        if self.deadline is not None and self.deadline > now:
            times.append(now + (self.deadline - now) % 1 + 0.01)
        return min((time for time in times if time is not None), default=None)

    def typed(self, prompt: Prompt, text: str) -> None:
        """Drafts go to the hub every few seconds, and at once near the deadline, so that no answer is lost."""
        self._draft = Command("draft", token=prompt.token, text=text[: prompt.limit])
        hurried = self.deadline is not None and self.deadline - self.now < 2 * DRAFT_DELAY
        self._draft_due = self._draft_due or self.now + (0.2 if hurried else DRAFT_DELAY)

    def save_draft(self) -> None:
        if self._draft and self._draft.token != self._answered:
            self._outbox.append(_Unsent(self._draft))
        self._draft = self._draft_due = None

    def send(
        self, request: Request, then: Callable[[], object] | None = None, ask: Callable[[Prompt], object] | None = None
    ) -> None:
        """`then` is called if it is accepted, and `ask` if it needs a choice. Whatever is refused stays typed."""
        if isinstance(request, Command):
            self.save_draft()  # The command may take the prompt away, as stepping back does.
        self._outbox.append(_Unsent(request, then, ask))
        self._wake()

    async def flush(self) -> None:
        while self._outbox:
            request, then, ask = self._outbox.pop(0)
            try:
                await self.session.send(request)
            except Refusal as refusal:
                if ask and isinstance(refusal, NeedsChoice):
                    ask(refusal.prompt)
                elif not (isinstance(request, Command) and request.command == "draft"):
                    self.complain(refusal.message)
                continue
            if isinstance(request, Answer):
                self._answered = request.token
            if then:
                then()

    def _what_became_of_the_answer(self) -> Message:
        if self.withdrawn is None or self.withdrawn.token != self.half_answered or self.frame.status == "paused":
            return NOTHING
        ran_out = self.deadline is not None and self.deadline <= self.now + GUARD
        return SENT_AS_TYPED if ran_out and self.withdrawn.draft else MOVED_ON

    def _goes_on_at(self, busy: bool) -> float | None:
        return None if self.animation.panel or busy else self._auto_at

    def _note_chat(self, was: Frame) -> None:
        chat, arriving = self.frame.panel(Chat), was.table != self.frame.table
        if arriving:
            self.chat = {}
        if chat and (arriving or chat != was.panel(Chat)):
            came = -inf if arriving and self.tv else self.now
            lines = {line.id: (line, came) for line in chat.in_order()} | self.chat
            self.chat = dict(sorted(lines.items())[-CHAT_KEPT:])
