"""The plain front end: sentences out, numbers and words in."""

from collections.abc import Iterable

from msgspec.structs import replace

from games.presenter.presenter import MOVED_ON, Presenter
from games.protocol.clock import MovableAlarm
from games.protocol.frames import GO_BACK, Control, Option, Prompt
from games.protocol.reactions import REACT, REACTIONS
from games.protocol.requests import Answer, Command, Refusal, Say, Value, within
from server.frontends import narration
from server.frontends.command_line import known_language
from server.frontends.line_front_end import LineFrontEnd
from server.frontends.lines import TOO_LONG
from server.session.guest_session import GuestSession
from tui.terminal import Terminal
from words.language import Language
from words.message import NOTHING, Text, msg
from words.text import one_line

_COMMAND_HELP = (
    msg("/say and a message chats. /again repeats what is going on. /scores gives the scores."),
    msg("/laugh, /boo, /gasp and /clap show everyone what you think."),
    msg("/menu lists what else you can do now; each of those is also a command, such as /pause."),
    msg("/token gives your rejoin token. /album says how to save the night's album."),
    narration.LANGUAGES,
    msg("/quit leaves and keeps your seat. /leave gives it up."),
)
_LONGEST_LIST = 2000  # Characters, in a line of several choices.


def parse_answer(prompt: Prompt, typed: str, language: Language) -> Value:
    """The answer that a typed line means. A blank answer needs a dash, so that a stray Enter does not give up."""
    if prompt.kind == "choices":
        words = within(_LONGEST_LIST, typed).replace(",", " ").split()
        return [_option(prompt, word, language).id for word in words]
    if prompt.kind == "choice":
        return _option(prompt, typed, language).id
    if not typed and prompt.blank and not prompt.draft:
        raise Refusal("empty", msg("That line was empty."))
    if typed == "-" and prompt.blank:
        return ""
    return typed or prompt.draft


