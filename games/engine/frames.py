"""Frames, built up from what one seat may know. Nothing is ever copied whole and then censored."""

from collections.abc import Mapping
from math import ceil

from msgspec.structs import replace

from games.engine import clock, guessing, lobby, news
from games.engine.registry import GAMES
from games.kit.asks import Ask
from games.kit.awards import Awards
from games.kit.game import Scene
from games.kit.table import Seat, Table
from games.protocol.frames import Frame, Panel, Prompt, SeatView
from games.protocol.panels import Chat, Coach, Ending, GuessTally, Wins
from words.message import NOTHING, Message, listing, msg, plural

_LATECOMER = msg("A game is under way. You play from the next round.")


def table_frame(table: Table, scores: Mapping[int, int], teams: Mapping[int, int]) -> Frame:
    """What everybody sees of the table itself. It runs none of the game's code."""
    return Frame(
        table=table.code,
        game=table.game,
        status="paused" if table.paused or table.faulty else table.status,
        host=None if table.host is None else table.name(table.host),
        seats=tuple(
            SeatView(
                name=seat.name,
                score=scores.get(seat.id, 0),
                away=seat.away,
                bot=not seat.human,
                client=seat.client,
                waiting=seat.role == "waiting",
                team=teams.get(seat.id),
            )
            for seat in table.seats
        ),
        panels=(Chat(tuple(table.chat), news.lines(table), ()),),
        winners=tuple(map(table.name, table.winners)),
        title=GAMES[table.game].title,
        watchers=tuple(seat.name for seat in table.everyone if seat.role == "watcher"),
    )


def public_frame(table: Table) -> Frame:
    game = GAMES[table.game]
    frame = table_frame(table, game.scores(table.match) if table.match else {}, game.teams(table))
    halted = clock.halt(table)
    notice = halted.message if halted else clock.hold(table)
    return replace(
        frame,
        status="paused" if halted else table.status,
        panels=(_ending(table), *frame.panels) if table.status == "over" else frame.panels,
        notice=notice,
        ticking=table.status == "playing" and not notice,
    )


def seat_frame(public: Frame, table: Table, seat: Seat, scene: Scene, ask: Ask | None) -> Frame:
    *shared, chat = public.panels
    panels: list[Panel] = [*scene.panels, *shared]
    if table.practice and table.status == "playing":
        panels.append(Coach(scene.tip))
    if seat.guessing:
        panels.append(GuessTally(seat.guessing.right, seat.guessing.made, seat.guessing.pending))
    panels.append(replace(chat, held=tuple(seat.held)) if seat.held else chat)
    seated, halted = seat.role != "watcher", public.status == "paused"
    latecomer = seat.role == "waiting" and table.status == "playing"
    return replace(
        public,
        you=seat.name if seated else None,
        rejoin=seat.rejoin if seated else None,
        panels=tuple(panels),
        prompt=None if halted else _prompt(seat, ask),
        stage=scene.stage,
        headline=_closing_line(table) if table.status == "over" else scene.headline,
        notice=public.notice or (_LATECOMER if latecomer else None),
        tip=scene.tip,
    )


def game_frame(public: Frame, table: Table, seat: Seat, ask: Ask | None) -> Frame:
    """A seat's frame once a game has started. A game that had to be abandoned has nothing to show."""
    scene = GAMES[table.game].scene(table.match, table, seat.id) if table.match else Scene(NOTHING, ())
    frame = seat_frame(public, table, seat, scene, ask)
    return (
        replace(frame, guess=guessing.prompt_for(table, seat)) if seat.guessing and frame.status != "paused" else frame
    )


def bot_frame(table: Table, seat: Seat, asks: Mapping[int, Ask]) -> Frame:
    """A bot is shown just what a person in its seat would be."""
    return game_frame(public_frame(table), table, seat, asks[seat.id])


def _prompt(seat: Seat, ask: Ask | None) -> Prompt | None:
    if ask is None or seat.asking is None:
        return None
    seconds = ceil(ask.timer.seconds) if ask.timer else None
    return replace(ask.prompt, token=seat.asking.token, seconds=seconds, draft=seat.asking.draft)


def _closing_line(table: Table) -> Message:
    if table.host is None:
        return msg("The game is over.")
    return msg("Another game? It is up to {host}.", host=table.name(table.host))


def _ending(table: Table) -> Ending:
    game, names = GAMES[table.game], listing(map(table.name, table.winners))
    if not table.winners:
        headline = msg("The game ended with nobody ahead.")
    elif sum(bool(set(side) & set(table.winners)) for side in game.sides(table.match, table)) > 1:
        headline = msg("{names} share the win!", names=names)
    else:
        headline = plural("{names} wins!", "{names} win!", len(table.winners), names=names)
    awards = game.awards(table.match, table) if table.match else Awards()
    tally = sorted(lobby.night_tally(table).items(), key=lambda entry: -entry[1])
    night = tuple(Wins(table.name(seat), wins) for seat, wins in tally)
    return Ending(headline, tuple(awards.awards), tuple(awards.replay), table.games + 1, night)
