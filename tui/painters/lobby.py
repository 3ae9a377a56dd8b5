"""The home screen and the lobby."""

from dataclasses import replace

from games.protocol.blocks import Logo, OwnPhotos, Setup
from games.protocol.frames import SeatView
from games.protocol.panels import Lobby, SettingView
from tui.layout import Variants
from tui.painters.painter import PaintContext
from tui.text import (
    BLANK,
    Line,
    Span,
    beside,
    box,
    centre,
    centre_each,
    centred,
    fit,
    flow,
    line,
    prose,
    shorten,
    spread,
    width_of,
)
from words import qr
from words.message import msg, plural

_PLAYERS_WIDTH, _WIDEST = 28, 90


def logo(block: Logo, context: PaintContext) -> Variants:
    # The last letters fade, as a phrase does.
    letters = context.big("MISREMEMBER", *["accent"] * 3, *["secret"] * 6, "dim", "dim")
    name = [centre((Span("M I S R E M E M B E R", "accent"),), context.width)]
    greeting = centred(context.say(block.greeting), context.width)
    invite = centre_each(_invitation(context), context.width)
    return [[*(letters or name), BLANK, *greeting, *invite], [*name, *greeting], []]


def _invitation(context: PaintContext) -> list[Line]:
    command = prose(context.frame.invite or "", context.width, "accent")
    link = context.frame.link if not context.narrow else None
    page = [line(Span(context.say(msg("or open")) + " ", "dim"), Span(link, "accent"))] if link else []
    return flow([(Span(context.say(msg("Friends join with")), "dim"),), *command, *page], context.width)


def setup(block: Setup, context: PaintContext) -> Variants:
    panel, code = block.lobby, qr_rows(context)
    if context.tv:
        return _on_a_tv(code, context)
    width = min(context.width, _WIDEST)
    plain = [context.centred(rows, width) for rows in _lobby(panel, replace(context, width=width))]
    room = context.width - width_of(code[0]) - 2 if code else 0
    if room < 40:
        return plain
    # The host's settings matter more than a code that any phone at the table can show.
    if context.frame.settings and room < 70:
        return [*([*rows, *context.centred(code)] for rows in plain[:3]), *plain]
    return [*(beside(rows, code, room + 2) for rows in _lobby(panel, replace(context, width=room))[:3]), *plain]


def qr_rows(context: PaintContext) -> list[Line]:
    link = context.frame.link
    return [(Span(row, "qr"),) for row in qr.half_blocks(link)] if link and not context.look.plain else []


def _on_a_tv(code: list[Line], context: PaintContext) -> Variants:
    def words(width: int) -> list[Line]:
        frame = context.frame
        letters = context.big(frame.table or "", "accent", width=width)
        ways = [row for way in filter(None, (frame.link, frame.invite)) for row in centred(way, width, "bold")]
        advice = centred(context.say(msg("Join the same Wi-Fi first.")), width, "dim")
        players = flow(((context.name(seat.name),) for seat in frame.seats), width, gap=3)
        return [*letters, BLANK, *ways, *advice, BLANK, *centre_each(players, width)]

    if not code or context.width < width_of(code[0]) + 40:
        return [words(context.width)]
    large = [
        (Span("".join("  " if dark else "██" for dark in row), "qr"),) for row in qr.modules(context.frame.link or "")
    ]
    variants = []
    for rows in (large, code):
        left = width_of(rows[0]) + 2
        room = min(56, context.width - left)
        if room >= 38:
            margin = [BLANK] * ((len(rows) - 9) // 2)
            variants.append(context.centred(beside(rows, [*margin, *words(room)], left), left + room))
    return variants


def _lobby(panel: Lobby, context: PaintContext) -> list[list[Line]]:
    frame, width, say = context.frame, context.width, context.say
    players = [_player(seat, context) for seat in frame.seats]
    watching = plural("{count} watching", "{count} watching", len(frame.watchers))
    phrases = plural("{count} phrase written", "{count} phrases written", panel.written)
    extras: list[Line] = [(Span(say(watching), "dim"),)] if frame.watchers else []
    extras += [(Span(say(phrases), "secret"),)] if panel.written else []
    photos = plural("{count} photo added", "{count} photos added", panel.photos or 0)
    extras += [(Span(say(photos), "secret"),)] if panel.photos else []
    extras += [(Span(say(msg("photos on their way")), "secret"),)] if panel.photos_coming else []
    blurb = prose(say(panel.blurb), width, "dim")
    summary = flow((line(f"{say(each.label)} ", Span(say(each.shown), "bold")) for each in panel.settings[:2]), width)
    summary += prose(say(panel.estimate), width, "dim") if panel.minutes else []
    compact = [*_invitation(context), BLANK, *flow([*players, *extras], width)]
    variants: list[list[Line]] = [[*compact, BLANK, *summary, *blurb], [*compact, *summary], compact]
    if width < 70:
        return variants
    right = width - _PLAYERS_WIDTH - 1
    title = say(msg("Settings: the arrows change them") if frame.settings else msg("Settings"))
    keys = [setting.key for setting in panel.settings]
    settings = box(title, [_setting(setting, keys, right - 4, context) for setting in panel.settings], right)
    rows = players + extras
    if len(rows) > len(panel.settings):
        rows = flow([_short_player(seat, context) for seat in frame.seats] + extras, _PLAYERS_WIDTH - 4, gap=1)
    rows += [BLANK] * (len(panel.settings) - len(rows))
    boxes = beside(box(say(msg("Players")), rows, _PLAYERS_WIDTH), settings, _PLAYERS_WIDTH + 1)
    code = context.big(frame.table or "", "accent") if context.large else []
    heading = flow([*_invitation(context), *([(Span(say(panel.estimate)),)] if panel.minutes else [])], width, gap=4)
    full = [*heading, BLANK, *boxes, *blurb]
    return [[*code, BLANK, *full] if code else full, full, [*heading, *boxes], *variants]


def _short_player(seat: SeatView, context: PaintContext) -> Line:
    mark = context.emblem(seat.name)
    return fit((Span(f"{mark.text} ", mark.ink), Span(shorten(seat.name, 9), "dim" if seat.away else "")), 11)


def _player(seat: SeatView, context: PaintContext) -> Line:
    tags = {
        msg("you"): seat.name == context.frame.you,
        msg("host"): seat.name == context.frame.host,
        msg("team {team}", team=seat.team or 0): seat.team is not None,
        msg("away"): seat.away,
        msg("text only"): seat.text_only,
    }
    note = ", ".join(context.say(tag) for tag, holds in tags.items() if holds)
    name = shorten(seat.name, max(8, _PLAYERS_WIDTH - 7 - len(note)))
    return line(context.emblem(seat.name), " ", Span(name, "bold"), Span(f" {note}" if note else "", "dim"))


def _setting(setting: SettingView, keys: list[str], width: int, context: PaintContext) -> Line:
    label = context.say(setting.label)
    shown = shorten(context.say(setting.shown), max(8, width - len(label) - 4))
    click = f"screen.setting({setting.key!r})"
    if not context.frame.settings:
        return spread(line(label), (Span(shown, "bold"),), width)
    pointed = setting.key == (context.pointing if context.pointing in keys else keys[0])
    value = (Span(f"‹ {shown} ›", "chosen", click),) if pointed else (Span(f"  {shown}  ", "bold", click),)
    return spread((Span(label, "", click),), value, width)


def own_photos(block: OwnPhotos, context: PaintContext) -> Variants:
    return [centred(context.say(block.summary), context.width, "dim"), []]
