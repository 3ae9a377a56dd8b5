"""Using a command: first its argument, then "are you sure?", and then any choice that the table asks for."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from msgspec.structs import replace

from games.protocol.answers import checked
from games.protocol.frames import ANOTHER_NAME, GO_BACK, Control, Frame, NeedsChoice, Option, Prompt
from games.protocol.requests import Command, Refusal, Value
from games.protocol.session import Session
from words.message import NOTHING, Message, in_lines, msg

GIVE_UP_SEAT = Option("yes", msg("Yes, give up my seat"))
_LEAVE = Control("leave", msg("Leave the table"))
_GO_HOME = Control("go_home", msg("Leave the table"))  # The session does this, and the table never hears of it.


class Question(NamedTuple):
    control: Control
    prompt: Prompt
    confirming: bool  # Otherwise it asks for the argument.

    @property
    def is_about_leaving(self) -> bool:
        return self.control.command in (_LEAVE.command, _GO_HOME.command)


class Dialog:
    """A front end shows `question` while there is one. A refusal leaves it open, so that it can be answered again."""

    def __init__(self, session: Session, send: Callable[[Command], Awaitable[None]]) -> None:
        self._session = session
        self._send = send
        self._frame = Frame(None, None, "home")
        self._argument: Value | None = None
        self.question: Question | None = None

    def follow(self, frame: Frame) -> None:
        """A question changes with its control, and closes if the control is no longer on offer."""
        if frame.sharing and frame.you != self._frame.you:  # The answer would count for another player.
            self.close()
        self._frame = frame
        question = self.question
        if question is None or question.is_about_leaving:
            return
        control = frame.control(question.control.name)
        if control is None:
            self.close()
        elif control.prompt and not question.confirming:
            self.question = Question(control, replace(control.prompt, draft=question.prompt.draft), confirming=False)

    def close(self) -> None:
        self.question = None

    async def use(self, control: Control, argument: Value | None = None) -> None:
        if control.prompt and argument is None:
            self.question = Question(control, control.prompt, confirming=False)
            return
        if control.prompt and argument is not None and control.key is None:  # `set` checks its own values.
            checked(control.prompt, argument)
        self._argument = argument
        is_about_a_bot = any(seat.bot and seat.name == argument for seat in self._frame.seats)
        if control.confirm and not is_about_a_bot:
            self.question = Question(control, control.confirm, confirming=True)
        else:
            await self._carry_out(control, confirmed=None)

    async def answer(self, value: Value) -> None:
        if self.question is None:
            raise Refusal("too_late", msg("That can't be done now."))
        control, prompt, confirming = self.question
        if not confirming:
            await self.use(control, value)
        elif value == GO_BACK.id:
            self.close()
        elif checked(prompt, value) == ANOTHER_NAME.id:
            assert control.prompt is not None
            self.question = Question(control, replace(control.prompt, draft=str(self._argument)), confirming=False)
        else:
            await self._carry_out(control, str(value))

    async def give_up_seat(self, then_go_home: bool, warning: Message = NOTHING) -> None:
        """They are asked first if there is a warning, or anything to lose."""
        text = in_lines([self._session.lost_by_leaving(), warning if self._frame.you else NOTHING])
        confirm = Prompt("confirm", text, options=(GIVE_UP_SEAT,)) if text else None
        others_stay = len(self._frame.sharing) > 1
        await self.use(replace(_GO_HOME if then_go_home and not others_stay else _LEAVE, confirm=confirm))

    async def _carry_out(self, control: Control, confirmed: str | None) -> None:
        try:
            if control.command == _GO_HOME.command:
                self._session.go_home()
            else:
                await self._send(control.request(self._argument, confirmed))
        except NeedsChoice as choice:
            self.question = Question(control, choice.prompt, confirming=True)
        else:
            self.close()
