"""Frames, built up from what one seat may know. Nothing is ever copied whole and then censored."""

from collections.abc import Mapping
from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from decks.library.catalog import Catalog
from games.engine import asking, clock, controls, guessing, lobby
from games.engine.registry import GAMES
from games.kit.game import Ask, Scene
from games.kit.table import Seat, Table
from games.protocol.frames import Frame, Panel, Prompt, SeatView, listing
from games.protocol.panels import Chat, Coach, Ending, GuessTally, Lobby, SettingView, Wins, Written


class View(Struct, frozen=True):
    """A frame that stays the same while time passes, and when its clock ends in the game's time."""

    frame: Frame
    ends: float | None

    def at(self, game_time: float) -> Frame:
        """The frame with the seconds that are left."""
        if self.ends is None:
            return self.frame
        left = round(max(0.0, self.ends - game_time), 2)
        prompt = self.frame.prompt
        if prompt and prompt.seconds is not None:
            prompt = replace(prompt, seconds=ceil(left))
        return replace(self.frame, seconds=left, prompt=prompt)


def views(table: Table, seat_ids: list[int], catalog: Catalog) -> dict[int, View]:
    """The view of each of these seats. What is public is worked out once."""
    asks = asking.open_asks(table, catalog)
    public = _public_frame(table)
    settings = lobby.settings_shown(table, catalog)
    lobby_scene = _lobby_scene(table, settings, catalog) if table.status == "lobby" else None
    if lobby_scene is None:
        fixed = lobby.fixed_settings(GAMES[table.game])
        settings = [each for each in settings if each.key in fixed and fixed[each.key].any_time]
    soonest = min(table.timers.values(), default=None)
    shown = {}
    for seat in table.everyone:
        if seat.id in seat_ids:
            scene = lobby_scene or GAMES[table.game].scene(table.match, table, seat.id)
            frame = _private_frame(public, table, seat, scene, asks)
            frame = replace(frame, controls=controls.offered(table, seat, settings))
            timer = seat.asking.timer if seat.asking else None
            shown[seat.id] = View(frame, table.timers[timer] if timer else soonest)
    return shown


def game_frame(table: Table, seat: Seat, asks: Mapping[int, Ask]) -> Frame:
    """What a bot is shown: the frame that a person in its seat would get."""
    scene = GAMES[table.game].scene(table.match, table, seat.id)
    return _private_frame(_public_frame(table), table, seat, scene, asks)


def _public_frame(table: Table) -> Frame:
    game = GAMES[table.game]
    scores = game.scores(table.match) if table.match else {}
    teams = game.teams(table)
    halted = clock.halt(table)
    return Frame(
        table=table.code,
        game=game.id,
        status="paused" if halted else table.status,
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
        panels=(_ending(table),) if table.status == "over" else (),
        winners=tuple(map(table.name, table.winners)),
        title=game.title,
        notice=halted or clock.hold(table),
        ticking=clock.running(table),
        watchers=tuple(seat.name for seat in table.everyone if seat.role == "watcher"),
    )


def _private_frame(public: Frame, table: Table, seat: Seat, scene: Scene, asks: Mapping[int, Ask]) -> Frame:
    panels: list[Panel] = [*scene.panels, *public.panels]
    if table.practice and table.status == "playing":
        panels.append(Coach(scene.tip))
    if table.status == "lobby" and GAMES[table.game].takes_phrases:
        mine = tuple(phrase.text for phrase in table.written if phrase.author == seat.id)
        panels += [Written(mine)] if mine else []
    if seat.guessing:
        panels.append(GuessTally(seat.guessing.right, seat.guessing.made, seat.guessing.pending))
    panels.append(Chat(tuple(table.chat), tuple(table.news), tuple(seat.held)))
    seated, halted = seat.role != "watcher", public.status == "paused"
    latecomer = seat.role == "waiting" and table.status == "playing"
    return replace(
        public,
        you=seat.name if seated else None,
        rejoin=seat.rejoin if seated else None,
        panels=tuple(panels),
        prompt=None if halted else _prompt(seat, asks.get(seat.id)),
        guess=None if halted else guessing.riddle(table, seat),
        stage=scene.stage,
        headline=_closing_line(table) if table.status == "over" else scene.headline,
        notice=public.notice or ("A game is under way. You play from the next round." if latecomer else None),
        tip=scene.tip,
    )


def _prompt(seat: Seat, ask: Ask | None) -> Prompt | None:
    if ask is None or seat.asking is None:
        return None
    seconds = ceil(ask.timer.seconds) if ask.timer else None
    return replace(ask.prompt, token=seat.asking.token, seconds=seconds, draft=seat.asking.draft)


def _lobby_scene(table: Table, settings: list[SettingView], catalog: Catalog) -> Scene:
    game = GAMES[table.game]
    host = "the host" if table.host is None else table.name(table.host)
    panel = Lobby(game.suggest(table) or game.blurb, tuple(settings), len(table.written) * game.takes_phrases)
    headline = lobby.obstacle(table, catalog) or f"Waiting for {host} to start the game."
    return Scene("lobby", headline, game.blurb, [panel])


def _closing_line(table: Table) -> str:
    return "The game is over." if table.host is None else f"Another game? It is up to {table.name(table.host)}."


def _ending(table: Table) -> Ending:
    game = GAMES[table.game]
    names = listing(map(table.name, table.winners))
    sides = sum(bool(set(side) & set(table.winners)) for side in game.sides(table.match, table))
    if not table.winners:
        headline = "The game ended with nobody ahead."
    elif sides > 1:
        headline = f"{names} share the win!"
    else:
        headline = f"{names} {'wins' if len(table.winners) == 1 else 'win'}!"
    honours = game.honours(table.match, table)
    tally = sorted(lobby.night_tally(table).items(), key=lambda entry: -entry[1])
    night = tuple(Wins(table.name(seat), wins) for seat, wins in tally)
    return Ending(headline, tuple(honours.awards), tuple(honours.replay), table.games + 1, night)
