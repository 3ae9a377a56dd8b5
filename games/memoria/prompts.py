"""What each seat is asked."""

from msgspec.structs import replace

from games.kit.asks import DONE, READY, Ask, Timer, early, go_on, optional, timer
from games.kit.table import Table
from games.memoria import cards, flow, scoring
from games.memoria.state import CITY, Memoria, Preparing, Questions, Telling, Thinking, Turning, Voting
from games.protocol.frames import Option, Prompt
from games.protocol.requests import LONGEST_CHAT_LINE, LONGEST_STORY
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
    found = {seat: _ask(match, table, seat) for seat in flow.awaited(match, table)}
    talking = [seat for seat, ask in found.items() if ask.prompt.id in ("tell", "answer")]
    if talking and not table.typed:
        prompt, seats = flow.next_up(match, table)
        found[talking[0]] = optional(found[talking[0]], implied=bool(seats))
        for seat in seats:
            found[seat] = early(_question(match, table, seat).prompt if prompt == "question" else _vote(match, table))
    return found


def _ask(match: Memoria, table: Table, seat: int) -> Ask:
    match match.phase:
        case Thinking():
            return Ask(_THINK, _thinking_timer(table, 90), silence_answers=True)
        case Preparing():
            return _prepare(match, table, match.own_telling(seat))
        case Questions():
            return _question(match, table, seat)
        case Voting():
            return Ask(_vote_or_reason(match, table, seat), timer(table, "vote", _voting_time(match, table)))
        case Turning():
            # A crowd gets less time each, and anybody with more to say can hold it.
            ask = go_on(table, seat, max(3, min(8, 40 // len(match.order))), _SAY_WHY)
            return replace(ask, timer=ask.timer and replace(ask.timer, name=f"why {seat}"))
    return _reveal(match, table, seat)


def _reveal(match: Memoria, table: Table, seat: int) -> Ask:
    telling = match.tellings[0]
    if seat not in yet_to_tell_all(match, table):
        said = sum(map(len, telling.reasons.values())) + 15 * len(telling.votes) if table.typed else 0
        behind = telling.reasons.get(telling.speaker, "")
        ask = go_on(table, seat, 4 + len(behind) // 15 if behind else 7 + min(30, said // 20))
        # It is a new prompt once the story behind it is in, so that screens start counting again.
        return replace(ask, about=1) if behind else ask
    bluff = telling.committed == "bluff"
    if table.typed:
        text = msg("Which detail was false?") if bluff else msg("What is the story behind it?")
        prompt = _remark("reason", text, msg("go on"))
    else:
        text = msg("Tell them which detail was false.") if bluff else msg("Tell them the story behind it, if you like.")
        prompt = replace(READY, text=text)
    return Ask(prompt, timer(table, "behind", 90), shown=True, silence_answers=True)


def yet_to_tell_all(match: Memoria, table: Table) -> list[int]:
    """The speaker, while the table waits at the reveal for the story behind it."""
    telling = match.tellings[0]
    given = telling.speaker in telling.reasons
    return [] if given else flow.talkers(table, [telling.speaker])


def _vote(match: Memoria, table: Table) -> Prompt:
    text = msg("{name}'s story: a memory, or a bluff?", name=table.name(match.tellings[0].speaker))
    return Prompt("vote", text, options=CARDS, secret=True)


def _vote_or_reason(match: Memoria, table: Table, seat: int) -> Prompt:
    telling = match.tellings[0]
    if seat in flow.yet_to_vote(match, table):
        return _vote(match, table)
    if seat != telling.speaker:
        return _remark("reason", msg("Your reason, for the reveal?"), msg("say nothing"))
    if telling.committed is None:
        return Prompt("commit", msg("Put your card down again. True, or a bluff?"), options=CARDS, secret=True)
    return _remark("reason", msg("The story behind it, for the reveal?"), msg("say nothing"))


def _voting_time(match: Memoria, table: Table) -> float:
    """Long enough to read the story, or to hear its end if somebody has voted too soon."""
    return 50 + len(match.tellings[0].story or "") // 25 if table.typed else 120


def _thinking_timer(table: Table, seconds: float, typing: float = 0) -> Timer | None:
    share = _THINKING.get(table.settings["thinking"])
    return timer(table, "think", seconds * share + typing) if share else None


def _prepare(match: Memoria, table: Table, telling: Telling) -> Ask:
    if telling.committed is None:
        prompt = _commit_prompt(match, telling)
    elif not telling.used:
        options = tuple(Option(each.id, cards.picture(table, each).shown) for each in telling.pictures)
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
        prompt = Prompt(
            "tell", text.filled(points=points), "text", limit=LONGEST_STORY, blank=blank, long=True, draft=telling.draft
        )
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
            return Ask(_remark("question", text, msg("ask nothing")), timer(table, "ask", _voting_time(match, table)))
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
