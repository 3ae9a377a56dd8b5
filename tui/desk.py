"""One player's side of the screen: their frame, and all that they have typed, opened or hidden."""

from math import inf

from msgspec.structs import replace

from games.protocol.frames import Control, Frame, Prompt, Timed
from games.protocol.panels import Chat
from games.protocol.requests import LONGEST_CHAT_LINE, Answer, Command, Refusal, Request
from games.protocol.session import DisplayPreferences, Session
from tui.form import Form
from tui.look import choose_look
from tui.menus import Dialog
from tui.show import Show
from tui.terminal import Terminal
from words.message import NOTHING, msg

GUARD = 0.4  # A key that comes this soon after the question changed was meant for the last one.
DRAFT_DELAY = 2.0
AFTER_THE_SHOW = 2.0
NEWS_LASTS = 25.0
CHAT = Prompt("chat", msg("Chat. Tab goes back to the game."), "text", limit=LONGEST_CHAT_LINE, blank=msg("go back"))


class Desk:
    def __init__(self, session: Session, terminal: Terminal) -> None:
        self.session, self.terminal = session, terminal
        self.say = session.language.say
        self.look = choose_look(terminal.environment, session.preferences())
        self.frame = Frame(None, None, "home")
        self.show = Show()
        self.outbox: list[Request] = []
        self.chat = Form(CHAT)
        self.dialog: Dialog | None = None
        self.chatting = self.helping = self.hidden = self.leaving = False
        self.complaint = NOTHING
        self.page = 0
        self.old_news = 0  # Chat up to this id has had its time, and is shown only on request.
        self.pointed: str | None = None  # The key of the lobby row that the host's arrows are on.
        self.guarded_until = 0.0
        self.overtaken: Form | None = None  # Withdrawn before it was answered.
        self.deadline: float | None = None
        self._form: Form | None = None
        self._auto_at: float | None = None  # When this screen answers a step that is only shown.
        self._answered: str | None = None
        self._draft_due: float | None = None
        self._draft_sent = ""
        self._chat_changed_at = 0.0

    @property
    def now(self) -> float:
        return self.session.clock.now()

    @property
    def form(self) -> Form | None:
        """The game's question. What was typed outlasts a pause, during which there is none."""
        return self._form if (self.frame.prompt or self.frame.guess) and not self.frame.panel(Timed) else None

    @property
    def focused(self) -> Form | None:
        return self.dialog.form if self.dialog else self.chat if self.chatting else self.form

    @property
    def settings(self) -> list[Control]:
        return [control for control in self.frame.controls if control.key]

    @property
    def setting(self) -> Control | None:
        settings = self.settings if self.frame.status == "lobby" else []
        return next((control for control in settings if control.key == self.pointed), next(iter(settings), None))

    def refresh(self) -> None:
        was, self.frame = self.frame, self.session.frame()
        frame, now = self.frame, self.now
        self.deadline = now + frame.seconds if frame.seconds is not None and frame.ticking else None
        if was.table != frame.table:
            self.look = choose_look(self.terminal.environment, self.session.preferences())
        self._age_the_chat(was)
        prompt, before = frame.prompt or frame.guess, was.prompt or was.guess
        if (prompt.token if prompt else None) != (before.token if before else None):
            self.overtaken = self._form if before and before.token != self._answered else None
            self.page = 0
            if self.focused is self.form:
                self.complaint = NOTHING
            if before or (was.table and frame.table):
                self.guarded_until = now + GUARD
        if prompt and self._form and prompt.token == self._form.prompt.token:
            self._form.prompt = prompt
        elif prompt:
            self._form, self._draft_due, self._draft_sent = Form(prompt), None, prompt.draft
        self.show.follow(frame, now)
        if not (prompt and prompt.auto and frame.ticking) or frame.panel(Timed):
            self._auto_at = None
        elif self._auto_at is None or prompt.token != (before and before.token):
            self._auto_at = now + prompt.auto
        self.deadline = self._auto_at or self.deadline

    def _age_the_chat(self, was: Frame) -> None:
        chat = was.panel(Chat) if was.table == self.frame.table else None
        if was.stage != self.frame.stage or self.now > self._chat_changed_at + NEWS_LASTS:
            self.old_news = max((entry.id for entry in chat.in_order()), default=0) if chat else 0
        if chat != self.frame.panel(Chat):
            self._chat_changed_at = self.now

    def tick(self) -> None:
        now = self.now
        was_showing = self.show.panel
        self.show.advance(self.frame, now)
        if self._auto_at and was_showing:
            self.deadline = self._auto_at = max(self._auto_at, now + AFTER_THE_SHOW)
        reading, prompt = self.frame.panel(Timed), self.frame.prompt
        due = self.show.finished(reading) if reading else now >= (self._goes_on_at() or inf)
        if due and prompt and prompt.token != self._answered:
            self._auto_at = None
            self.send(Answer(prompt.token, prompt.options[0].id))
        if self._draft_due is not None and now >= self._draft_due:
            self.save_draft()

    def next_tick(self) -> float | None:
        times = [self.show.next_at, self._draft_due, self._goes_on_at()]
        if self.deadline is not None and (left := self.deadline - self.now) > 0:
            times.append(self.now + left % 1 + 0.01)
        return min((time for time in times if time is not None), default=None)

    def _goes_on_at(self) -> float | None:
        """Not under somebody who is watching a reveal, or who is in the menu, perhaps to undo it."""
        return None if self.show.panel or self.dialog or self.helping else self._auto_at

    def typed(self) -> None:
        """Drafts go to the hub every few seconds, and at once near the deadline, so that a story is never lost."""
        if self._draft_due is None and self.form and self.form.prompt.long:
            hurried = self.deadline is not None and self.deadline - self.now < 2 * DRAFT_DELAY
            self._draft_due = self.now + (0.2 if hurried else DRAFT_DELAY)

    def save_draft(self) -> None:
        self._draft_due, form = None, self._form
        if form and form.prompt.long and form.prompt.token != self._answered:
            text = form.editor.text[: form.prompt.limit]
            if text != self._draft_sent:
                self._draft_sent = text
                self.send(Command("draft", token=form.prompt.token, text=text))

    def send(self, request: Request) -> None:
        if isinstance(request, Command) and request.command != "draft":
            self.save_draft()  # The command may take the prompt away, as stepping back does.
        self.outbox.append(request)

    async def flush(self) -> list[Request]:
        """Send what is waiting, and give back what was accepted. Whatever is refused stays typed."""
        accepted = []
        while self.outbox:
            request = self.outbox.pop(0)
            try:
                await self.session.send(request)
            except Refusal as refusal:
                if not (isinstance(request, Command) and request.command == "draft"):
                    self.complaint = refusal.message
                continue
            accepted.append(request)
            if isinstance(request, Answer):
                self._answered = request.token
        return accepted

    def restyle(self, preferences: DisplayPreferences) -> None:
        changes = {
            field: getattr(preferences, field)
            for field in preferences.__struct_fields__
            if getattr(preferences, field) is not None
        }
        self.session.remember(replace(self.session.preferences(), **changes))
        self.look = choose_look(self.terminal.environment, self.session.preferences())

    def go_home(self) -> None:
        self.chatting = False
        self.session.go_home()
