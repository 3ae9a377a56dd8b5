"""From a connection to a seat. It asks its questions with prompts, so no front end needs special code for it."""

from collections.abc import Awaitable, Callable

from games.engine.events import Plan
from games.engine.keys import UNKNOWN_TOKEN
from games.engine.names import clean_name, same_name, unique
from games.engine.registry import GAMES
from games.engine.seating import why_no_seat
from games.protocol.frames import GO_BACK, Option, Prompt
from games.protocol.requests import LONGEST_NAME, Reason, Refusal
from games.table import owners
from games.table.seat import Seat
from server.hub.hub import CODE_LENGTH, CODE_LETTERS
from server.hub.live_table import LiveTable
from server.hub.seat_connection import SeatConnection
from server.session.albums_and_decks import AlbumAndDeckMenus
from server.session.home_menu import HomeMenu, seat_option
from server.session.home_screen import HomeScreen
from server.session.intent import ASK_FOR_A_CODE, Intent
from server.session.languages import GuestLanguage
from server.session.limits import TOKENS_SLOWED
from server.session.visit import Visit
from words.message import Message, msg
from words.text import excerpt

_LONGEST_MISTYPED_CODE = 5
_CODES_SLOWED = msg("Many wrong table codes have come from your address, so each try now waits its turn.")
_SIT = Option("sit", msg("Take a seat"), msg("Play from the next round, or get your old seat back."))
_JUST_WATCH = Option("/watch", msg("Just watch"))  # It is offered in place of a name, so its id is unlike one.
_WATCH = Option("watch", msg("Watch"), msg("Chat, guess, and take a seat later."))