def _option(prompt: Prompt, word: str, language: Language) -> Option:
    if not word and (default := narration.default_option(prompt)):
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
        self._presenter = Presenter(session, self.changed.set)
        self._dialog = self._presenter.dialog
        self._narrator = narration.Narrator(self._presenter)
        self._next_change = MovableAlarm(session.clock, self.changed.set)
        self._prompt: Prompt | None = None  # As it was when it was read out.
        self._menu: tuple[Control, ...] = ()
        self.lines.on_edit = self._note_draft

    async def run(self) -> None:
        try:
            await super().run()
        finally:
            self._next_change.set(None)
            self._presenter.close()

    def write_changes(self) -> None:
        if self.session.over:
            return
        prompt = self._presenter.prompt
        token = prompt.token if prompt else None
        last_token = self._prompt.token if self._prompt else None
        if token != last_token:
            self._close_the_last_prompt()
            self._prompt = prompt
        elif prompt and self._prompt:
            self._prompt = replace(prompt, draft=self._prompt.draft)
        self._say(self._narrator.news())
        self._next_change.set(self._presenter.playback.next_change())

    def _close_the_last_prompt(self) -> None:
        frame = self._presenter.frame
        withdrawn = self._presenter.withdrawn
        if self._presenter.cut_off:
            self.lines.forget_unsent()
            self._say([self._presenter.cut_off])
        elif withdrawn and withdrawn.kind == "text" and not withdrawn.draft and frame.status != "paused":
            self._say([MOVED_ON])  # With no terminal, we can't see whether they are still typing.
        if frame.prompt and not frame.prompt.early and frame.status != "lobby":
            self._close_menus()  # The game's question takes over.

    def _note_draft(self, typed: str) -> None:
        prompt = self._prompt
        if prompt and not (typed.startswith("/") or self._menu or self._dialog.question):
            self._presenter.change_draft(prompt.token, typed or prompt.draft)

    async def answer(self, line: bytes | None) -> None:
        try:
            if line is None:
                raise Refusal(*TOO_LONG)
            await self._handle(line.decode(errors="replace").strip())
        except Refusal as refusal:
            self._say([refusal.message])
            self._ask_again()
        self.write_changes()

    def _current_question(self) -> Prompt | None:
        if question := self._dialog.question:
            return replace(question.prompt, extras=(GO_BACK,)) if question.confirming else question.prompt
        if self._menu:
            options = tuple(Option(control.key or control.command, control.label) for control in self._menu)
            return Prompt("menu", msg("The menu."), options=options, extras=(GO_BACK,))
        return self._prompt

    def _ask_again(self) -> None:
        if prompt := self._current_question():
            self._say(narration.question(prompt))

    def _ask_the_dialogs_question(self) -> None:
        if question := self._dialog.question:
            self._ask_again()
            if not question.confirming:
                self._say([msg("To go back, type /again.")])

    def _close_menus(self) -> None:
        self._menu = ()
        self._dialog.close()

    async def _handle(self, typed: str) -> None:
        if self._presenter.frame.idle:
            was_only_idle = self._prompt is not None and self._prompt.id == "here"
            await self._presenter.send(Command("here"))
            if was_only_idle and not typed.startswith("/"):
                return
        if typed.startswith("/"):
            self._close_menus()
            word, _, rest = typed[1:].partition(" ")
            await self._run_slash_command(word.lower(), rest.strip())
            return
        prompt = self._current_question()
        if prompt is None:
            raise Refusal("not_your_move", msg("It is not your move. To chat, type /say and a message."))
        value = self._parse(prompt, typed)
        if self._dialog.question:
            await self._dialog.answer(value)
            self._ask_the_dialogs_question()
        elif self._menu:
            await self._choose_from_the_menu(value)
        else:
            await self._presenter.send(Answer(prompt.token, value))

    async def _choose_from_the_menu(self, chosen: Value) -> None:
        control = next((each for each in self._menu if chosen == (each.key or each.command)), None)
        self._menu = ()
        if control:
            await self._use_control(control, "")
        else:
            self._ask_again()

    async def _use_control(self, control: Control, typed: str) -> None:
        """Text after a command is its argument. If the command takes none, the text answers its "are you sure?"."""
        argument = self._parse(control.prompt, typed) if control.prompt and typed else None
        await self._dialog.use(control, argument)
        if typed and control.prompt is None and self._dialog.question:
            await self._dialog.answer(self._parse(self._dialog.question.prompt, typed))
        self._ask_the_dialogs_question()

    async def _run_slash_command(self, word: str, rest: str) -> None:
        frame = self._presenter.frame
        session = self.session
        match word:
            case "say":
                await self._presenter.send(Say(rest))
            case _ if word in REACTIONS:
                await self._presenter.send(Command(REACT, value=word))
            case "quit":
                self._presenter.draft.save()
                session.end()
            case "help" | "rules" | "?":
                tip = [frame.tip] if frame.tip else []
                self._say([*tip, *narration.read_out(session.rules()), *_COMMAND_HELP])
            case "again":
                self._narrator = narration.Narrator(self._presenter)
            case "lang":
                session.languages.choose(known_language(rest))
                self._narrator = narration.Narrator(self._presenter)
            case "token":
                self._say([session.ways_back.about_rejoining() or msg("Only a player has a rejoin token.")])
            case "album":
                no_album = msg("You have no album yet. It begins when you finish a game.")
                self._say([session.ways_back.about_the_album() or no_album])
            case "leave":
                await self._dialog.give_up_seat(then_go_home=False)
                self._ask_the_dialogs_question()
            case "scores":
                self._say([msg("{names}.", names=narration.list_players(self._presenter))])
            case "menu" if self._presenter.controls:
                self._menu = self._presenter.controls
                self._ask_again()
            case "menu":
                self._say([msg("There is nothing else for you to do now.")])
            case "set":
                key, _, value = rest.replace("=", " ", 1).partition(" ")
                await self._presenter.send(Command("set", key=key, value=value.strip()))
            case _:  # A command that is not on offer is sent too, so that the table says why it can't be used.
                await self._use_control(frame.control(word) or Control(word, NOTHING), rest)

    def _parse(self, prompt: Prompt, typed: str) -> Value:
        return parse_answer(prompt, typed, self.session.languages.current)

    def _say(self, sentences: Iterable[Text]) -> None:
        language = self.session.languages.current
        self.lines.write([one_line(language.say(sentence)).encode() for sentence in sentences])
