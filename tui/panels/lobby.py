"""The home screen and the lobby."""

from decks.text import counted
from games.frames import SeatView
from games.panels import Lobby, SettingView, Welcome, Written
from tui.layout import Forms
from tui.lettering import big
from tui.panels.painter import Sight, paints
from tui.text import BLANK, Line, Span, beside, box, centre, centred, fit, flow, line, prose, shorten, spread, wrap

_PLAYERS_WIDTH = 28


@paints(Welcome, priority=90)
def welcome(panel: Welcome, sight: Sight) -> Forms:
    # The last letters fade, as a phrase does.
    logo = [] if sight.look.ascii else big("MISREMEMBER", sight.width, *["accent"] * 3, *["secret"] * 6, "dim", "dim")
    name = [centre((Span("M I S R E M E M B E R", "accent"),), sight.width)]
    greeting = centred(panel.greeting, sight.width)
    invite = [centre(row, sight.width) for row in invitation(sight)]
    return [[*(logo or name), BLANK, *greeting, *invite], [*name, *greeting], []]


def invitation(sight: Sight) -> list[Line]:
    command = prose(sight.frame.invite or "", sight.width, "accent")
    return flow([(Span("Friends join with", "dim"),), *command], sight.width)


@paints(Lobby, priority=90)
def lobby(panel: Lobby, sight: Sight) -> Forms:
    frame, width = sight.frame, sight.width
    players = [_player(seat, sight) for seat in frame.seats]
    extras = [(Span(f"{len(frame.watchers)} watching", "dim"),)] * bool(frame.watchers)
    extras += [(Span(f"{counted(panel.written, 'phrase')} written", "secret"),)] * bool(panel.written)
    blurb = prose(panel.blurb, width, "dim")
    summary = flow((line(f"{setting.label} ", Span(setting.shown, "bold")) for setting in panel.settings[:2]), width)
    compact = [*invitation(sight), BLANK, *flow([*players, *extras], width)]
    forms: list[list[Line]] = [[*compact, BLANK, *summary, *blurb], [*compact, *summary], compact]
    if width < 70:
        return forms
    right = width - _PLAYERS_WIDTH - 1
    title = "Settings: the arrows change them" if frame.control("set") else "Settings"
    settings = box(title, [_setting(setting, right - 4, sight) for setting in panel.settings], right)
    rows = players + extras
    if len(rows) > len(panel.settings):
        rows = flow([_player(seat, sight, room=9) for seat in frame.seats] + extras, _PLAYERS_WIDTH - 4, gap=1)
    rows += [BLANK] * (len(panel.settings) - len(rows))
    boxes = beside(box("Players", rows, _PLAYERS_WIDTH), settings, _PLAYERS_WIDTH + 1)
    code = big(frame.table or "", width, "accent") if sight.large and not sight.look.ascii else []
    full = [*invitation(sight), BLANK, *boxes, *blurb]
    return [[*code, BLANK, *full] if code else full, full, [*invitation(sight), *boxes], *forms]


def _player(seat: SeatView, sight: Sight, room: int | None = None) -> Line:
    ink = sight.ink(seat.name)
    if room:
        return fit((Span(f"{seat.team or '▲'} ", ink), Span(shorten(seat.name, room), "dim" * seat.away)), 11)
    tags = {
        "you": seat.name == sight.frame.you,
        "host": seat.name == sight.frame.host,
        f"team {seat.team}": seat.team is not None,
        "away": seat.away,
        "text only": seat.text_only,
    }
    note = ", ".join(tag for tag, holds in tags.items() if holds)
    name = shorten(seat.name, max(8, _PLAYERS_WIDTH - 7 - len(note)))
    return line(Span("▲ ", ink), Span(name, "bold"), Span(f" {note}" if note else "", "dim"))


def _setting(setting: SettingView, width: int, sight: Sight) -> Line:
    shown, click = shorten(setting.shown, max(8, width - len(setting.label) - 4)), f"setting:{setting.key}"
    if sight.frame.control("set") is None:
        return spread(line(setting.label), (Span(shown, "bold"),), width)
    pointed = sight.pointing == setting.key
    value = (Span(f"‹ {shown} ›", "chosen", click),) if pointed else (Span(f"  {shown}  ", "bold", click),)
    return spread((Span(setting.label, "", click),), value, width)


@paints(Written, priority=60, secret=lambda panel, frame: True)
def written(panel: Written, sight: Sight) -> Forms:
    every = [row for phrase in panel.phrases for row in wrap(line(phrase), sight.width - 4, line("· "))]
    last = [line(shorten(f"{len(panel.phrases)}. {panel.phrases[-1]}", sight.width - 4))]
    return [sight.private("Your phrases", every)[0], *sight.private("Your phrases", last), []]