class _BackToMenu(Exception):
    """Go back to the home menu."""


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
        """If the guest typed a command and it fails, this raises Refusal. Any other guest goes to the home menu."""
        if intent.verb == "home":
            return await self._try_then_show_menu(lambda: self._shortcut(intent.target))
        if intent.verb == "link":
            return await self._try_then_show_menu(lambda: self._follow_link(intent))
        if intent.verb == "tv":
            return await self._connect_tv(intent.target)
        if intent.plan:
            return await self._open(intent.plan)
        if intent.verb == "rejoin":
            return await self._rejoin(intent.target)
        live = await self._find_throttled(intent.target)
        if intent.verb == "watch":
            return await self._watch(live)
        return await self._join(live)

    async def _try_then_show_menu(self, step: Callable[[], Awaitable[SeatConnection]]) -> SeatConnection:
        """Try `step`. If it gives no seat, show the menu again and again until the guest has one."""
        while True:
            try:
                return await step()
            except Refusal as refusal:
                self._notice = refusal.message
            except _BackToMenu:
                pass
            step = self._menu

    async def _follow_link(self, link: Intent) -> SeatConnection:
        """A link leads to the browser's own seat, or else straight to the question of a name."""
        if not link.target:
            seats = self._hub.seats_with_key(self._guest.key)
            mine = [(live, seat) for live, seat in seats if live.table.status != "over" and not live.table.practice]
            if len(mine) == 1 and not link.new_player:
                live, seat = mine[0]
                if owners.had_it_last(seat, self._guest.key):
                    return await self._hub.resume(live, seat, self._guest)
            raise _BackToMenu
        try:
            live = await self._find_throttled(link.target)
        except Refusal as refusal:
            self._notice = refusal.message
            return await self._ask_for_code()
        await live.caught_up()
        own_seats = [] if link.new_player else self._own_seats_at(live)
        if link.seat is not None:
            own_seats = [seat for seat in own_seats if _has_name(live, seat.id, link.seat)]
        if len(own_seats) == 1:
            return await self._hub.resume(live, own_seats[0], self._guest)
        if link.watching:
            self._guest.name = link.seat
            return await self._watch(live)
        return await self._join(live, new_player=not own_seats)

    async def _connect_tv(self, code: str) -> SeatConnection:
        """With no code, it opens a new table."""
        text = msg("Type the table's four-letter code.")
        prompt = Prompt("code", text, "text", limit=40, blank=msg("Start a new table"))
        if code == ASK_FOR_A_CODE:
            code = await self._ask(prompt)
        while True:
            try:
                if not code:
                    return await self._hub.open_for_a_tv(self._guest)
                return await self._hub.connect_tv(await self._find_throttled(code), self._guest)
            except Refusal as refusal:
                if self._guest.client != "web":  # At a terminal it is easier to correct the command.
                    raise
                self._notice = refusal.message
            code = await self._ask(prompt)

    async def _shortcut(self, word: str) -> SeatConnection:
        """Skip the menu for a guest who came with a code, or who has just one seat waiting."""
        if _meant_as_a_code(word):
            return await self._offer_to_join(await self._find_throttled(word))
        waiting = [(live, seat) for live, seat in self._hub.seats_with_key(self._guest.key) if seat.away]
        if word and len(waiting) == 1:
            live, seat = waiting[0]
            if not live.table.practice and (live.table.status != "over" or live.table.roster.attended):
                return await self._hub.resume(live, seat, self._guest)
        raise _BackToMenu

    async def _menu(self) -> SeatConnection:
        menu = HomeMenu(self._hub, self._guest)
        choice = await self._ask_changing(menu.prompt)
        action, _, subject = choice.partition(":")
        if action == "seat":
            code, _, seat_id = subject.partition(":")
            live = self._find(code)
            return await self._hub.resume(live, self._own_seat(live, seat_id), self._guest)
        if action == "table":
            return await self._offer_to_join(self._find(subject), new_player=True)
        if action in ("new", "practice"):
            return await self._open(Plan(subject, practice=action == "practice", preselect=action == "new"))
        if action == "code":
            return await self._ask_for_code()
        menus = AlbumAndDeckMenus(self._services, self._guest, self._directions, self._ask, self._screen.explain_wait)
        if action == "albums":
            self._notice = await menus.albums()
        else:
            self._notice = await menus.decks()
        raise _BackToMenu

    async def _ask_for_code(self) -> SeatConnection:
        text = msg("Type the four-letter code from the host's screen or the TV, or your rejoin token.")
        if connection := await self._ask_until_found(text, msg("go back"), self._by_code_or_token):
            return connection
        raise _BackToMenu

    async def _by_code_or_token(self, typed: str) -> SeatConnection:
        if len(typed) > _LONGEST_MISTYPED_CODE:
            return await self._rejoin(typed)
        return await self._offer_to_join(await self._find_throttled(typed))

    async def _ask_until_found(
        self, text: Message, blank: Message, find: Callable[[str], Awaitable[SeatConnection]]
    ) -> SeatConnection | None:
        """Ask for a code or a token until one works, or the guest leaves it empty."""
        prompt = Prompt("code", text, "text", limit=40, blank=blank)
        while typed := await self._ask(prompt):
            try:
                return await find(typed)
            except Refusal as refusal:
                self._notice = refusal.message
        return None

    async def _offer_to_join(self, live: LiveTable, new_player: bool = False) -> SeatConnection:
        """Join a table. If it has no free seat, or its game is under way, ask the guest first."""
        if not new_player and (seat := await self._returning_seat(live)):
            return await self._hub.resume(live, seat, self._guest)
        reason = _why_no_seat(live)
        if reason and live.table.roster.locked:
            raise Refusal(*reason)
        if reason or live.table.status == "playing":
            text = reason.message if reason else msg("A game is under way at table {code}.", code=live.table.code)
            options = (_WATCH, GO_BACK) if reason else (_SIT, _WATCH, GO_BACK)
            choice = await self._ask(Prompt("arrive", text, options=options))
            if choice == "back":
                raise _BackToMenu
            if choice == "watch" and not reason:
                return await self._watch(live)
        return await self._sit_down(live)

    async def _join(self, live: LiveTable, new_player: bool = False) -> SeatConnection:
        if not new_player and (seat := await self._returning_seat(live)):
            return await self._hub.resume(live, seat, self._guest)
        reason = _why_no_seat(live)
        if reason and live.table.roster.locked:
            raise Refusal(*reason)
        if reason and self._guest.program:  # A person is not refused at a full table: they watch until there is a seat.
            advice = msg("{why} To watch, use: watch {code}", why=reason.message, code=live.table.code)
            raise Refusal(reason.code, advice)
        return await self._sit_down(live)

    async def _sit_down(self, live: LiveTable) -> SeatConnection:
        """A name alone never gets a seat back. If it is an away player's name, ask for that seat's rejoin token."""
        name_was_given = self._guest.name is not None
        if not name_was_given and self._guest.client == "web" and await self._ask_name(live, (_JUST_WATCH,)):
            return await self._watch(live)
        await self._ask_name(live)
        name = self._guest.name or ""
        away_name = next((seat.name for seat in live.table.seats if _is_waiting_for(seat, name)), None)
        # A page never shows the token, so its guest has none to give.
        may_have_a_token = not self._guest.program and self._guest.client != "web"
        if away_name and not name_was_given and may_have_a_token:
            text = msg(
                "A seat is being kept for {name}. If it is yours, type your rejoin token, if you have one.",
                name=away_name,
            )
            if connection := await self._ask_until_found(text, msg("let the host decide"), self._rejoin):
                return connection
        return await self._hub.join(live, self._guest)

    async def _returning_seat(self, live: LiveTable) -> Seat | None:
        """The seat here that this key has sat in, if the guest wants it back. One key may be several players."""
        if not any(owners.may_take(seat, self._guest.key) for seat in live.table.seats):
            return None
        await live.caught_up()  # Their old connection may have just dropped, and that may not be saved yet.
        while live.has_pending_connection:  # Another guest with the same key may be taking one of these seats.
            await live.caught_up()
        name = self._guest.name
        mine = [seat for seat in self._own_seats_at(live) if name is None or _has_name(live, seat.id, name)]
        away = [seat for seat in mine if seat.away]
        if not mine:
            return None
        if len(away) == 1:
            return away[0]
        if self._guest.program:
            # Several programs may share one key. So a program takes a connected seat only if another key is using it.
            taken = [seat for seat in mine if not owners.had_it_last(seat, self._guest.key)]
            return next(iter(away + taken), None)
        options = (
            *(seat_option(str(seat.id), live, seat) for seat in away),
            Option("new", msg("Join as a new player")),
            *(seat_option(str(seat.id), live, seat) for seat in mine if not seat.away),
        )
        choice = await self._ask(Prompt("who", msg("You already have a seat here."), options=options))
        return None if choice == "new" else self._own_seat(live, choice)

    def _own_seats_at(self, live: LiveTable) -> list[Seat]:
        return [seat for table, seat in self._hub.seats_with_key(self._guest.key) if table is live]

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
        self._languages.use_saved()  # The language decides the new table's deck, and what practice bots speak.
        return await self._hub.open(plan, self._guest)

    async def _rejoin(self, token: str) -> SeatConnection:
        await self._services.tokens.wait_for_turn(self._guest.address, lambda: self._screen.explain_wait(TOKENS_SLOWED))
        if found := self._hub.seat_with_link(token):
            return await self._hub.resume(*found, self._guest, "link")
        if found := self._hub.seat_with_token(token):
            return await self._hub.resume(*found, self._guest, "token")
        self._services.tokens.count_wrong(self._guest.address)
        raise Refusal(*UNKNOWN_TOKEN)

    async def _find_throttled(self, code: str) -> LiveTable:
        """Like `_find`, for a code that the guest has typed. Wrong codes are counted, to slow down guessing."""
        await self._services.codes.wait_for_turn(self._guest.address, lambda: self._screen.explain_wait(_CODES_SLOWED))
        if self._hub.find(code) is None:
            self._services.codes.count_wrong(self._guest.address)
        return self._find(code)

    def _find(self, code: str) -> LiveTable:
        live = self._hub.find(code)
        if live is None:
            unknown = msg("There is no table {code}. The four-letter code is on the host's screen, and on the TV.")
            raise Refusal("unknown_table", unknown.filled(code=excerpt(code)[:12].upper()))
        return live

    async def _ask_name(self, live: LiveTable | None, extras: tuple[Option, ...] = ()) -> str | None:
        """Sets the guest's name, unless they choose one of `extras`. It then returns that."""
        guest = self._guest
        if guest.name is not None:
            return None
        usual_name = self._hub.store.profile(guest.key).name if guest.key else None
        if usual_name and live and unique(live.table, usual_name) != usual_name:
            usual_name = None
        if guest.program:
            guest.name = usual_name
            return None
        while guest.name is None:
            prompt = Prompt("name", _name_question(live), "text", default=usual_name, extras=extras, limit=LONGEST_NAME)
            typed = await self._ask(prompt)
            if typed in [extra.id for extra in extras]:
                return typed
            try:
                guest.name = _free_name(live, clean_name(typed or usual_name or ""))
            except Refusal as refusal:
                self._notice = refusal.message
        return None

    async def _ask(self, prompt: Prompt) -> str:
        return await self._ask_changing(lambda: prompt)

    async def _ask_changing(self, prompt: Callable[[], Prompt]) -> str:
        notice, self._notice = self._notice, None
        return await self._screen.ask(prompt, notice)


