"""The page behind `?`: the rules of this moment, the score card, and the keys."""

from games.protocol.frames import Chapter
from tui.desk import Desk
from tui.text import BLANK, Line, Span, line, prose, wrap
from words.message import Message, msg

_KEYS = Chapter(
    msg("Keys"),
    (
        (msg("1-9, arrows"), msg("choose; Enter confirms")),
        (msg("c or Tab"), msg("chat, and back")),
        (msg("h or Ctrl+T"), msg("hide what only you should see")),
        (msg("m or Esc"), msg("the menu: the host's controls, colours, your rejoin token")),
        (msg("Ctrl+C"), msg("leave")),
    ),
)


def help_page(desk: Desk, width: int) -> list[Line]:
    now = [Chapter(msg("Right now"), (desk.frame.tip,))] if desk.frame.tip else []
    rows: list[Line] = []
    for chapter in (*now, *desk.session.rules(), _KEYS):
        rows += [BLANK] * bool(rows) + [(Span(desk.say(chapter.title), "accent"),)]
        for entry in chapter.lines:
            if isinstance(entry, Message):
                rows += prose(desk.say(entry), width, lead=line(Span("· ", "dim")))
                continue
            term, meaning = map(desk.say, entry)
            if width < 60:
                rows += wrap(line(Span(f"{term}: ", "bold"), meaning), width)
            else:
                rows += prose(meaning, width, lead=(Span(f"  {term:<20}", "bold"),))
    return rows
