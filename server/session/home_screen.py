"""The home screen as frames: one question at a time, and a notice above it."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass

from msgspec.structs import replace

from games.engine import asking
from games.protocol.answers import checked
from games.protocol.frames import Frame, Prompt
from games.protocol.panels import Welcome
from games.protocol.requests import Answer, Refusal, Request
from server.hub.hub import Hub
from server.hub.seat_connection import NOT_SEATED
from words.message import Message, msg

_WELCOME = Welcome(msg("Party games of memory and bluffing."))


@dataclass
class _OpenQuestion:
    prompt: Callable[[], Prompt]
    token: str
    answer: asyncio.Future[str]


class HomeScreen:
    def __init__(self, hub: Hub, on_change: Callable[[], None]) -> None:
        self._hub = hub
        self._on_change = on_change
        self._question: _OpenQuestion | None = None
        self._questions_asked = 0
        self._notice: Message | None = None
        # Before a front end has started, nothing shows frames. A reason for waiting is given to this function instead.
        self.explain_wait_instead: Callable[[Message], None] | None = None

    def frame(self) -> Frame:
        prompt = replace(self._question.prompt(), token=self._question.token) if self._question else None
        return Frame(None, None, "home", panels=(_WELCOME,), prompt=prompt, notice=self._notice)

    def clear(self) -> None:
        self._question = self._notice = None

    async def ask(self, prompt: Callable[[], Prompt], notice: Message | None) -> str:
        """The prompt is a function because it can change while it is open, as tables come and go."""
        self._questions_asked += 1
        answer: asyncio.Future[str] = asyncio.get_running_loop().create_future()
        self._question = _OpenQuestion(prompt, f"home-{self._questions_asked}", answer)
        self._notice = notice
        self._hub.on_listing.add(self._on_change)
        self._on_change()
        try:
            return await answer
        finally:
            self._hub.on_listing.discard(self._on_change)

    def answer(self, request: Request) -> None:
        question = self._question
        if not isinstance(request, Answer) or question is None:
            raise Refusal(*NOT_SEATED)
        if request.token != question.token or question.answer.done():
            raise Refusal(*asking.CLOSED["answered"])
        value = checked(question.prompt(), request.answer)
        question.answer.set_result(str(value))

    def explain_wait(self, notice: Message) -> None:
        if self.explain_wait_instead:
            self.explain_wait_instead(notice)
            return
        self._question = None
        self._notice = notice
        self._on_change()
