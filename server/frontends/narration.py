"""Frames as short sentences, each told once. For screen readers, so there is no layout at all."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from games.presenter.presenter import Presenter
from games.protocol.blocks import Block
from games.protocol.frames import Chapter, Frame, Option, Prompt, SeatView
from games.protocol.panels import Chat, ChatLine, sentence
from games.protocol.stage import drawn_safely
from server.frontends.sentences import sentences_of
from words import catalogues
from words.message import NOTHING, Listing, Message, Text, listing, msg, plural

_OLD_CHAT_LINES = 3  # On arrival, only this many old chat lines are read out.
LANGUAGES = msg(
    "For another language, type {commands}.",
    commands=listing((f"/lang {code} ({name})" for code, name in catalogues.names().items()), "or"),
)


class Narrator:
    def __init__(self, presenter: Presenter) -> None:
        self._presenter = presenter
        self._language = presenter.session.languages.current
        self._told: set[str] = set()
        self._told_commands: set[str] = set()
        self._told_reactions: set[int] = set()
        self._last_chat_id: int | None = None
        self._asked: tuple[str, tuple[Option, ...]] | None = None
        self._headline = NOTHING

    def news(self) -> list[Text]:
        """The sentences that are new since this was last called."""
        frame = self._presenter.frame
        facts = list(dict.fromkeys(map(self._language.say, self._facts(frame))))
        new_facts = [fact for fact in facts if fact not in self._told]
        new: list[Text] = [*self._chat(frame), *new_facts, *self._reactions(frame)]
        self._told = set(facts)
        # The next question or headline would interrupt a reveal, or show its result early.
        if self._is_in_a_reveal():
            return new
        return [*new, *self._new_commands(), *self._new_headline(frame), *self._new_question()]

    def _is_in_a_reveal(self) -> bool:
        playback = self._presenter.playback
        return playback.is_playing and playback.is_running and not self._presenter.stage.reading

    def _chat(self, frame: Frame) -> list[Message]:
        chat = frame.panel(Chat)
        lines = chat.in_order() if chat else []
        fresh = [line for line in lines if line.id > (self._last_chat_id or 0)]
        if self._last_chat_id is None:
            fresh = fresh[-_OLD_CHAT_LINES:]
        self._last_chat_id = lines[-1].id if lines else None
        chats = msg("{name} chats: {text}")
        return [
            chats.filled(name=each.seat, text=each.text) if isinstance(each, ChatLine) else each.text for each in fresh
        ]

    def _reactions(self, frame: Frame) -> list[Message]:
        fresh = [reaction for reaction in frame.reactions if reaction.id not in self._told_reactions]
        self._told_reactions = {reaction.id for reaction in frame.reactions}
        return [reaction.sentence for reaction in fresh]

    def _facts(self, frame: Frame) -> Iterator[Text]:
        if frame.table:
            yield from self._about_the_table(frame)
        stage = self._presenter.stage
        time = self._presenter.playback.time

        def in_words(block: Block) -> list[str]:
            return list(map(self._language.say, sentences_of(block, frame, stage, time)))

        for block in stage.blocks_at(time):
            yield from drawn_safely(in_words, block)
        if chat := frame.panel(Chat):
            yield from (msg("Sent after the verdict: {text}", text=text) for text in chat.held)
        if not self._is_in_a_reveal():
            yield from _advice(frame)
        if frame.notice:
            yield frame.notice

    def _about_the_table(self, frame: Frame) -> Iterator[Text]:
        if frame.you:
            where = msg("Table {code}, {game}. You are {name}.")
        else:
            where = msg("Table {code}, {game}. You are watching.")
        if frame.code_is_hidden:
            yield frame.why_no_invitation
        else:
            yield where.filled(code=frame.table or "", game=frame.title, name=frame.you or "")
            yield msg("Friends join with: {command}", command=frame.invite or "")
        yield msg("Type /help for the rules and commands, or /say and a message to chat.")
        if frame.status == "lobby":
            yield msg("At the table: {names}.", names=list_players(self._presenter))
        elif frame.stage:
            round_name = self._language.say(sentence(frame.stage))
            yield round_name[0].upper() + round_name[1:]

    def _new_commands(self) -> Iterator[Message]:
        """Each prominent command is told only the first time, since some are offered at every turn."""
        for control in self._presenter.controls:
            if control.prominent and control.command not in self._told_commands:
                self._told_commands.add(control.command)
                yield msg("{label}: type /{command}.", label=control.label, command=control.command)

    def _new_headline(self, frame: Frame) -> list[Message]:
        """Somebody who has a move to make is told their question instead."""
        last = self._headline
        self._headline = frame.headline if frame.prompt is None or frame.prompt.early else NOTHING
        return [self._headline] if self._headline and self._headline != last else []

    def _new_question(self) -> list[Message]:
        last = self._asked
        prompt = self._presenter.prompt
        self._asked = (prompt.token, prompt.options) if prompt else None
        return question(prompt) if prompt and self._asked != last else []


def _advice(frame: Frame) -> Iterator[Message]:
    is_host = frame.you is not None and frame.you == frame.host
    if frame.status == "home":
        yield LANGUAGES
    elif is_host and frame.status == "lobby":
        yield msg("You are the host. Type /menu for more.")
    elif is_host and frame.status == "over":
        yield msg("You are the host. Type /rematch to play again, or /menu for more.")
    if frame.album and frame.status == "over":
        yield msg("For the night's album, type /album.")


def list_players(presenter: Presenter) -> Listing:
    frame = presenter.frame
    time = presenter.playback.time
    seats = (replace(seat, score=presenter.stage.score_at(time, seat.name, seat.score)) for seat in frame.seats)
    return listing(_described(seat, with_score=frame.status != "lobby") for seat in seats)


def _described(seat: SeatView, with_score: bool) -> Text:
    who: Text = seat.name
    if seat.team:
        who = msg("{who} on team {team}", who=who, team=seat.team)
    if with_score:
        who = msg("{who}, score {score}", who=who, score=seat.score)
    if seat.away:
        return msg("{who} (away)", who=who)
    if seat.idle:
        return msg("{who} (idle)", who=who)
    return who


def read_out(chapters: Iterable[Chapter]) -> Iterator[Message]:
    for chapter in chapters:
        yield sentence(chapter.title)
        for line in chapter.lines:
            yield line if isinstance(line, Message) else msg("{term}: {meaning}.", term=line[0], meaning=line[1])


def question(prompt: Prompt) -> list[Message]:
    lines = [prompt.text]
    if prompt.seconds:
        with_time = plural(
            "{question} You have {count} second.", "{question} You have {count} seconds.", prompt.seconds
        )
        lines = [with_time.filled(question=prompt.text)]
    for number, option in enumerate(prompt.options + prompt.extras, 1):
        numbered = msg("{number}. {option}: {hint}") if option.hint else msg("{number}. {option}")
        lines.append(numbered.filled(number=number, option=option.label, hint=option.hint))
    return [*lines, *_how_to_answer(prompt)]


def _how_to_answer(prompt: Prompt) -> Iterator[Message]:
    if prompt.kind == "choices":
        yield msg("Type their numbers, with spaces between.")
    elif prompt.kind == "choice" and (default := default_option(prompt)):
        yield msg("Type a number, or just Enter for {option}.", option=default.label)
    elif prompt.kind == "choice":
        yield msg("Type a number.")
    elif prompt.draft:
        yield msg("Press Enter to send your draft: {text}", text=" ".join(prompt.draft.split()))
    elif prompt.default:
        yield msg("Press Enter for {text}.", text=prompt.default)
    elif prompt.blank:
        yield msg("Type it on one line, or a dash to {action}.", action=prompt.blank)


def default_option(prompt: Prompt) -> Option | None:
    if len(prompt.options) == 1:
        return prompt.options[0]
    return next((option for option in prompt.options if option.id == prompt.default), None)
