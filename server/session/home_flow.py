"""From a connection to a seat. It asks with frames and prompts, so every front end shows it unchanged."""

from collections.abc import Awaitable, Callable

from decks.library.library import BUILT_IN
from games.engine.events import Plan
from games.engine.seating import clean_name, same_name, why_no_seat
from games.kit.table import Seat
from games.protocol.frames import Option, Prompt
from games.protocol.requests import LONGEST_NAME, Refusal
from server.hub.hub import CODE_LETTERS, Guest
from server.hub.live_table import LiveTable, SeatConnection
from server.session.home_menu import home_menu, seat_option
from server.session.intent import Intent
from server.session.services import Services
from words.text import one_line

_LONGEST_MISTYPED_CODE = 5

# Given a maker of the prompt, which may change while it is open, and a notice to show with it.
Asker = Callable[[Callable[[], Prompt], str | None], Awaitable[str]]


class _Back(Exception):
    """The guest has changed their mind."""


class HomeFlow:
    def __init__(self, services: Services, guest: Guest, ask: Asker) -> None:
        self._services, self._hub, self._guest, self._asker = services, services.hub, guest, ask
        self._notice: str | None = None

    async def enter(self, entry: Intent) -> SeatConnection:
        """A command that fails raises Refusal. A guest who gave none is shown what else they can do."""
        if entry.verb == "home":
            return await self._home(lambda: self._by_user_name(entry.target))
        if entry.plan:
            return await self._open(entry.plan)
        if entry.verb == "rejoin":
            return await self._rejoin(entry.target)
        live = await self._find(entry.target)
        return await (self._watch(live) if entry.verb == "watch" else self._join(live))

    async def _home(self, shortcut: Callable[[], Awaitable[SeatConnection]]) -> SeatConnection:
        step = shortcut
        while True:
            try:
                return await step()
            except Refusal as refusal:
                self._notice = str(refusal)
            except _Back:
                pass
            step = self._menu

    async def _by_user_name(self, user: str) -> SeatConnection:
        if _meant_as_a_code(user):
            return await self._approach(await self._find(user))
        waiting = [(live, seat) for live, seat in self._hub.seats_with_key(self._guest.key) if seat.away]
        if user and len(waiting) == 1:
            live, seat = waiting[0]
            if not live.table.practice and (live.table.status != "over" or live.table.attended):
                return self._hub.resume(live, seat, self._guest)
        raise _Back

    async def _menu(self) -> SeatConnection:
        action, _, subject = (await self._ask(lambda: home_menu(self._hub, self._guest.key))).partition(":")
        if action == "seat":
            code, _, seat_id = subject.partition(":")
            live = await self._find(code)
            return self._hub.resume(live, self._own_seat(live, seat_id), self._guest)
        if action == "table":
            return await self._approach(await self._find(subject), new_player=True)
        if action in ("new", "practice"):
            return await self._open(Plan(subject, practice=action == "practice"))
        text = "Type a table's four-letter code, or your rejoin token."
        if link := await self._until_found(text, "go back", self._by_code_or_token):
            return link
        raise _Back

    async def _by_code_or_token(self, typed: str) -> SeatConnection:
        if len(typed) > _LONGEST_MISTYPED_CODE:
            return await self._rejoin(typed)
        return await self._approach(await self._find(typed))

    async def _until_found(
        self, text: str, blank: str, find: Callable[[str], Awaitable[SeatConnection]]
    ) -> SeatConnection | None:
        """Ask for a code or a token until one works, or the guest leaves it empty."""
        prompt = Prompt("code", text, "text", limit=40, blank=blank)
        while typed := await self._ask(lambda: prompt):
            try:
                return await find(typed)
            except Refusal as refusal:
                self._notice = str(refusal)
        return None

    async def _approach(self, live: LiveTable, new_player: bool = False) -> SeatConnection:
        """Join a table, first offering whatever else can be done if that is not straightforward."""
        if not new_player and (seat := await self._returning_seat(live)):
            return self._hub.resume(live, seat, self._guest)
        reason = why_no_seat(live.table)
        if reason and live.table.locked:
            raise Refusal(reason)
        if reason or live.table.status == "playing":
            sit = () if reason else (Option("sit", "Take a seat", "You play from the next round."),)
            options = (
                *sit,
                Option("watch", "Watch", "Chat, guess along, and sit down later."),
                Option("back", "Go back"),
            )
            text = reason or f"A game is under way at table {live.table.code}."
            choice = await self._ask(lambda: Prompt("arrive", text, options=options))
            if choice == "back":
                raise _Back
            if choice == "watch":
                return await self._watch(live)
        return await self._sit_down(live)

    async def _join(self, live: LiveTable) -> SeatConnection:
        if seat := await self._returning_seat(live):
            return self._hub.resume(live, seat, self._guest)
        if reason := why_no_seat(live.table):
            raise Refusal(reason if live.table.locked else f"{reason} You can look on with: watch {live.table.code}")
        return await self._sit_down(live)

    async def _sit_down(self, live: LiveTable) -> SeatConnection:
        """A name never gets a seat back, but one that matches an empty seat is a reason to ask for its token."""
        name_was_given = self._guest.name is not None
        await self._ask_name(live)
        name = self._guest.name or ""
        away = next((seat.name for seat in live.table.seats if seat.away and same_name(seat.name, name)), None)
        if away and not name_was_given and self._guest.client != "json":
            text = f"A seat is being kept for {away}. If it is yours, type the rejoin token that your screen showed."
            if link := await self._until_found(text, "join as someone new", self._rejoin):
                return link
        return self._hub.join(live, self._guest)

    async def _returning_seat(self, live: LiveTable) -> Seat | None:
        """The seat here that this key has sat in, if the guest wants it back. One key may be several players."""
        name = self._guest.name
        mine = [seat for table, seat in self._hub.seats_with_key(self._guest.key) if table is live]
        mine = [seat for seat in mine if name is None or same_name(seat.name, name)]
        away = [seat for seat in mine if seat.away]
        if not mine:
            return None
        if len(away) == 1:
            return away[0]
        if self._guest.client == "json":  # A program is never asked, and takes a seat over only by its token.
            return next(iter(away), None)
        options = (
            *(seat_option(str(seat.id), live, seat) for seat in away),
            Option("new", "Join as a new player"),
            *(seat_option(str(seat.id), live, seat) for seat in mine if not seat.away),
        )
        choice = await self._ask(lambda: Prompt("who", "Your SSH key already has a seat here.", options=options))
        return None if choice == "new" else self._own_seat(live, choice)

    def _own_seat(self, live: LiveTable, seat_id: str) -> Seat:
        seat = live.table.seat(int(seat_id))
        if seat is None or seat.key != self._guest.key:
            raise Refusal("That seat is no longer yours.")
        return seat

    async def _watch(self, live: LiveTable) -> SeatConnection:
        await self._ask_name(live)
        return self._hub.join(live, self._guest, watching=True)

    async def _open(self, plan: Plan) -> SeatConnection:
        if plan.settings.get("deck", BUILT_IN[0]) not in BUILT_IN:
            await self._services.decks.refresh()
        if self._guest.name is None:
            self._hub.draft(plan, self._guest)  # Refuse a bad plan before asking anything.
            await self._ask_name(None)
        return self._hub.open(plan, self._guest)

    async def _rejoin(self, token: str) -> SeatConnection:
        await self._services.codes.turn(self._guest.address)
        found = self._hub.seat_with_token(token)
        if found is None:
            self._services.codes.wrong(self._guest.address)
            raise Refusal("No seat has that rejoin token. Check it, or join with the table's code.")
        return self._hub.resume(*found, self._guest)

    async def _find(self, code: str) -> LiveTable:
        await self._services.codes.turn(self._guest.address)
        live = self._hub.find(code)
        if live is None:
            self._services.codes.wrong(self._guest.address)
            raise Refusal(f"There is no table {one_line(code)[:12].upper()}. Check its four-letter code and try again.")
        return live

    async def _ask_name(self, live: LiveTable | None) -> None:
        guest = self._guest
        if guest.name is not None:
            return
        known = self._hub.store.profile(guest.key).name if guest.key else None
        if known and live and any(same_name(seat.name, known) for seat in live.table.everyone):
            known = None
        if guest.client == "json":
            guest.name = known
            return
        prompt = Prompt("name", "What is your name?", "text", default=known, limit=LONGEST_NAME)
        while guest.name is None:
            try:
                guest.name = clean_name(await self._ask(lambda: prompt) or known or "")
            except Refusal as refusal:
                self._notice = str(refusal)

    async def _ask(self, prompt: Callable[[], Prompt]) -> str:
        notice, self._notice = self._notice, None
        return await self._asker(prompt, notice)


def _meant_as_a_code(user: str) -> bool:
    """So that a mistyped code is pointed out, and `ssh john@host` is not."""
    return len(user) == 4 and user != "GAME" and (user.isupper() or set(user.upper()) <= set(CODE_LETTERS))
