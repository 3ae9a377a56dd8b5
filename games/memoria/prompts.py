"""What each seat is asked, and what its answer, or its silence, does."""

from games.kit.asks import DONE, READY, Ask, Timer, timer
from games.kit.table import Table
from games.memoria import cards, flow, scoring
from games.memoria.state import CITY, Memoria, Preparing, Questions, Reveal, Telling, Thinking, Turning, Voting
from games.protocol.frames import Option, Prompt
from games.protocol.requests import LONGEST_CHAT_LINE, LONGEST_STORY, Refusal, Value
from words.message import Message, msg, plural

OVERTIME = 30
_THINKING = {"normal": 1.0, "short": 0.5, "long": 2.0}
_SKIP = Option("skip", msg("Skip my turn"))
_REDRAW = Option("redraw", msg("Another picture"), msg("once a game"))
CARDS = (
    Option("memory", msg("Memoria"), msg("it really happened")),
    Option("bluff", msg("Bluff"), msg("at least one detail is false")),
)
_THINK = Prompt("ready", msg("Think of a story, true or not."), options=(Option("ready", msg("I have one")),))
_SAY_WHY = Prompt("reason", msg("Say why, if you like."), options=(DONE,))


def asks(match: Memoria, table: Table) -> dict[int, Ask]:
    return {seat: _ask(match, table, seat) for seat in flow.awaited(match, table)}


def _ask(match: Memoria, table: Table, seat: int) -> Ask:
    match match.phase:
        case Thinking():
            return Ask(_THINK, _thinking_timer(table, 90))
        case Preparing():
            return _prepare(match, table, _own_telling(match, seat))
        case Questions():
            return _question(match, table, seat)
        case Voting():
            return Ask(_vote_or_reason(match, table, seat), timer(table, "vote", _voting_time(match)))
        case Turning():
            return Ask(_SAY_WHY, timer(table, f"why {seat}", 30))
    return Ask(READY, timer(table, "ready", 30 if table.typed else 60), instant=True)


def _vote_or_reason(match: Memoria, table: Table, seat: int) -> Prompt:
    speaker = match.tellings[0].speaker
    if seat in flow.yet_to_vote(match, table):
        text = msg("{name}'s story: a memory, or a bluff?", name=table.name(speaker))
        return Prompt("vote", text, options=CARDS, secret=True)
    text = msg("The story behind it, for the reveal?") if seat == speaker else msg("Your reason, for the reveal?")
    return _remark("reason", text, msg("say nothing"))


def _voting_time(match: Memoria) -> float:
    """Long enough to read the story, too."""
    return 50 + len(match.tellings[0].story or "") // 25


def _thinking_timer(table: Table, seconds: float, typing: float = 0) -> Timer | None:
    share = _THINKING.get(table.settings["thinking"])
    return timer(table, "think", seconds * share + typing) if share else None


def _prepare(match: Memoria, table: Table, telling: Telling) -> Ask:
    if telling.committed is None:
        prompt = _commit_prompt(match, telling)
    elif not telling.used:
        options = tuple(Option(each.id, cards.picture(table, each).label) for each in telling.pictures)
        text = msg("Which pictures will it use? The more you pick, the more each vote is worth.")
        prompt = Prompt("cards", text, "choices", options)
    else:
        points = plural("{count} point", "{count} points", scoring.stake(match, telling))
        if not table.typed:
            text = msg("Tell your story: {points} for each wrong guess. One episode; any false detail is a bluff.")
            prompt = Prompt("tell", text.filled(points=points), options=(DONE,), extras=(_SKIP,))
            return Ask(prompt, timer(table, "tell", 240))
        text = msg("Write your story: {points} for each wrong guess. One episode; any false detail is a bluff.")
        blank = msg("skip your turn")
        prompt = Prompt("tell", text.filled(points=points), "text", limit=LONGEST_STORY, blank=blank, long=True)
    if telling.overtime:
        return Ask(prompt, timer(table, "overtime", OVERTIME))
    thinking, typing = ((90, 150) if match.lap == CITY else (45, 90)) if table.typed else (45, 0)
    return Ask(prompt, _thinking_timer(table, thinking, typing), overtime_follows=True)


