"""What a person has typed or ticked for their prompt, and not yet sent."""

from games.protocol.frames import Frame, Prompt
from games.protocol.requests import Command, Value
from games.protocol.session import Session

SAVED_WITHIN = 2.0  # Seconds.
_BEFORE_THE_DEADLINE = 0.05
_MOST_CHARACTERS = 10_000


class DraftAnswer:
    """Text is also saved at the table, where it outlasts the connection, and is the answer if time runs out."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._prompt: Prompt | None = None
        self._can_be_saved = False
        self._saved = ""
        self._changed_at: float | None = None  # When it first differed from what is saved.
        self._deadline: float | None = None
        self.text = ""
        self.ticked: list[str] = []
        self.was_typed = False  # False while the text is still the draft that came with the prompt.

    def follow(self, frame: Frame, deadline: float | None) -> None:
        """A pause takes the prompt away for a while, so only a different prompt clears the draft."""
        prompt = frame.prompt or frame.guess
        if prompt and (self._prompt is None or prompt.token != self._prompt.token):
            self.text = self._saved = prompt.draft
            self.ticked = prompt.default.split(",") if prompt.default and prompt.kind == "choices" else []
            self.was_typed = False
            self._changed_at = None
        self._prompt = prompt or self._prompt
        self._can_be_saved = frame.status in ("playing", "paused")
        self._deadline = deadline

    def change(self, token: str, value: Value) -> None:
        prompt = self._prompt
        if prompt is None or prompt.token != token:
            return
        if isinstance(value, list):
            offered = {option.id for option in prompt.options}
            self.ticked = [each for each in dict.fromkeys(value) if each in offered]
        elif prompt.kind == "text" and value != self.text:
            self.text = value[:_MOST_CHARACTERS]
            self.was_typed = True
            self._changed_at = self._changed_at or self._session.clock.now()

    @property
    def is_saved(self) -> bool:
        """Whether the table has some of it."""
        return bool(self._saved.strip())

    @property
    def save_is_due_at(self) -> float | None:
        if self._changed_at is None:
            return None
        # The game does not wait for an optional answer, unless it knows that one is being written.
        is_urgent = self._prompt is not None and self._prompt.optional and not self._saved
        due = self._changed_at + (0 if is_urgent else SAVED_WITHIN)
        return due if self._deadline is None else min(due, self._deadline - _BEFORE_THE_DEADLINE)

    def save(self) -> None:
        if self._prompt and self._can_be_saved and self._changed_at is not None:
            self._saved = self.text[: self._prompt.limit]
            self._session.post(Command("draft", token=self._prompt.token, text=self._saved))
        self._changed_at = None
