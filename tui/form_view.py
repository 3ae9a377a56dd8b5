"""Drawing the question at the foot of the stage."""

from typing import Literal

from rich.cells import cell_len

from tui.form import OPTION_KEYS, Form
from tui.text import Line, Span, box, fit, flow, line, prose, width_of, wrap

POINTER = (Span("▶ ", "accent"),)

# Where the options go: side by side, a row each with their hints, or in a panel above.
Placement = Literal["inline", "listed", "elsewhere"]


def draw_form(form: Form, width: int, most: int, options: Placement, hidden: bool = False) -> list[Line]:
    """Aims for at most `most` rows."""
    prompt = form.prompt
    if len(form.options) == 1 and prompt.kind == "choice":
        button = Span(f" Enter: {form.options[0].label} ", "chosen", "enter")
        question = prose(prompt.text, width, "bold", POINTER)
        return question[:-1] + flow([question[-1], line("  ", button)], width, gap=0)
    question = prose(prompt.text, width, "bold", POINTER)
    if form.typing:
        return [*question, *_text_field(form, width, max(1, most - len(question)))]
    if options == "elsewhere":
        return question
    highlighted = None if hidden and prompt.secret else form.highlighted
    items = [_option(form, at, at == highlighted) for at in range(len(form.options))]
    if options == "inline":
        return [*question, *(line(" ", row) for row in flow(items, width - 1, gap=1))]
    return [*question, *_listed(form, items, width, max(2, most - len(question)))]


def _option(form: Form, at: int, highlighted: bool) -> Line:
    option, key = form.options[at], OPTION_KEYS[at : at + 1]
    tick = ""
    if form.prompt.kind == "choices":
        tick = "✓ " if option.id in form.picked else "· "
    click = f"click:{key}"
    if highlighted:
        # A secret's highlight is too faint to read from across a sofa.
        return (Span(f"[{key} {tick}{option.label}]", "" if form.prompt.secret else "chosen", click),)
    ink = "good" if option.id in form.picked else ""
    return (Span(f" {key} ", "" if form.prompt.secret else "accent", click), Span(f"{tick}{option.label} ", ink, click))


def _listed(form: Form, items: list[Line], width: int, most: int) -> list[Line]:
    column = max(map(width_of, items)) + 1
    entries: list[list[Line]] = []
    for item, option in zip(items, form.options, strict=True):
        hint = (Span(option.hint, "dim", item[0].click),)
        roomy = width - column > 30 or cell_len(option.hint) < width - column
        entries.append(wrap(hint, width, line(" ", fit(item, column))) if option.hint and roomy else [line(" ", item)])
    rows = [row for entry in entries for row in entry]
    if len(rows) <= most:
        return rows
    first = max(0, min((form.highlighted or 0) - most // 2 + 1, len(entries) - most + 1))
    shown = [entry[0] for entry in entries[first : first + most - 1]]
    return [*shown, (Span(f"  {len(entries) - len(shown)} more, by key or arrows", "dim"),)]


def _text_field(form: Form, width: int, most: int) -> list[Line]:
    prompt, editor = form.prompt, form.editor
    framed = prompt.long and most >= 5 and width >= 60
    inner = width - 4 if framed else width - 2
    rows = editor.rows(inner, most - 2 if framed else most)
    if not editor.text and (prompt.default or prompt.blank):
        hint = f"or just Enter for {prompt.default}" if prompt.default else f"or leave it empty to {prompt.blank}"
        hint = hint if cell_len(hint) + 2 <= inner else hint.replace("or leave it empty", "or Enter")
        rows = [line(rows[0], Span(f" {hint}", "dim"))]
    count = (
        f"{len(editor.text):,} of {prompt.limit:,}" if prompt.limit and len(editor.text) > prompt.limit * 0.9 else ""
    )
    if framed:
        rows += [()] * (min(4, most - 2) - len(rows))
        return box(count or "Enter starts a new line; twice sends it", rows, width, "bad" if count else "dim")
    return [line(Span("› " if at == 0 else "  ", "dim"), row) for at, row in enumerate(rows)]
