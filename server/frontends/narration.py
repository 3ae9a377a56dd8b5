"""Frames as short sentences, each told once. For screen readers, so there is no layout at all."""

from collections.abc import Iterable, Iterator

from games.protocol.frames import Chapter, Frame, Option, Prompt, SeatView
from games.protocol.panels import Chat, ChatLine, sentence
from words import catalogues
from words.language import Language
from words.message import NOTHING, Listing, Message, Text, listing, msg, plural

_BACKLOG = 3  # On arrival, only this many old chat lines are read out.
# Commands that are on offer only briefly, and that nobody would look for in the menu.
_BRIEFLY_OFFERED = ("teams", "forgive", "keep_story", "uphold", "reject", "keep_seat")
LANGUAGES = msg(
    "For another language, type {commands}.",
    commands=listing((f"/lang {code} ({name})" for code, name in catalogues.names().items()), "or"),
)


class Narrator:
    def __init__(self, language: Language) -> None:
        self._language = language
        self._told: set[Text] = set()
        self._chat_id: int | None = None
        self._asked: tuple[str, tuple[Option, ...]] | None = None
        self._headline = NOTHING

    def news(self, frame: Frame, silent_prompt: bool = False) -> list[Text]:
        facts = list(dict.fromkeys(self._facts(frame)))
        new = [*self._chat(frame), *(fact for fact in facts if fact not in self._told)]
        self._told = set(facts)
        prompt = frame.prompt or frame.guess
        waiting = frame.prompt is None or frame.prompt.early
        if waiting and frame.headline != self._headline and frame.headline:
            new.append(frame.headline)
        self._headline = frame.headline if waiting else NOTHING
        asked = (prompt.token, prompt.options) if prompt else None
        if prompt and asked != self._asked and not silent_prompt:
            new += question(prompt)
        self._asked = asked
        return new

    def _chat(self, frame: Frame) -> list[Message]:
        chat = frame.panel(Chat)
        lines = chat.in_order() if chat else []
        fresh = [line for line in lines if line.id > (self._chat_id or 0)]
        fresh = fresh[-_BACKLOG:] if self._chat_id is None else fresh
        self._chat_id = lines[-1].id if lines else None
        chats = msg("{name} chats: {text}")
        return [
            chats.filled(name=each.seat, text=each.text) if isinstance(each, ChatLine) else each.text for each in fresh
        ]

    def _facts(self, frame: Frame) -> Iterator[Text]:
        if frame.table:
            if frame.you:
                yield msg("Table {code}, {game}. You are {name}.", code=frame.table, game=frame.title, name=frame.you)
            else:
                yield msg("Table {code}, {game}. You are watching.", code=frame.table, game=frame.title)
            yield msg("Friends join with: {command}", command=frame.invite or "")
            yield msg("Type /help for the rules and commands, or /say and a message to chat.")
            if frame.status == "lobby":
                yield msg("At the table: {names}.", names=roll_call(frame))
            elif frame.stage:
                stage = self._language.say(sentence(frame.stage))
                yield stage[0].upper() + stage[1:]
        for panel in frame.panels:
            yield from panel.sentences()
        if frame.status == "home":
            yield LANGUAGES
        if frame.you == frame.host and frame.status == "lobby":
            yield msg("You are the host. Type /menu for more.")
        if frame.you == frame.host and frame.status == "over":
            yield msg("You are the host. Type /rematch to play again, or /menu for more.")
        if frame.album and frame.status == "over":
            yield msg("For the night's album, type /album.")
        for control in frame.controls:
            if control.command in _BRIEFLY_OFFERED or (control.command == "reseat" and frame.control("keep_seat")):
                yield msg("{label}: type /{command}.", label=control.label, command=control.command)
        if frame.notice:
            yield frame.notice


def roll_call(frame: Frame) -> Listing:
    return listing(_described(seat, with_score=frame.status != "lobby") for seat in frame.seats)


def _described(seat: SeatView, with_score: bool) -> Text:
    who: Text = seat.name
    if seat.team:
        who = msg("{who} on team {team}", who=who, team=seat.team)
    if with_score:
        who = msg("{who} on {score}", who=who, score=seat.score)
    if seat.away or seat.idle:
        return msg("{who} (away)", who=who) if seat.away else msg("{who} (idle)", who=who)
    return who


def read_out(chapters: Iterable[Chapter]) -> Iterator[Message]:
    for chapter in chapters:
        yield sentence(chapter.title)
        for line in chapter.lines:
            yield line if isinstance(line, Message) else msg("{term}: {meaning}.", term=line[0], meaning=line[1])


def question(prompt: Prompt) -> list[Message]:
    lines = [prompt.text]
    if prompt.seconds:
        one_of = plural("{question} You have {count} second.", "{question} You have {count} seconds.", prompt.seconds)
        lines = [one_of.filled(question=prompt.text)]
    for number, option in enumerate(prompt.options + prompt.extras, 1):
        numbered = msg("{number}. {option}: {hint}") if option.hint else msg("{number}. {option}")
        lines.append(numbered.filled(number=number, option=option.label, hint=option.hint))
    return [*lines, *_how_to_answer(prompt)]


def _how_to_answer(prompt: Prompt) -> Iterator[Message]:
    if prompt.kind == "choices":
        yield msg("Type their numbers, with spaces between.")
    elif prompt.kind == "choice" and (default := default_of(prompt)):
        yield msg("Type a number, or just Enter for {option}.", option=default.label)
    elif prompt.kind == "choice":
        yield msg("Type a number.")
    elif prompt.draft:
        yield msg("Press Enter to send your draft: {text}", text=" ".join(prompt.draft.split()))
    elif prompt.default:
        yield msg("Press Enter for {text}.", text=prompt.default)
    elif prompt.blank:
        yield msg("Type it on one line, or a dash to {action}.", action=prompt.blank)


def default_of(prompt: Prompt) -> Option | None:
    if len(prompt.options) == 1:
        return prompt.options[0]
    return next((option for option in prompt.options if option.id == prompt.default), None)
