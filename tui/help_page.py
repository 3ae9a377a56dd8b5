"""The page behind `?`: the rules of this moment, the score card, and the keys."""

from games.protocol.frames import Chapter
from tui.desk import Desk
from tui.text import BLANK, Line, Span, line, prose, wrap

_KEYS = Chapter(
    "Keys",
    (
        ("1-9, arrows", "choose; Enter confirms"),
        ("c or Tab", "chat, and back"),
        ("h or Ctrl+T", "hide what only you should see"),
        ("m or Esc", "the menu: the host's controls, colours, your rejoin token"),
        ("Ctrl+C", "leave"),
    ),
)


def help_page(desk: Desk, width: int) -> list[Line]:
    now = [Chapter("Right now", (desk.frame.tip,))] if desk.frame.tip else []
    rows: list[Line] = []
    for chapter in (*now, *desk.session.rules(), _KEYS):
        rows += [BLANK] * bool(rows) + [(Span(chapter.title, "accent"),)]
        for entry in chapter.lines:
            if isinstance(entry, str):
                rows += prose(entry, width, lead=line(Span("· ", "dim")))
            elif width < 60:
                rows += wrap(line(Span(f"{entry[0]}: ", "bold"), entry[1]), width)
            else:
                rows += prose(entry[1], width, lead=(Span(f"  {entry[0]:<20}", "bold"),))
    return rows
