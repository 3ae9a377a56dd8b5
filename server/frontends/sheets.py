"""What a guest opens over the page: the menu, the rules, and a command's questions."""

from msgspec import Struct

from games.presenter.presenter import Presenter
from games.protocol.requests import Refusal, Value
from server.session.guest_session import GuestSession
from web.page import Sheet
from words.message import msg

_BEFORE_LEAVING = msg("To keep your seat, just close this page. Give it up?")


class Use(Struct, frozen=True):
    """A button or a form that is not the game's prompt. It names a control, or one of the cases in `Sheets.use`."""

    use: str
    value: Value | None = None


class Sheets:
    def __init__(self, session: GuestSession, presenter: Presenter) -> None:
        self._session = session
        self._presenter = presenter
        self._open: Sheet | None = None
        self._opened_in_step = 0
        self._hidden_in_step: int | None = None

    def current(self) -> Sheet | None:
        """A reading is shown only once, so a sheet that was open before it gives way, and comes back afterwards."""
        step = self._presenter.frame.step
        if self._presenter.stage.reading and step != self._opened_in_step:
            self._hidden_in_step = step
        if step == self._hidden_in_step:
            return None
        question = self._presenter.dialog.question
        return Sheet("ask", (question,)) if question else self._open

    async def use(self, sent: Use) -> None:
        """A refusal leaves the sheet open, with all that was typed in it."""
        self._opened_in_step = self._presenter.frame.step
        self._hidden_in_step = None
        match sent.use:
            case "close":
                self._show(None)
            case "menu" | "invite":
                self._show(Sheet(sent.use))
            case "rules":
                self._show(Sheet("rules", (self._session.rules(),)))
            case "transfer":
                self._show(Sheet("transfer", await self._session.ways_back.offer_link()))
            case "skip_ahead":
                self._presenter.skip_ahead()
            case _:
                await self._use_the_dialog(sent)
                self._open = None

    async def _use_the_dialog(self, sent: Use) -> None:
        dialog = self._presenter.dialog
        if sent.use == "answer":
            await dialog.answer("" if sent.value is None else sent.value)
        elif sent.use == "leave":
            await dialog.give_up_seat(then_go_home=True, warning=_BEFORE_LEAVING)
        elif control := self._presenter.frame.control(sent.use):
            await dialog.use(control, sent.value)
        else:
            raise Refusal("too_late", msg("That can't be done now."))

    def _show(self, sheet: Sheet | None) -> None:
        self._presenter.dialog.close()
        self._open = sheet
