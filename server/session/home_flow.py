"""From a connection to a seat. It asks with prompts, so every front end shows it unchanged."""

from collections.abc import Awaitable, Callable

from games.engine.events import Plan
from games.engine.keys import UNKNOWN_TOKEN
from games.engine.names import clean_name, same_name
from games.engine.seating import why_no_seat
from games.protocol.frames import GO_BACK, Option, Prompt
from games.protocol.requests import LONGEST_NAME, Reason, Refusal
from games.table import owners
from games.table.seat import Seat
from server.hub.connection import SeatConnection
from server.hub.hub import CODE_LENGTH, CODE_LETTERS
from server.hub.live_table import LiveTable
from server.session.belongings import Belongings
from server.session.home_menu import HomeMenu, seat_option
from server.session.home_screen import HomeScreen
from server.session.intent import Intent
from server.session.languages import GuestLanguage
from server.session.limits import TOKENS_SLOWED
from server.session.visit import Visit
from words.message import Message, msg
from words.text import excerpt

_LONGEST_MISTYPED_CODE = 5
_CODES_SLOWED = msg("Many wrong table codes have come from your address, so each try now waits its turn.")
_SIT = Option("sit", msg("Take a seat"), msg("You play from the next round."))
_WATCH = Option("watch", msg("Watch"), msg("Chat, guess along, and sit down later."))


class _Back(Exception):
    """The guest has changed their mind."""


