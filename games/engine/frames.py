"""Frames, built up from what one seat may know. A secret is never copied in and then taken out."""

from collections.abc import Mapping
from math import ceil

from msgspec.structs import replace

from games.engine import asking, facts, favourites, guessing, results, rules, seating, timing
from games.engine.narrow_table import NarrowTable
from games.engine.registry import GAMES
from games.kit.asks import READY, Ask
from games.kit.phase import Scene
from games.kit.settings import PRESET
from games.protocol.frames import Frame, Panel, Prompt, SeatView
from games.protocol.panels import Chat, Coach, GuessTally
from games.table import owners
from games.table.seat import Seat
from games.table.table import Table
from words.message import NOTHING, Message, listing, msg, plural

GOING_ON = msg("Going on in a moment.")
_CLAIMANT = msg("If you were already playing, the host can now give you your seat back.")
_LATECOMER = msg("A game is under way. You play from the next round.")


def table_frame(table: Table, scores: Mapping[int, int], teams: Mapping[int, int]) -> Frame:
    """What everybody sees of the table itself. It runs none of the game's code."""
    return Frame(
        table=table.code,
        game=table.game,
        status="paused" if table.clock.paused or table.clock.faulty else table.status,
        host=None if table.roster.host is None else table.name(table.roster.host),
        seats=tuple(
            SeatView(
                name=seat.name,
                score=scores.get(seat.id, 0),
                away=seat.away,
                bot=not seat.human,
                client=seat.client,
                waiting=seat.role == "waiting",
                team=teams.get(seat.id),
                idle=seat.idle and not seat.away,
                reads=seat.reads,
                emblem=seat.emblem_in(teams),
            )
            for seat in table.seats
        ),
        panels=(Chat((), facts.news(table), ()),),
        winners=tuple(map(table.name, table.winners)),
        title=GAMES[table.game].title,
        watchers=tuple(seat.name for seat in table.roster.everyone if seat.role == "watcher"),
        host_language=table.roster.language,
        step=table.clock.step,
        locked=table.roster.locked,
    )


def public_frame(table: Table) -> Frame:
    game = GAMES[table.game]
    scores = game.scores(table.match) if table.match else {}
    frame = table_frame(table, scores, game.teams(NarrowTable(table)))
    halted = timing.why_halted(table)
    notice = halted.message if halted else timing.why_clock_is_stopped(table)
    ending = [results.ending(table)] if table.status == "over" else []
    return replace(
        frame,
        status="paused" if halted else table.status,
        panels=(*guessing.panels(table), *ending, *frame.panels),
        headline=_headline(table) or NOTHING,
        notice=notice,
        ticking=table.status == "playing" and not notice,
    )


def seat_frame(public: Frame, table: Table, seat: Seat, scene: Scene, ask: Ask | None) -> Frame:
    *shared, chat = public.panels
    assert isinstance(chat, Chat)
    panels: list[Panel] = [*scene.panels, *shared]
    if table.practice and table.status == "playing":
        panels.append(Coach(scene.tip))
    if seat.guessing:
        panels.append(GuessTally(seat.guessing.right, seat.guessing.made, seat.guessing.pending))
    panels.append(
        Chat(owners.lines_for(seat, table.chat.lines), owners.lines_for(seat, chat.news), tuple(seat.delayed_chat))
    )
    seated = seat.role != "watcher"
    prompt = None if public.status == "paused" else _prompt(table, seat, ask)
    if prompt is None and seat.idle and table.status == "playing":
        prompt = asking.HERE
    notice = public.notice or _claimed_seat_notice(table, seat)
    if not notice and seat.role == "waiting" and table.status == "playing":
        notice = _LATECOMER
    return replace(
        public,
        you=seat.name if seated else None,
        rejoin=seat.rejoin if seated else None,
        panels=tuple(panels),
        prompt=prompt,
        guess=None if public.status == "paused" else guessing.prompt_for(table, seat),
        stage=scene.round_name,
        headline=public.headline or scene.headline,
        notice=notice,
        tip=scene.tip,
        read_aloud=seated and (not seat.reads or table.settings.get(PRESET) == "children"),
    )


def game_scene(table: Table, seat_id: int) -> Scene:
    """A game that had to be abandoned has nothing to show."""
    return rules.scene(table, seat_id) if table.match else Scene(NOTHING, ())


def bot_frame(table: Table, seat: Seat, asks: Mapping[int, Ask]) -> Frame:
    """A bot is shown just what a person in its seat would be."""
    return seat_frame(public_frame(table), table, seat, game_scene(table, seat.id), asks[seat.id])


def _prompt(table: Table, seat: Seat, ask: Ask | None) -> Prompt | None:
    if ask is None or seat.open_prompt is None:
        return None
    seconds = ceil(ask.timer.seconds) if ask.timer else None
    auto = _seconds_to_automatic_answer(table, seat, ask)
    prompt = replace(ask.prompt, text=GOING_ON) if auto and ask.prompt.text is READY.text else ask.prompt
    return replace(prompt, token=seat.open_prompt.token, seconds=seconds, draft=seat.open_prompt.draft, auto=auto)


def _seconds_to_automatic_answer(table: Table, seat: Seat, ask: Ask) -> float | None:
    """A reading is always answered automatically. An ask of the kind "show" is, only while its timer runs."""
    if ask.kind != "show" or ask.prompt.auto is None:
        return ask.prompt.auto
    if ask.timer is None or table.clock.held_by or seat.self_paced:
        return None
    return ask.prompt.auto * 1.5 if table.settings["timers"] == "relaxed" else ask.prompt.auto


def _claimed_seat_notice(table: Table, seat: Seat) -> Message | None:
    if seat.id != table.roster.host:
        return None if seat.claimed_seat is None else _CLAIMANT
    claimed = seating.claimed_seats(table)
    if not claimed:
        return None
    return msg("Somebody has joined as {name}, whose seat is empty. If it is them, give it back.", name=claimed[0].name)


def _headline(table: Table) -> Message | None:
    """The headline that replaces the game's during a hold, and once the game is over."""
    if table.clock.held_by:
        names = listing(map(table.name, table.clock.held_by))
        return plural("{names} asked us to wait.", "{names} asked us to wait.", len(table.clock.held_by), names=names)
    if table.status != "over":
        return None
    if invitation := favourites.invitation(table):
        return invitation
    if table.roster.host is None:
        return msg("The game is over.")
    return msg("{host} can start another game.", host=table.name(table.roster.host))
