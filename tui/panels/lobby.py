"""The home screen and the lobby."""

from dataclasses import replace

from games.amnesia.panels import Written
from games.protocol.frames import SeatView
from games.protocol.panels import Lobby, SettingView, Standings, Welcome
from tui.layout import Variants
from tui.lettering import big
from tui.panels.painter import PaintContext, paints
from tui.text import BLANK, Line, Span, beside, box, centre, centred, fit, flow, line, prose, shorten, spread, wrap
from words import qr
from words.message import msg, plural

_PLAYERS_WIDTH = 28


@paints(Welcome, priority=90)
def welcome(panel: Welcome, context: PaintContext) -> Variants:
    # The last letters fade, as a phrase does.
    logo = (
        [] if context.look.ascii else big("MISREMEMBER", context.width, *["accent"] * 3, *["secret"] * 6, "dim", "dim")
    )
    name = [centre((Span("M I S R E M E M B E R", "accent"),), context.width)]
    greeting = centred(context.say(panel.greeting), context.width)
    invite = [centre(row, context.width) for row in invitation(context)]
    return [[*(logo or name), BLANK, *greeting, *invite], [*name, *greeting], []]


def invitation(context: PaintContext) -> list[Line]:
    command = prose(context.frame.invite or "", context.width, "accent")
    link = context.frame.link if not context.narrow else None
    page = [line(Span(context.say(msg("or open")) + " ", "dim"), Span(link, "accent"))] if link else []
    return flow([(Span(context.say(msg("Friends join with")), "dim"),), *command, *page], context.width)


@paints(Lobby, priority=90)
def lobby(panel: Lobby, context: PaintContext) -> Variants:
    plain, link = _lobby(panel, context), context.frame.link
    if link is None or context.look.ascii or not context.look.colours:
        return plain
    code: list[Line] = [(Span(row, "qr"),) for row in qr.half_blocks(link)]
    room = context.width - len(code[0][0].text) - 2
    if room < 40:
        return plain
    alongside = [beside(rows, code, room + 2) for rows in _lobby(panel, replace(context, width=room))]
    # The host's settings matter more than a code that any phone at the table can show.
    if context.frame.control("set") and room < 70:
        return [[*plain[0], BLANK, *code], *plain]
    return [*alongside[:3], *plain]


def _lobby(panel: Lobby, context: PaintContext) -> list[list[Line]]:
    frame, width, say = context.frame, context.width, context.say
    players = [_player(seat, context) for seat in frame.seats]
    watching = plural("{count} watching", "{count} watching", len(frame.watchers))
    phrases = plural("{count} phrase written", "{count} phrases written", panel.written)
    extras: list[Line] = [(Span(say(watching), "dim"),)] if frame.watchers else []
    extras += [(Span(say(phrases), "secret"),)] if panel.written else []
    photos = plural("{count} photo added", "{count} photos added", panel.photos or 0)
    extras += [(Span(say(photos), "secret"),)] if panel.photos else []
    blurb = prose(say(panel.blurb), width, "dim")
    summary = flow((line(f"{say(each.label)} ", Span(say(each.shown), "bold")) for each in panel.settings[:2]), width)
    summary += prose(say(panel.estimate), width, "dim") if panel.minutes else []
    compact = [*invitation(context), BLANK, *flow([*players, *extras], width)]
    variants: list[list[Line]] = [[*compact, BLANK, *summary, *blurb], [*compact, *summary], compact]
    if width < 70:
        return variants
    right = width - _PLAYERS_WIDTH - 1
    title = say(msg("Settings: the arrows change them") if frame.control("set") else msg("Settings"))
    settings = box(title, [_setting(setting, right - 4, context) for setting in panel.settings], right)
    rows = players + extras
    if len(rows) > len(panel.settings):
        rows = flow([_player(seat, context, room=9) for seat in frame.seats] + extras, _PLAYERS_WIDTH - 4, gap=1)
    rows += [BLANK] * (len(panel.settings) - len(rows))
    boxes = beside(box(say(msg("Players")), rows, _PLAYERS_WIDTH), settings, _PLAYERS_WIDTH + 1)
    code = big(frame.table or "", width, "accent") if context.large and not context.look.ascii else []
    heading = flow([*invitation(context), *([(Span(say(panel.estimate)),)] if panel.minutes else [])], width, gap=4)
    full = [*heading, BLANK, *boxes, *blurb]
    return [[*code, BLANK, *full] if code else full, full, [*heading, *boxes], *variants]


def _player(seat: SeatView, context: PaintContext, room: int | None = None) -> Line:
    ink = context.ink(seat.name)
    if room:
        return fit((Span(f"{seat.team or '▲'} ", ink), Span(shorten(seat.name, room), "dim" if seat.away else "")), 11)
    tags = {
        msg("you"): seat.name == context.frame.you,
        msg("host"): seat.name == context.frame.host,
        msg("team {team}", team=seat.team or 0): seat.team is not None,
        msg("away"): seat.away,
        msg("text only"): seat.text_only,
    }
    note = ", ".join(context.say(tag) for tag, holds in tags.items() if holds)
    name = shorten(seat.name, max(8, _PLAYERS_WIDTH - 7 - len(note)))
    return line(Span("▲ ", ink), Span(name, "bold"), Span(f" {note}" if note else "", "dim"))


def _setting(setting: SettingView, width: int, context: PaintContext) -> Line:
    label = context.say(setting.label)
    shown, click = shorten(context.say(setting.shown), max(8, width - len(label) - 4)), f"setting:{setting.key}"
    if context.frame.control("set") is None:
        return spread(line(label), (Span(shown, "bold"),), width)
    pointed = context.pointing == setting.key
    value = (Span(f"‹ {shown} ›", "chosen", click),) if pointed else (Span(f"  {shown}  ", "bold", click),)
    return spread((Span(label, "", click),), value, width)


@paints(Standings, priority=30)
def standings(panel: Standings, context: PaintContext) -> Variants:
    return [prose(" ".join(map(context.say, panel.sentences())), context.width, "dim"), []]


@paints(Written, priority=60, secret=lambda panel, frame: True)
def written(panel: Written, context: PaintContext) -> Variants:
    every = [row for phrase in panel.phrases for row in wrap(line(phrase), context.width - 4, line("· "))]
    last = [line(shorten(f"{len(panel.phrases)}. {panel.phrases[-1]}", context.width - 4))]
    return [context.private(msg("Your phrases"), every)[0], *context.private(msg("Your phrases"), last), []]
