"""Drawing the question at the foot of the stage."""

from typing import Literal

from rich.cells import cell_len

from games.protocol.frames import Prompt
from tui.form import OPTION_KEYS, Form
from tui.text import Line, Span, box, fit, flow, line, prose, width_of, wrap
from words.language import Language
from words.message import msg, plural

POINTER = (Span("▶ ", "accent"),)

# Where the options go: side by side, a row each with their hints, or in a panel above.
Placement = Literal["inline", "listed", "elsewhere"]


def draw_form(
    form: Form, width: int, most: int, options: Placement, language: Language, hidden: bool = False
) -> list[Line]:
    """Aims for at most `most` rows."""
    prompt, say = form.prompt, language.say
    question = prose(say(prompt.text), width, "bold", POINTER)
    if len(form.options) == 1 and prompt.kind == "choice":
        label = say(msg("Enter: {option}", option=form.options[0].label))
        button = Span(f" {label} ", "chosen", "enter")
        return question[:-1] + flow([question[-1], line("  ", button)], width, gap=0)
    if form.typing:
        return [*question, *_text_field(form, width, max(1, most - len(question)), language)]
    if options == "elsewhere":
        return question
    highlighted = None if hidden and prompt.secret else form.highlighted
    items = [_option(form, at, at == highlighted, language) for at in range(len(form.options))]
    if options == "inline":
        return [*question, *(line(" ", row) for row in flow(items, width - 1, gap=1))]
    return [*question, *_listed(form, items, width, max(2, most - len(question)), language)]


def _option(form: Form, at: int, highlighted: bool, language: Language) -> Line:
    option, key = form.options[at], OPTION_KEYS[at : at + 1]
    label = language.say(option.label)
    tick = ""
    if form.prompt.kind == "choices":
        tick = "✓ " if option.id in form.picked else "· "
    click = f"click:{key}"
    if highlighted:
        # A secret's highlight is too faint to read from across a sofa.
        return (Span(f"[{key} {tick}{label}]", "" if form.prompt.secret else "chosen", click),)
    ink = "good" if option.id in form.picked else ""
    return (Span(f" {key} ", "" if form.prompt.secret else "accent", click), Span(f"{tick}{label} ", ink, click))


def _listed(form: Form, items: list[Line], width: int, most: int, language: Language) -> list[Line]:
    column = max(map(width_of, items)) + 1
    entries: list[list[Line]] = []
    for item, option in zip(items, form.options, strict=True):
        hint = (Span(language.say(option.hint), "dim", item[0].click),)
        roomy = width - column > 30 or width_of(hint) < width - column
        entries.append(wrap(hint, width, line(" ", fit(item, column))) if option.hint and roomy else [line(" ", item)])
    rows = [row for entry in entries for row in entry]
    if len(rows) <= most:
        return rows
    first = max(0, min((form.highlighted or 0) - most // 2 + 1, len(entries) - most + 1))
    shown = [entry[0] for entry in entries[first : first + most - 1]]
    more = plural("{count} more, by key or arrows", "{count} more, by key or arrows", len(entries) - len(shown))
    return [*shown, (Span(f"  {language.say(more)}", "dim"),)]


def _if_left_empty(prompt: Prompt, width: int, language: Language) -> str | None:
    if prompt.default:
        return language.say(msg("or just Enter for {text}", text=prompt.default))
    if prompt.blank is None:
        return None
    full = language.say(msg("or leave it empty to {action}", action=prompt.blank))
    return full if cell_len(full) <= width else language.say(msg("or Enter to {action}", action=prompt.blank))


def _text_field(form: Form, width: int, most: int, language: Language) -> list[Line]:
    prompt, editor = form.prompt, form.editor
    framed = prompt.long and most >= 5 and width >= 60
    inner = width - 4 if framed else width - 2
    rows = editor.rows(inner, most - 2 if framed else most)
    if not editor.text and (hint := _if_left_empty(prompt, inner - 2, language)):
        rows = [line(rows[0], Span(f" {hint}", "dim"))]
    if framed:
        rows += [()] * (min(4, most - 2) - len(rows))
        if prompt.limit and len(editor.text) > prompt.limit * 0.9:
            return box(
                language.say(msg("{used} of {limit}", used=len(editor.text), limit=prompt.limit)), rows, width, "bad"
            )
        return box(language.say(msg("Enter starts a new line; twice sends it")), rows, width)
    return [line(Span("› " if at == 0 else "  ", "dim"), row) for at, row in enumerate(rows)]