def _name_question(live: LiveTable | None) -> Message:
    if live is None:
        return msg("What is your name?")
    return msg("{game} at table {code}. What is your name?", game=GAMES[live.table.game].title, code=live.table.code)


def _free_name(live: LiveTable | None, name: str) -> str:
    """The name of somebody who is away or asleep is allowed, because this may be that person on another device."""
    awake = [each.seat for each in live.connections.values() if not each.asleep] if live else []
    if live and any(_has_name(live, seat, name) for seat in awake):
        taken = msg("Somebody here is already called '{name}'. Add a letter, or choose another name.", name=name)
        raise Refusal("bad_name", taken)
    return name


def _has_name(live: LiveTable, seat_id: int, name: str) -> bool:
    """Whether that seat has, or any that shares its device."""
    return any(same_name(seat.name, name) for seat in live.table.roster.sharing(seat_id))


def _why_no_seat(live: LiveTable) -> Reason | None:
    """If the host has promised a seat to a name, don't refuse yet: this guest has not given their name."""
    return None if any(seat.open_to_name for seat in live.table.seats) else why_no_seat(live.table)


def _is_waiting_for(seat: Seat, name: str) -> bool:
    return seat.away and not seat.open_to_name and same_name(seat.name, name)


def _meant_as_a_code(word: str) -> bool:
    """Whether an SSH user name looks like a table code. A mistyped code gets an error, but `john` does not."""
    if len(word) != CODE_LENGTH or word == "GAME":
        return False
    return word.isupper() or set(word.upper()) <= set(CODE_LETTERS)
