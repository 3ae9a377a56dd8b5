"""What each connected seat is shown: its frame, its controls and its clock."""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from functools import partial
from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from decks.library.catalog import Catalog
from games.engine import asking, controls, deck_choice, devices, frames, lobby, results, settings, shared_screen
from games.engine.narrow_table import NarrowTable
from games.engine.registry import GAMES
from games.kit.asks import READY, Ask
from games.kit.phase import Scene
from games.protocol.frames import Frame, Timed
from games.protocol.panels import Lobby, SettingView
from games.table.seat import Seat
from games.table.table import Table
from words.message import NOTHING, Message, msg

SHARED_SCREEN = 0  # The id of no seat. Its view is what a TV shows: all that is public, and nothing else.

_SCREEN_LOST = msg(
    "A fault in the server has broken your screen. Your seat is kept. The host can skip, or end the game."
)


class TimedFrame(Struct, frozen=True):
    """A frame that stays the same while time passes, and two moments in the game's time."""

    frame: Frame
    step_began: float
    timer_ends: float | None = None

    def at(self, game_time: float) -> Frame:
        """The frame with the seconds that have passed, and those that are left."""
        elapsed = round(game_time - self.step_began, 3)
        if self.timer_ends is None:
            return replace(self.frame, elapsed=elapsed)
        left = round(max(0.0, self.timer_ends - game_time), 2)
        prompt = self.frame.prompt
        if prompt and prompt.seconds is not None:
            prompt = replace(prompt, seconds=ceil(left))
        return replace(self.frame, elapsed=elapsed, seconds=left, prompt=prompt)


def new_screen(table: Table) -> int:
    """The id for a TV that starts now: minus the number of chat lines so far, which it must not be shown."""
    return SHARED_SCREEN - table.chat.count


def is_screen(viewer: int) -> bool:
    return viewer <= SHARED_SCREEN


def viewers(table: Table, ids: Collection[int] = (SHARED_SCREEN,)) -> list[Seat]:
    """Everybody at the table, and a seat of no role for each TV among `ids`."""
    # A TV's id says how many lines of chat it has missed: see `new_screen`.
    screens = (Seat(viewer, "", "watcher", first_line=1 - viewer) for viewer in ids if is_screen(viewer))
    return [*table.roster.everyone, *screens]


def views(
    table: Table,
    seat_ids: Collection[int],
    catalog: Catalog,
    stopped: Message | None = None,
    all_nights: results.AllNights | None = None,
) -> dict[int, TimedFrame]:
    """The frame of each of these seats. `stopped` says why the hub has stopped the clock, if it has."""
    asks = {} if table.clock.faulty else asking.open_asks(table, catalog)
    public = frames.public_frame(table)
    if stopped:
        public = replace(public, notice=stopped, ticking=False)
    changeable = tuple(settings.shown(table, catalog))
    if table.status == "lobby":
        scene_of = _lobby_scenes(table, catalog, changeable, all_nights or {})
    else:
        scene_of = partial(frames.game_scene, table)

    def frame_of(seat: Seat, viewer: int) -> Frame:
        frame = frames.seat_frame(public, table, seat, scene_of(viewer), asks.get(seat.id))
        return _hide_timed_panels_if_stopped(frame)

    shown = {}
    for viewer in viewers(table, seat_ids):
        if viewer.id not in seat_ids:
            continue
        seat = table.roster.in_hand(viewer)
        frame = frame_of(seat, seat.id)
        timer_ends = _timer_ends(table, seat)
        if is_screen(seat.id):
            frame = shared_screen.frame_for(table, frame)
        else:
            frame = replace(frame, controls=controls.offered(table, seat, changeable))
        if table.roster.device_of(seat.id):
            without_secrets = frame_of(replace(seat, delayed_chat=[]), SHARED_SCREEN)
            frame = devices.frame_for(table, seat, frame, without_secrets)
        if is_screen(seat.id) and not table.clock.held_by and _goes_on_by_itself(asks):
            frame = replace(frame, headline=frames.GOING_ON)
            timer_ends = None
        shown[viewer.id] = TimedFrame(frame, table.clock.step_began, timer_ends)
    return shown


def _timer_ends(table: Table, seat: Seat) -> float | None:
    """The seat's own timer, or else whichever ends soonest."""
    if seat.open_prompt and seat.open_prompt.timer:
        return table.clock.timers[seat.open_prompt.timer]
    return min(table.clock.timers.values(), default=None)


def _lobby_scenes(
    table: Table, catalog: Catalog, changeable: tuple[SettingView, ...], all_nights: results.AllNights
) -> Callable[[int], Scene]:
    """Returns a function that makes a seat's scene, so that the work that all seats share is done only once."""
    game = GAMES[table.game]
    narrow = NarrowTable(table)
    blurb = game.blurb
    if deck := deck_choice.suggested_deck(table, catalog):
        blurb = msg("The deck '{deck}' is in the host's language. Choose it under Deck.", deck=deck)
    minutes = game.minutes(narrow) if len(table.seats) > 1 else None
    panel = Lobby(
        blurb,
        changeable,
        minutes=max(5, 5 * round(minutes / 5)) if minutes else None,
        photos_coming=sum(seat.photos_coming for seat in table.seats),
        deck_lasts=lobby.how_long_the_deck_lasts(table, catalog) if minutes else NOTHING,
        lesson=game.lesson_pictures,
    )
    headline = _lobby_headline(table, catalog)
    standings = results.standings(table, all_nights)
    for_the_host = replace(panel, samples=deck_choice.samples(table, catalog))

    def scene(seat_id: int) -> Scene:
        seat = table.seat(seat_id)
        chooses_by_eye = seat is not None and seat_id == table.roster.host and not seat.is_program
        panels = game.lobby_panels(for_the_host if chooses_by_eye else panel, narrow, seat_id)
        return Scene(headline, [*panels, *standings], msg("lobby"), game.blurb)

    return scene


def without_the_game(table: Table, seat: Seat) -> TimedFrame:
    """For a seat whose view can't be built: the table, the chat, and whichever controls still work."""
    offered = []
    for command, definition in controls.definitions(table).items():
        with suppress(Exception):  # A check may run the very code that has failed.
            offered.append(controls.offer(table, seat, command, definition))
    seat = replace(seat, guessing=None)  # A spectator's question comes from the game.
    frame = frames.seat_frame(frames.table_frame(table, {}, {}), table, seat, Scene(NOTHING, ()), None)
    frame = replace(frame, notice=_SCREEN_LOST, controls=tuple(filter(None, offered)))
    if is_screen(seat.id):
        frame = shared_screen.without_hidden_chat_and_code(table, frame)
    return TimedFrame(frame, table.clock.step_began)


def _goes_on_by_itself(asks: Mapping[int, Ask]) -> bool:
    return bool(asks) and all(ask.timer and ask.prompt.auto and ask.prompt.text is READY.text for ask in asks.values())


def _hide_timed_panels_if_stopped(frame: Frame) -> Frame:
    """While the clock is stopped, hide a timed panel and its prompt. Otherwise a pause would give time to study it."""
    if frame.ticking or frame.panel(Timed) is None:
        return frame
    return replace(frame, panels=tuple(panel for panel in frame.panels if not isinstance(panel, Timed)), prompt=None)


def _lobby_headline(table: Table, catalog: Catalog) -> Message:
    if table.roster.host is None:
        return msg("The first to join is the host.")
    if reason := lobby.why_not_start(table, catalog):
        return reason
    return msg("Waiting for {host} to start the game.", host=table.name(table.roster.host))
