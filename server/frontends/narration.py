"""Frames as short sentences, each told once. For screen readers, so there is no layout at all."""

from collections.abc import Iterator

from games.protocol.frames import Frame, Option, Prompt, listing
from games.protocol.panels import Chat, ChatLine

_BACKLOG = 3  # On arrival, only this many old chat lines are read out.


class Narrator:
    def __init__(self) -> None:
        self._told: set[str] = set()
        self._chat_id: int | None = None
        self._asked: tuple[str, tuple[Option, ...]] | None = None
        self._headline = ""

    def news(self, frame: Frame, silent_prompt: bool = False) -> list[str]:
        facts = list(dict.fromkeys(_facts(frame)))
        new = [*self._chat(frame), *(fact for fact in facts if fact not in self._told)]
        self._told = set(facts)
        prompt = frame.prompt or frame.guess
        if frame.prompt is None and frame.headline != self._headline and frame.headline:
            new.append(frame.headline)
        self._headline = "" if frame.prompt else frame.headline
        asked = (prompt.token, prompt.options) if prompt else None
        if prompt and asked != self._asked and not silent_prompt:
            new += question(prompt)
        self._asked = asked
        return new

    def _chat(self, frame: Frame) -> list[str]:
        chat = frame.panel(Chat)
        lines = chat.in_order() if chat else []
        fresh = [line for line in lines if line.id > (self._chat_id or 0)]
        fresh = fresh[-_BACKLOG:] if self._chat_id is None else fresh
        self._chat_id = lines[-1].id if lines else None
        return [f"{line.seat} chats: {line.text}" if isinstance(line, ChatLine) else line.text for line in fresh]


def _facts(frame: Frame) -> Iterator[str]:
    if frame.table:
        yield f"Table {frame.table}, {frame.title}. You are {frame.you or 'watching'}."
        yield f"Friends join with: {frame.invite}"
        if frame.rejoin:
            yield f"Your rejoin token is {frame.rejoin}."
        yield "Type /help for the rules and commands, or /say and a message to chat."
        if frame.status == "lobby":
            yield f"At the table: {roll_call(frame)}."
        else:
            yield f"{frame.stage.capitalize()}."
    for panel in frame.panels:
        yield from panel.sentences()
    if frame.you == frame.host and frame.status in ("lobby", "over"):
        yield f"You are the host. Type {'/rematch to play again, or ' * (frame.status == 'over')}/menu for more."
    if frame.notice:
        yield frame.notice


def roll_call(frame: Frame) -> str:
    return listing(
        seat.name
        + (f" on team {seat.team}" if seat.team else "")
        + (f" on {seat.score}" if frame.status != "lobby" else "")
        + " (away)" * seat.away
        for seat in frame.seats
    )


def question(prompt: Prompt) -> list[str]:
    lines = [prompt.text + (f" You have {prompt.seconds} seconds." if prompt.seconds else "")]
    for number, option in enumerate(prompt.options + prompt.extras, 1):
        lines.append(f"{number}. {option.label}{f': {option.hint}' if option.hint else ''}")
    default = default_of(prompt)
    if prompt.kind == "choices":
        lines.append("Type their numbers, with spaces between.")
    elif prompt.kind == "choice":
        lines.append(f"Type a number, or just Enter for {default.label}." if default else "Type a number.")
    elif prompt.draft:
        lines.append(f"Press Enter to send your draft: {' '.join(prompt.draft.split())}")
    elif prompt.default:
        lines.append(f"Press Enter for {prompt.default}.")
    elif prompt.blank:
        lines.append(f"Type it on one line, or a dash to {prompt.blank}.")
    return lines


def default_of(prompt: Prompt) -> Option | None:
    if len(prompt.options) == 1:
        return prompt.options[0]
    return next((option for option in prompt.options if option.id == prompt.default), None)
