"""Memoria Bluff's pictures, as real images in half-block cells."""

from functools import lru_cache, partial
from itertools import groupby

from decks.art import pixels
from games.memoria.panels import Pictures, PictureView, Story
from tui.layout import Deferred, Variants
from tui.look import Look
from tui.panels.painter import ONLY_YOU, PaintContext, paints
from tui.text import Line, Span, centre, fit, flow, line, prose, shorten
from words.message import msg

Colour = tuple[int, int, int]

SIZES = (32, 24, 16, 12)
PAPER = {"white": (250, 247, 240), "blue": (205, 226, 247)}
_ROWS_FOR_THE_REST = 12
_SHADES = " .:+*#@"


@paints(Pictures, priority=60, secret=lambda panel, frame: panel.private, offers="cards")
def pictures(panel: Pictures, context: PaintContext) -> Variants:
    if panel.private and context.hidden:
        return context.private(msg("Your pictures"), [])
    cards = list(panel.cards)
    if context.frame.panel(Story):
        cards = [card for card in cards if card.used]
    if not cards:
        return []
    own = " · ".join(map(context.say, (msg("Your own pictures"), ONLY_YOU)))
    heading = [(Span(own, "secret", "h"),)] if panel.private else []
    labels = flow((_label(card, panel, context, context.width) for card in cards), context.width)

    def grid(shown: list[PictureView], size: int, footer: list[Line]) -> Deferred:
        across = (context.width + 1) // (size + 1)
        bands = -(-len(shown) // across)
        across = -(-len(shown) // bands)
        draw = partial(_bands, shown, across, size, panel, context)
        return Deferred(len(heading) + bands * (size // 2 + 1) + len(footer), lambda: [*heading, *draw(), *footer])

    # A size that fits only between prompts would come and go, and each change sends every picture again.
    variants = [grid(cards, size, []) for size in SIZES if size <= context.width]
    variants = [form for form in variants[:-1] if len(form) <= context.height - _ROWS_FOR_THE_REST] + variants[-1:]
    across = (context.width + 1) // 13
    if len(cards) > across:  # One row of them at a time, with every label beneath.
        pointed = next((at // across for at, card in enumerate(cards) if card.id == context.pointing), context.page)
        first = pointed % -(-len(cards) // across) * across
        others = [_label(card, panel, context, context.width) for card in cards[first + across :] + cards[:first]]
        turn = [] if _choosing(context) else [(Span(context.say(msg("space: more")), "dim", "pagedown"),)]
        variants.append(grid(cards[first : first + across], 12, flow([*others, *turn], context.width)))
    return [*variants, [*heading, *labels]]


def _choosing(context: PaintContext) -> bool:
    return context.frame.prompt is not None and context.frame.prompt.id == "cards"


def _label(card: PictureView, panel: Pictures, context: PaintContext, width: int) -> Line:
    click = f"click:{panel.cards.index(card) + 1}" if _choosing(context) else None
    picked = (card.used and len(panel.cards) > 1) or card.id in context.picked
    number = f"{panel.cards.index(card) + 1}{'✓' if picked else ' '}" if click else "✓ " if picked else ""
    ink = "good-chip" if picked and click else "good" if picked else "chosen" if card.id == context.pointing else "bold"
    return (Span(shorten(number + card.label, width), ink, click),)


def _bands(cards: list[PictureView], across: int, size: int, panel: Pictures, context: PaintContext) -> list[Line]:
    gap = max(1, min(4, (context.width - across * size) // across))
    labelled = [
        (card, card.asset and context.thumbnail(card.asset), _label(card, panel, context, size)) for card in cards
    ]
    bands = (tuple(labelled[start : start + across]) for start in range(0, len(cards), across))
    return [row for band in bands for row in _band(band, size, gap, context.width, context.look)]


@lru_cache(maxsize=32)
def _band(
    cards: tuple[tuple[PictureView, str | None, Line], ...], size: int, gap: int, width: int, look: Look
) -> list[Line]:
    columns = []
    for card, image, label in cards:
        face = _face(card.label, card.emoji, image, card.side, size, look)
        if click := label[0].click:
            face = tuple(tuple(span._replace(click=click) for span in row) for row in face)
        columns.append([*face, fit(centre(label, size), size)])
    margin = " " * ((width - len(columns) * (size + gap) + gap) // 2)
    return [
        line(margin, *(line(" " * gap * bool(at), part) for at, part in enumerate(parts)))
        for parts in zip(*columns, strict=True)
    ]


@lru_cache(maxsize=96)
def _face(label: str, emoji: str | None, image: str | None, side: str, size: int, look: Look) -> tuple[Line, ...]:
    """Cached for the whole process: everyone at a table sees the same pictures."""
    paper = PAPER[side]
    art = pixels(emoji, image, size, paper)
    if art is None:
        ink = f"bold #000000 on {_hex(paper)}"
        words = ["".join(span.text for span in row) for row in prose(label, size - 2)][: size // 2]
        words = [""] * ((size // 2 - len(words)) // 2) + words + [""] * size
        return tuple(
            tuple(span._replace(ink=ink) for span in fit(centre(line(text), size), size)) for text in words[: size // 2]
        )
    rows = []
    for top, bottom in zip(art[::2], art[1::2], strict=True):
        cells = (_cell(upper, lower, paper, look) for upper, lower in zip(top, bottom, strict=True))
        rows.append(tuple(Span(char * len(list(run)), ink) for (char, ink), run in groupby(cells)))
    return tuple(rows)


def _cell(upper: Colour, lower: Colour, paper: Colour, look: Look) -> tuple[str, str]:
    if not look.colours:
        inked = sum(0.25 + (765 - sum(pixel)) / 765 for pixel in (upper, lower) if pixel != paper) / 2.5
        return _SHADES[min(len(_SHADES) - 1, round(inked * len(_SHADES)))], ""
    if upper == lower:
        return " ", f"on {_hex(upper)}"
    if look.ascii:
        return '"', f"{_hex(upper)} on {_hex(lower)}"
    return "▀", f"{_hex(upper)} on {_hex(lower)}"


def _hex(colour: Colour) -> str:
    return "#{:02x}{:02x}{:02x}".format(*colour)
