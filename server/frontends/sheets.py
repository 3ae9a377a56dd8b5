"""What a guest opens over the page: the menu, the rules, and a command's questions."""

from msgspec import Struct

from games.engine.asking import checked
from games.protocol.frames import ANOTHER_NAME, GIVE_UP_SEAT, REALLY_END, Control, NeedsChoice, Prompt
from games.protocol.requests import Command, Refusal, Value
from server.session.guest_session import GuestSession
from web.page import Sheet
from words.message import in_lines, msg

_REALLY_LEAVE = msg("To keep your seat, just close this page. Give it up?")


class Use(Struct, frozen=True):
    """A button or a form that is not the game's prompt. It names a sheet, a command, or `set:` and a setting."""

    use: str
    value: Value | None = None


class Sheets:
    def __init__(self, session: GuestSession) -> None:
        self._session = session
        self._open: Sheet | None = None
        self._asking: str | None = None  # The control whose question is open.
        self._confirming: tuple[Prompt, Value | None] | None = None  # Its second question, and the first's answer.

    def current(self) -> Sheet | None:
        """A control's question keeps up with the table, and closes if the control goes."""
        control = self._control(self._asking) if self._asking else None
        prompt = self._confirming[0] if self._confirming else control and control.prompt
        if control and prompt:
            title = msg("Settings") if control.key else control.label
            return Sheet("ask", (title, "confirm" if self._confirming else self._asking, prompt))
        self._asking = self._confirming = None
        return self._open

    def close(self) -> None:
        self._open = self._asking = self._confirming = None

    async def use(self, sent: Use) -> None:
        session = self._session
        if sent.use == "confirm" and sent.value == ANOTHER_NAME.id:
            self._confirming = None
        elif sent.use == "confirm" and self._confirming and self._asking:
            await self._send(self._offered(self._asking).request(self._confirming[1], str(sent.value)))
        elif sent.use == "leave" and (sent.value or not session.frame().you):
            self.close()
            session.go_home()
        elif (sheet := await self._sheet(sent.use)) or sent.use == "close":
            self.close()
            self._open = sheet
        else:
            await self._use_control(sent)

    async def _sheet(self, name: str) -> Sheet | None:
        match name:
            case "menu" | "invite" | "deck":
                return Sheet(name)
            case "rules":
                return Sheet(name, (self._session.rules(),))
            case "transfer":
                return Sheet(name, await self._session.offer_link())
            case "leave":
                question = in_lines([self._session.lost_by_leaving(), _REALLY_LEAVE])
                return Sheet(
                    "ask", (msg("Leave the table"), name, Prompt("confirm", question, options=(GIVE_UP_SEAT,)))
                )
        return None

    async def _use_control(self, sent: Use) -> None:
        control = self._offered(sent.use)
        if control.prompt and sent.value is not None and not control.key:  # `set` checks its own values.
            checked(control.prompt, sent.value)
        confirm = REALLY_END if control.command == "end" else self._session.frame().to_confirm(control, sent.value)
        if control.prompt and sent.value is None:
            self._open, self._asking, self._confirming = None, sent.use, None
        elif confirm:
            self._open, self._asking, self._confirming = None, sent.use, (confirm, sent.value)
        else:
            try:
                await self._send(control.request(sent.value))
            except NeedsChoice as choice:
                self._open, self._asking, self._confirming = None, sent.use, (choice.prompt, sent.value)

    async def _send(self, command: Command) -> None:
        """A refusal leaves the sheet open, with all that was typed in it."""
        await self._session.send(command)
        self.close()

    def _offered(self, name: str) -> Control:
        control = self._control(name)
        if control is None:
            raise Refusal("too_late", msg("That can't be done now."))
        return control

    def _control(self, name: str) -> Control | None:
        command, _, key = name.partition(":")
        controls = self._session.frame().controls
        return next((each for each in controls if (each.command, each.key or "") == (command, key)), None)