def _commit_prompt(match: Memoria, telling: Telling) -> Prompt:
    if len(telling.pictures) == 1:
        text = msg("You will tell a story about this picture. True, or a bluff?")
    else:
        text = msg("You will tell a story about some of these. True, or a bluff?")
    may_redraw = match.lap != CITY and telling.speaker not in match.redrawn
    return Prompt("commit", text, options=CARDS, extras=(_REDRAW, _SKIP) if may_redraw else (_SKIP,), secret=True)


def _question(match: Memoria, table: Table, seat: int) -> Ask:
    telling = match.tellings[0]
    if seat != telling.speaker:
        text = msg("Ask {name} one question.", name=table.name(telling.speaker))
        if table.typed:
            return Ask(_remark("question", text, msg("ask nothing")), timer(table, "ask", _voting_time(match)))
        asked, skipped = Option("done", msg("I have asked")), Option("skip", msg("No question"))
        return Ask(Prompt("question", text, options=(asked,), extras=(skipped,)), timer(table, f"ask {seat}", 40))
    asker = flow.unanswered(match, table)[0]
    if table.typed:
        text = msg("{name} asks: {text}", name=table.name(asker), text=telling.questions[asker])
        prompt = _remark("answer", text, msg("not answer"))
    else:
        prompt = Prompt("answer", msg("Answer {name}'s question.", name=table.name(asker)), options=(DONE,))
    return Ask(prompt, timer(table, f"answer {asker}", 50), about=asker)


def _remark(name: str, text: Message, blank: Message) -> Prompt:
    return Prompt(name, text, "text", limit=LONGEST_CHAT_LINE, blank=blank)


def _own_telling(match: Memoria, seat: int) -> Telling:
    telling = match.telling_of(seat)
    assert telling is not None
    return telling


def answer(match: Memoria, table: Table, seat: int, prompt: str, value: Value) -> None:
    if isinstance(value, list):
        _own_telling(match, seat).used = value
    elif isinstance(match.phase, Thinking | Reveal):
        match.phase.ready.append(seat)
    elif prompt == "commit":
        _commit(match, table, _own_telling(match, seat), value)
    elif prompt == "tell":
        telling = _own_telling(match, seat)
        telling.skipped = value == ("" if table.typed else "skip")
        telling.story = None if telling.skipped else value if table.typed else ""
    elif prompt == "question":
        match.tellings[0].questions[seat] = "" if not table.typed and value == "skip" else value
    elif prompt == "answer":
        match.tellings[0].answers[flow.unanswered(match, table)[0]] = value
    elif prompt == "vote":
        match.tellings[0].votes[seat] = value
    else:
        match.tellings[0].reasons[seat] = value if table.typed else ""


def _commit(match: Memoria, table: Table, telling: Telling, value: str) -> None:
    if value == "skip":
        telling.skipped = True
    elif value == "redraw":
        drawn = cards.draw(match, table, 1)
        if not drawn:
            raise Refusal("no_cards", msg("Every card of this deck is on the table. You can skip your turn instead."))
        telling.pictures = drawn
        match.redrawn.append(telling.speaker)
    else:
        telling.committed = value
        telling.used = [] if match.lap == CITY else [telling.pictures[0].id]


def lapse(match: Memoria, table: Table, seat: int, prompt: str) -> None:
    """The clock never picks truth or lie for anyone."""
    if not isinstance(match.phase, Preparing):
        answer(match, table, seat, prompt, "")
        return
    telling = _own_telling(match, seat)
    if prompt == "tell" and not table.typed and table.active(seat):
        telling.story = ""
    elif telling.overtime:
        telling.skipped = True
    else:
        telling.overtime = True
