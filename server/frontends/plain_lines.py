"""The plain front end: sentences out, numbers and words in."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress

from msgspec.structs import replace

from games.protocol.frames import (
    ANOTHER_NAME,
    GIVE_UP_SEAT,
    GO_BACK,
    MOVED_ON,
    SENT_AS_TYPED,
    Control,
    Frame,
    NeedsChoice,
    Option,
    Prompt,
    Timed,
)
from games.protocol.requests import Answer, Command, Refusal, Say, Value, within
from server.frontends import narration
from server.frontends.command_line import known_language
from server.frontends.line_front_end import LineFrontEnd
from server.frontends.lines import TOO_LONG
from server.hub.real_clock import wait_until
from server.session.guest_session import GuestSession
from tui.terminal import Terminal
from words.language import Language
from words.message import NOTHING, Text, msg
from words.text import one_line

_COMMANDS = (
    msg("/say and a message chats. /again repeats what is going on. /scores gives the scores."),
    msg("/menu lists what else you can do now; each of those is also a command, such as /pause."),
    msg("/token gives your rejoin token. /album says how to save the night's album."),
    narration.LANGUAGES,
    msg("/quit leaves and keeps your seat. /leave gives it up."),
)
_LONGEST_LIST = 2000  # Characters, in a line of several choices.
_DRAFTS_FROM, _DRAFT_EVERY = 2.0, 0.2  # Seconds. What is half typed goes to the hub only as time runs out.


def parse_answer(prompt: Prompt, typed: str, language: Language) -> Value:
    """The answer that a typed line stands for. An empty line never gives up by accident."""
    if prompt.kind == "choices":
        return [_option(prompt, word, language).id for word in within(_LONGEST_LIST, typed).replace(",", " ").split()]
    if prompt.kind == "choice":
        return _option(prompt, typed, language).id
    if not typed and prompt.blank and not prompt.draft:
        raise Refusal("empty", msg("That line was empty."))
    return "" if typed == "-" and prompt.blank else typed or prompt.draft


def _option(prompt: Prompt, word: str, language: Language) -> Option:
    if not word and (default := narration.default_of(prompt)):
        return default
    for number, option in enumerate(prompt.options + prompt.extras, 1):
        if word == str(number):
            return option
    for option in prompt.options + prompt.extras:
        names = option.id, option.id.partition(":")[0], language.say(option.label)
        if word.casefold() in map(str.casefold, names):
            return option
    raise Refusal("bad_answer", msg("That is not one of the choices."))


class PlainLines(LineFrontEnd):
    echoes = True

    def __init__(self, terminal: Terminal, session: GuestSession, has_pty: bool) -> None:
        super().__init__(terminal, session, has_pty)
        self._narrator = narration.Narrator(self.session.language)
        self._prompt: Prompt | None = None  # The one that was last read out.
        self._menu: tuple[Control, ...] = ()
        self._control: Control | None = None  # The one whose argument is being asked for.
        self._confirming: tuple[Prompt, Value | None] | None = None  # Its second question, and the first's answer.
        self._timer: asyncio.Task[None] | None = None  # It ends a reading, or saves a draft.
        self._drafted = False
        self._acting = False  # On a line of theirs, which may be why their question goes.

    async def run(self) -> None:
        try:
            await super().run()
        finally:
            self._stop_timer()

    def tell(self, frame: Frame) -> None:
        prompt, timed = frame.prompt or frame.guess, frame.panel(Timed)
        if (prompt and prompt.token) != (self._prompt and self._prompt.token):
            self._stop_timer()
            if self._drafted and not self._acting:
                self.lines.forget_unsent()
                self._say([SENT_AS_TYPED])
            elif self._prompt and self._prompt.kind == "text" and not (self._acting or self._prompt.draft):
                self._say([MOVED_ON])  # They may be typing still.
            self._drafted = False
            if frame.prompt and not frame.prompt.early and frame.status != "lobby":
                self._menu, self._control = (), None  # The game's question takes over from a menu's.
            if prompt and timed:
                self._timer = asyncio.create_task(self._read_for(timed.seconds, prompt))
            elif prompt and prompt.kind == "text" and prompt.seconds is not None:
                self._timer = asyncio.create_task(self._save_drafts(prompt))
        self._prompt = prompt
        self._say(self._narrator.news(frame, silent_prompt=timed is not None))

    async def _read_for(self, seconds: float, prompt: Prompt) -> None:
        await wait_until(self.session.clock, self.session.clock.now() + seconds)
        with suppress(Refusal):
            await self.session.send(Answer(prompt.token, prompt.options[0].id))

    async def _save_drafts(self, prompt: Prompt) -> None:
        clock, saved = self.session.clock, ""
        while (left := self.session.frame().seconds) is not None:
            text = self.lines.unsent[: prompt.limit]
            if left <= _DRAFTS_FROM and text != saved and not (text.startswith("/") or self._control or self._menu):
                saved, self._drafted = text, bool(text.strip())
                with suppress(Refusal):
                    await self.session.send(Command("draft", token=prompt.token, text=text))
            await wait_until(clock, clock.now() + max(_DRAFT_EVERY, left - _DRAFTS_FROM))

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()

    async def answer(self, line: bytes | None) -> None:
        self._acting = True
        try:
            if line is None:
                raise Refusal(*TOO_LONG)
            await self._handle(line.decode(errors="replace").strip())
        except Refusal as refusal:
            self._say([refusal.message])
            if asking := self._open_question():
                self._say(narration.question(asking))
        self.catch_up()
        self._acting = False

    def _open_question(self) -> Prompt | None:
        if self._control and self._confirming:
            return replace(self._confirming[0], extras=(GO_BACK,))
        if self._control:
            return self._control.prompt
        if self._menu:
            options = tuple(Option(control.key or control.command, control.label) for control in self._menu)
            return Prompt("menu", msg("The menu."), options=options, extras=(GO_BACK,))
        return self._prompt

    async def _handle(self, typed: str) -> None:
        if self.session.frame().idle:
            was_only_idle = self._prompt is not None and self._prompt.id == "here"
            await self.session.send(Command("here"))
            if was_only_idle and not typed.startswith("/"):
                return
        asking = self._open_question()
        if typed.startswith("/"):
            self._menu, self._control = (), None
            word, _, rest = typed[1:].partition(" ")
            await self._slash(word.lower(), rest.strip())
        elif asking is None:
            raise Refusal("not_your_move", msg("It is not your move. To chat, type /say and a message."))
        elif self._control and self._confirming:
            confirmed = parse_answer(asking, typed, self.session.language)
            control, self._control = self._control, None
            if confirmed == ANOTHER_NAME.id:
                await self._choose(control, "")
            elif confirmed != GO_BACK.id:
                await self.session.send(control.request(self._confirming[1], str(confirmed)))
        elif self._control:
            await self._send_control(self._control, typed)
        elif self._menu:
            chosen, menu = parse_answer(asking, typed, self.session.language), self._menu
            self._menu = ()
            await self._choose(next((each for each in menu if chosen == (each.key or each.command)), None), "")
        else:
            await self.session.send(Answer(asking.token, parse_answer(asking, typed, self.session.language)))

    async def _slash(self, word: str, rest: str) -> None:
        frame = self.session.frame()
        if word == "say":
            await self.session.send(Say(rest))
        elif word == "quit":
            self.session.end()
        elif word in ("help", "rules", "?"):
            self._say([*([frame.tip] if frame.tip else []), *narration.read_out(self.session.rules()), *_COMMANDS])
        elif word in ("again", "lang"):
            if word == "lang":
                self.session.choose_language(known_language(rest))
            self._narrator = narration.Narrator(self.session.language)
            self.tell(frame)
        elif word == "token":
            self._say([self.session.about_rejoining() or msg("Only a player has a rejoin token.")])
        elif word == "album":
            self._say(
                [self.session.about_the_album() or msg("You have no album yet. It begins when you finish a game.")]
            )
        elif word == "leave" and (lost := self.session.lost_by_leaving()):
            really = Prompt("confirm", lost, options=(GIVE_UP_SEAT,))
            self._ask_to_confirm(Control(word, NOTHING), really, None)
        elif word == "scores":
            self._say([msg("{names}.", names=narration.roll_call(frame))])
        elif word == "menu":
            self._menu = frame.controls
            menu = self._open_question() if self._menu else None
            self._say(narration.question(menu) if menu else [msg("There is nothing else for you to do now.")])
        elif word == "set":
            key, _, value = rest.replace("=", " ", 1).partition(" ")
            await self.session.send(Command("set", key=key, value=value.strip()))
        else:
            await self._choose(frame.control(word) or Control(word, NOTHING), rest)

    async def _choose(self, control: Control | None, argument: str) -> None:
        self._confirming = None
        if control and control.prompt and not argument:
            self._control = control
            self._say([*narration.question(control.prompt), msg("To go back, type /again.")])
        elif control:
            await self._send_control(control, argument)
        elif self._prompt:
            self._say(narration.question(self._prompt))

    async def _send_control(self, control: Control, typed: str) -> None:
        argument = parse_answer(control.prompt, typed, self.session.language) if control.prompt else None
        if confirm := self.session.frame().to_confirm(control, argument):
            self._ask_to_confirm(control, confirm, argument)
            return
        try:
            await self.session.send(control.request(argument))
        except NeedsChoice as choice:
            self._ask_to_confirm(control, choice.prompt, argument)
        else:
            self._control = None

    def _ask_to_confirm(self, control: Control, question: Prompt, argument: Value | None) -> None:
        self._control, self._confirming = control, (question, argument)
        self._say(narration.question(replace(question, extras=(GO_BACK,))))

    def _say(self, sentences: Iterable[Text]) -> None:
        self.lines.write([one_line(self.session.language.say(sentence)).encode() for sentence in sentences])