class HomeFlow:
    def __init__(self, visit: Visit, screen: HomeScreen, languages: GuestLanguage, notice: Message | None) -> None:
        self._services = visit.services
        self._hub = visit.services.hub
        self._guest = visit.guest
        self._directions = visit.directions
        self._screen = screen
        self._languages = languages
        self._notice = notice

    async def enter(self, intent: Intent) -> SeatConnection:
        """A command that fails raises Refusal. A guest who gave none is shown what else they can do."""
        if intent.verb == "home":
            return await self._home(lambda: self._shortcut(intent.target))
        if intent.verb == "link":
            return await self._home(lambda: self._follow(intent))
        if intent.verb == "tv":
            return await self._show(intent.target)
        if intent.plan:
            return await self._open(intent.plan)
        if intent.verb == "rejoin":
            return await self._rejoin(intent.target)
        live = await self._guess_code(intent.target)
        return await (self._watch(live) if intent.verb == "watch" else self._join(live))

    async def _home(self, step: Callable[[], Awaitable[SeatConnection]]) -> SeatConnection:
        while True:
            try:
                return await step()
            except Refusal as refusal:
                self._notice = refusal.message
            except _Back:
                pass
            step = self._menu

    async def _follow(self, link: Intent) -> SeatConnection:
        """A link leads to the browser's own seat, or else straight to the question of a name."""
        if not link.target:
            seats = self._hub.seats_with_key(self._guest.key)
            mine = [(live, seat) for live, seat in seats if live.table.status != "over" and not live.table.practice]
            if len(mine) == 1 and owners.had_it_last(mine[0][1], self._guest.key) and not link.new_player:
                return await self._hub.resume(*mine[0], self._guest)
            raise _Back
        try:
            live = await self._guess_code(link.target)
        except Refusal as refusal:
            self._notice = refusal.message
            return await self._typed_code()
        await live.caught_up()
        mine = [(live, seat) for table, seat in self._hub.seats_with_key(self._guest.key) if table is live]
        mine = [found for found in mine if link.seat in (None, found[1].name) and not link.new_player]
        if len(mine) == 1:
            return await self._hub.resume(*mine[0], self._guest)
        if link.watching:
            self._guest.name = link.seat
            return await self._watch(live)
        return await self._join(live, new_player=not mine)

    async def _show(self, code: str) -> SeatConnection:
        prompt = Prompt("code", msg("Type the table's four-letter code."), "text", limit=40)
        while True:
            try:
                return await self._hub.connect_tv(await self._guess_code(code), self._guest)
            except Refusal as refusal:
                if self._guest.client != "web":  # At a terminal it is easier to mend the command.
                    raise
                self._notice = refusal.message
            code = await self._ask_this(prompt)

    async def _shortcut(self, word: str) -> SeatConnection:
        """Skip the menu for a guest who came with a code, or who has just one seat waiting."""
        if _meant_as_a_code(word):
            return await self._offer_to_join(await self._guess_code(word))
        waiting = [(live, seat) for live, seat in self._hub.seats_with_key(self._guest.key) if seat.away]
        if word and len(waiting) == 1:
            live, seat = waiting[0]
            if not live.table.practice and (live.table.status != "over" or live.table.roster.attended):
                return await self._hub.resume(live, seat, self._guest)
        raise _Back

    async def _menu(self) -> SeatConnection:
        action, _, subject = (await self._ask(HomeMenu(self._hub, self._guest).prompt)).partition(":")
        if action == "seat":
            code, _, seat_id = subject.partition(":")
            live = self._find(code)
            return await self._hub.resume(live, self._own_seat(live, seat_id), self._guest)
        if action == "table":
            return await self._offer_to_join(self._find(subject), new_player=True)
        if action in ("new", "practice"):
            return await self._open(Plan(subject, practice=action == "practice", preselect=action == "new"))
        if action == "code":
            return await self._typed_code()
        own = Belongings(self._services, self._guest, self._directions, self._ask_this, self._screen.explain_wait)
        self._notice = await (own.albums() if action == "albums" else own.decks())
        raise _Back

    async def _typed_code(self) -> SeatConnection:
        text = msg("Type the four-letter code from the host's screen or the TV, or your rejoin token.")
        if connection := await self._until_found(text, msg("go back"), self._by_code_or_token):
            return connection
        raise _Back

    async def _by_code_or_token(self, typed: str) -> SeatConnection:
        if len(typed) > _LONGEST_MISTYPED_CODE:
            return await self._rejoin(typed)
        return await self._offer_to_join(await self._guess_code(typed))

    async def _until_found(
        self, text: Message, blank: Message, find: Callable[[str], Awaitable[SeatConnection]]
    ) -> SeatConnection | None:
        """Ask for a code or a token until one works, or the guest leaves it empty."""
        prompt = Prompt("code", text, "text", limit=40, blank=blank)
        while typed := await self._ask_this(prompt):
            try:
                return await find(typed)
            except Refusal as refusal:
                self._notice = refusal.message
        return None

    async def _offer_to_join(self, live: LiveTable, new_player: bool = False) -> SeatConnection:
        """Join a table, first offering whatever else can be done if that is not straightforward."""
        if not new_player and (seat := await self._returning_seat(live)):
            return await self._hub.resume(live, seat, self._guest)
        reason = _why_no_seat(live)
        if reason and live.table.roster.locked:
            raise Refusal(*reason)
        if reason or live.table.status == "playing":
            text = reason.message if reason else msg("A game is under way at table {code}.", code=live.table.code)
            options = (_WATCH, GO_BACK) if reason else (_SIT, _WATCH, GO_BACK)
            choice = await self._ask_this(Prompt("arrive", text, options=options))
            if choice == "back":
                raise _Back
            if choice == "watch" and not reason:
                return await self._watch(live)
        return await self._sit_down(live)

    async def _join(self, live: LiveTable, new_player: bool = False) -> SeatConnection:
        if not new_player and (seat := await self._returning_seat(live)):
            return await self._hub.resume(live, seat, self._guest)
        # A person is never turned away for being one too many: they watch until there is a seat.
        if (reason := _why_no_seat(live)) and (self._guest.program or live.table.roster.locked):
            advice = msg("{why} You can look on with: watch {code}", why=reason.message, code=live.table.code)
            raise Refusal(reason.code, reason.message if live.table.roster.locked else advice)
        return await self._sit_down(live)

    async def _sit_down(self, live: LiveTable) -> SeatConnection:
        """A name never gets a seat back, but one that matches an empty seat is a reason to ask for its token."""
        name_was_given = self._guest.name is not None
        await self._ask_name(live)
        name = self._guest.name or ""
        away = next((seat.name for seat in live.table.seats if _is_kept_for(seat, name)), None)
        # A page never shows the token, so its guest has none to give.
        if away and not name_was_given and not self._guest.program and self._guest.client != "web":
            text = msg(
                "A seat is being kept for {name}. If it is yours, type the rejoin token that you got when you left.",
                name=away,
            )
            if connection := await self._until_found(text, msg("let the host decide"), self._rejoin):
                return connection
        return await self._hub.join(live, self._guest)

    async def _returning_seat(self, live: LiveTable) -> Seat | None:
        """The seat here that this key has sat in, if the guest wants it back. One key may be several players."""
        if not any(owners.may_take(seat, self._guest.key) for seat in live.table.seats):
            return None
        await live.caught_up()  # The drop that they are coming back from may still be being saved.
        while live.has_pending_connection:  # And so may another guest's return, with the same key.
            await live.caught_up()
        name = self._guest.name
        mine = [seat for table, seat in self._hub.seats_with_key(self._guest.key) if table is live]
        mine = [seat for seat in mine if name is None or same_name(seat.name, name)]
        away = [seat for seat in mine if seat.away]
        if not mine:
            return None
        if len(away) == 1:
            return away[0]
        if self._guest.program:  # One key may be several programs, so it takes over only from another key.
            taken = [seat for seat in mine if not owners.had_it_last(seat, self._guest.key)]
            return next(iter(away + taken), None)
        options = (
            *(seat_option(str(seat.id), live, seat) for seat in away),
            Option("new", msg("Join as a new player")),
            *(seat_option(str(seat.id), live, seat) for seat in mine if not seat.away),
        )
        choice = await self._ask_this(Prompt("who", msg("You already have a seat here."), options=options))
        return None if choice == "new" else self._own_seat(live, choice)

    def _own_seat(self, live: LiveTable, seat_id: str) -> Seat:
        seat = live.table.seat(int(seat_id))
        if seat is None or not owners.may_take(seat, self._guest.key):
            raise Refusal("not_at_table", msg("That seat is no longer yours."))
        return seat

    async def _watch(self, live: LiveTable) -> SeatConnection:
        await self._ask_name(live)
        return await self._hub.join(live, self._guest, watching=True)

    async def _open(self, plan: Plan) -> SeatConnection:
        if "deck" in plan.settings:
            await self._services.decks.refresh_for(plan.settings["deck"])
        if self._guest.name is None:
            self._hub.new_table(plan, self._guest)  # Refuse a bad plan before asking anything.
            await self._ask_name(None)
        self._languages.recall()  # The new table's deck, and a practice's bots, follow it.
        return await self._hub.open(plan, self._guest)

    async def _rejoin(self, token: str) -> SeatConnection:
        await self._services.tokens.turn(self._guest.address, lambda: self._screen.explain_wait(TOKENS_SLOWED))
        if found := self._hub.seat_with_link(token):
            return await self._hub.resume(*found, self._guest, "link")
        if found := self._hub.seat_with_token(token):
            return await self._hub.resume(*found, self._guest, "token")
        self._services.tokens.wrong(self._guest.address)
        raise Refusal(*UNKNOWN_TOKEN)

    async def _guess_code(self, code: str) -> LiveTable:
        await self._services.codes.turn(self._guest.address, lambda: self._screen.explain_wait(_CODES_SLOWED))
        if self._hub.find(code) is None:
            self._services.codes.wrong(self._guest.address)
        return self._find(code)

    def _find(self, code: str) -> LiveTable:
        live = self._hub.find(code)
        if live is None:
            unknown = msg("There is no table {code}. The four-letter code is on the host's screen, and on the TV.")
            raise Refusal("unknown_table", unknown.filled(code=excerpt(code)[:12].upper()))
        return live

    async def _ask_name(self, live: LiveTable | None) -> None:
        guest = self._guest
        if guest.name is not None:
            return
        known = self._hub.store.profile(guest.key).name if guest.key else None
        if known and live and any(same_name(seat.name, known) for seat in live.table.roster.everyone):
            known = None
        if guest.program:
            guest.name = known
            return
        prompt = Prompt("name", msg("What is your name?"), "text", default=known, limit=LONGEST_NAME)
        while guest.name is None:
            try:
                guest.name = clean_name(await self._ask_this(prompt) or known or "")
            except Refusal as refusal:
                self._notice = refusal.message

    async def _ask_this(self, prompt: Prompt) -> str:
        return await self._ask(lambda: prompt)

    async def _ask(self, prompt: Callable[[], Prompt]) -> str:
        notice, self._notice = self._notice, None
        return await self._screen.ask(prompt, notice)


def _why_no_seat(live: LiveTable) -> Reason | None:
    """Whether a seat that the host has promised to a name is this guest's can be told only once they give theirs."""
    return None if any(seat.open_to_name for seat in live.table.seats) else why_no_seat(live.table)


def _is_kept_for(seat: Seat, name: str) -> bool:
    return seat.away and not seat.open_to_name and same_name(seat.name, name)


def _meant_as_a_code(word: str) -> bool:
    """So that a mistyped code is pointed out, and `ssh john@host` is not."""
    return len(word) == CODE_LENGTH and word != "GAME" and (word.isupper() or set(word.upper()) <= set(CODE_LETTERS))
