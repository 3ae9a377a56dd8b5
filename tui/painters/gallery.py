"""The painter of a gallery. Its pictures are real where the terminal has them, and otherwise in half blocks."""

from functools import lru_cache, partial
from itertools import groupby
from pathlib import Path

from decks import art
from games.protocol.blocks import Gallery, Speech
from games.protocol.panels import PictureView
from tui.adapter.abilities import Abilities
from tui.adapter.colours import Colour, as_hex
from tui.adapter.graphics import TerminalPicture
from tui.layout import Deferred, Variants
from tui.painters.painter import ONLY_YOU, PaintContext
from tui.text import (
    BLANK,
    Line,
    Span,
    centre,
    centred,
    clickable,
    fit,
    grid,
    line,
    outlined,
    rounded,
    shorten,
    width_of,
)

PAPER = {"white": (250, 247, 240), "blue": (190, 222, 250)}
SMALLEST, LARGEST = 12, 56  # In columns, which are half blocks' pixels too.
_FRAMED_FROM = 16
_DRAWN_BY_THE_PIXEL = 32  # Up to this size an emoji is better from its small bitmap, sharpened.
_ROWS_FOR_THE_REST = 10
_SHADES = " .:+*#@"


def gallery(block: Gallery, context: PaintContext) -> Variants:
    private = block.region == "private"
    if private and context.hidden:
        return context.private(block.title, [])
    if context.has_verdict and not context.large:
        return []
    story, cards = context.stage.find(Speech), list(block.pictures)
    heading = (
        centred(f"{context.say(block.title)} · {context.say(ONLY_YOU)}", context.width, "secret") if private else []
    )
    whole = {card.id: width_of((_label(card, block, context, context.width),)) for card in cards}

    def labels(shown: list[PictureView]) -> list[Line]:
        return context.flowed((_label(card, block, context, context.width),) for card in shown)

    def laid_out(shown: list[PictureView], size: int, footer: list[Line]) -> Deferred:
        bands = -(-len(shown) // ((context.width + 1) // (_outer(size)[0] + 1)))
        # A situation is its words, so a label that its card cuts short is given whole beneath.
        cut = [card for card in shown if whole[card.id] > size]
        footer = [*labels(cut), *footer] if cut else footer
        draw = partial(_bands, shown, -(-len(shown) // bands), size, block, context)
        return Deferred(len(heading) + bands * _outer(size)[1] + len(footer), lambda: [*heading, *draw(), *footer])

    # A size that fits only between prompts would come and go, and each change sends every picture again.
    third = context.height // 3
    rows = third if story and story.text else context.height - max(_ROWS_FOR_THE_REST, third)
    sizes = (size for size in range(LARGEST, SMALLEST, -2) if _outer(size)[0] <= context.width)
    best = next((size for size in sizes if len(laid_out(cards, size, [])) <= rows), SMALLEST)
    variants = [
        laid_out(cards, size, []) for size in sorted({best, max(SMALLEST, best // 3 * 2), SMALLEST}, reverse=True)
    ]
    across = (context.width + 1) // (SMALLEST + 1)
    if len(cards) > across:  # The row that is pointed at, with the other labels beneath.
        first = next((at // across * across for at, card in enumerate(cards) if card.id == context.pointing), 0)
        variants.append(
            laid_out(cards[first : first + across], SMALLEST, labels(cards[first + across :] + cards[:first]))
        )
    return [*variants, [*heading, *labels(cards)]]


def zoomed(card: PictureView, context: PaintContext) -> list[Line]:
    rows, label = context.height - 1, context.say(card.label)
    columns = min(context.width, rows * (3 if card.asset else 2))
    drawn = _art(card, label, _file(card, context), columns, min(rows, columns // 2), True, context.look)
    return [*[BLANK] * ((rows - len(drawn)) // 2), *context.centred(drawn), *centred(label, context.width, "bold")]


def grid_size(context: PaintContext, rows: int) -> tuple[int, int, int]:
    """For `in_a_grid`: the size of a picture, and how many fit across and down."""
    size = 2 * SMALLEST if context.large else SMALLEST
    columns_each, rows_each = _outer(size)
    return size, max(1, (context.width + 1) // (columns_each + 1)), max(1, rows // rows_each)


def in_a_grid(cards: list[PictureView], across: int, size: int, context: PaintContext) -> list[Line]:
    """A click on one runs the screen's `pick` action, with its id."""

    def label(card: PictureView) -> Span:
        ink = "chosen" if card.id == context.pointing else "bold"
        return Span(shorten(context.say(card.label), size), ink, f"screen.pick({card.id})")

    faces = tuple((card, context.say(card.label), _file(card, context), label(card)) for card in cards)
    return _grid(faces, across, size, context.width, context.look)


def _outer(size: int) -> tuple[int, int]:
    """A card's columns and rows."""
    return (size + 2, size // 2 + 3) if size >= _FRAMED_FROM else (size, size // 2 + 1)


def _label(card: PictureView, block: Gallery, context: PaintContext, width: int) -> Span:
    at, choosing = block.pictures.index(card), block.choosing
    picked = card.id in context.picked
    number = f"{at + 1}{'✓' if picked else ' '}" if choosing else ""
    if picked:
        ink = "good-chip"
    elif card.id == context.pointing:
        ink = "chosen"
    else:
        ink = "bold"
    click = f"screen.pick({at})" if choosing else f"screen.zoom({card.id!r})"
    return Span(shorten(number + context.say(card.label), width), ink, click)


def _file(card: PictureView, context: PaintContext) -> str | None:
    if card.asset:
        return context.picture_file(card.asset)
    name = art.drawing_name(card.emoji) if card.emoji else None
    return f"{art.drawings()}/{name}" if name else None


def _bands(cards: list[PictureView], across: int, size: int, block: Gallery, context: PaintContext) -> list[Line]:
    faces = tuple(
        (card, context.say(card.label), _file(card, context), _label(card, block, context, size)) for card in cards
    )
    return _grid(faces, across, size, context.width, context.look)


@lru_cache(maxsize=32)
def _grid(
    faces: tuple[tuple[PictureView, str, str | None, Span], ...], across: int, size: int, width: int, look: Abilities
) -> list[Line]:
    """Cached for the whole process: everyone at a table sees the same pictures."""
    gap = max(1, min(3, (width - across * _outer(size)[0]) // across))
    return grid([_card(*face, size, look) for face in faces], across, width, gap)


def _card(card: PictureView, words: str, file: str | None, label: Span, size: int, look: Abilities) -> list[Line]:
    paper = {"chosen": "gold", "good-chip": "green"}.get(str(label.ink), as_hex(PAPER[card.side]))
    ink = label.ink if look.plain or label.ink != "bold" else f"bold night on {paper}"
    caption = tuple(Span(span.text, ink) for span in fit(centre((label,), size), size))
    rows = [*_art(card, "" if file else words, file, size, size // 2, False, look), caption]
    if size >= _FRAMED_FROM:
        side = Span(" ", f"on {paper}")
        rows = outlined(rows, size) if look.plain else rounded([line(side, row, side) for row in rows], size + 2, paper)
    return clickable(rows, label.click)


@lru_cache(maxsize=48)
def _art(
    card: PictureView, words: str, file: str | None, columns: int, rows: int, whole: bool, look: Abilities
) -> list[Line]:
    paper = PAPER[card.side]
    if file is None:
        wrapped = centred(words, columns - 2)[:rows]
        lines = [*[BLANK] * ((rows - len(wrapped)) // 2), *wrapped, *[BLANK] * rows][:rows]
        ink = f"bold night on {as_hex(paper)}"
        return [tuple(Span(span.text, ink) for span in fit(line(" ", row), columns)) for row in lines]
    if look.pictures:
        picture = TerminalPicture(file, paper, columns, rows, whole)
        return [(Span(" " * columns, picture.style(row)),) for row in range(rows)]
    pixels = _pixels(file, card.emoji, columns, rows, paper, whole)
    drawn = []
    for top, bottom in zip(pixels[::2], pixels[1::2], strict=True):
        cells = (_cell(upper, lower, paper, look) for upper, lower in zip(top, bottom, strict=True))
        drawn.append(tuple(Span(char * len(list(run)), ink) for (char, ink), run in groupby(cells)))
    return drawn


@lru_cache(maxsize=48)
def _pixels(file: str, emoji: str | None, columns: int, rows: int, paper: Colour, whole: bool) -> list[list[Colour]]:
    if emoji and columns == 2 * rows <= _DRAWN_BY_THE_PIXEL and (small := art.pixels(emoji, columns, paper)):
        return small
    image = art.drawn(Path(file), (columns, 2 * rows), paper, whole)
    # Runs of one colour are cheap to send.
    rgb = image.quantize(16 if emoji else 48).convert("RGB").tobytes()
    dots = list(zip(rgb[0::3], rgb[1::3], rgb[2::3], strict=True))
    return [dots[start : start + columns] for start in range(0, len(dots), columns)]


def _cell(upper: Colour, lower: Colour, paper: Colour, look: Abilities) -> tuple[str, str]:
    if not look.colours:
        inked = sum(0.25 + (765 - sum(pixel)) / 765 for pixel in (upper, lower) if pixel != paper) / 2.5
        return _SHADES[min(len(_SHADES) - 1, round(inked * len(_SHADES)))], ""
    return (" ", f"on {as_hex(upper)}") if upper == lower else ("▀", f"{as_hex(upper)} on {as_hex(lower)}")
