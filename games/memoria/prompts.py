"""What each seat is asked, and what its answer, or its silence, does."""

from games.kit.game import READY, Ask, Timer, timer
from games.kit.table import Table
from games.memoria import cards, flow, scoring
from games.memoria.state import CITY, Memoria, Preparing, Questions, Reveal, Telling, Thinking, Turning, Voting
from games.protocol.frames import Option, Prompt
from games.protocol.requests import LONGEST_CHAT_LINE, LONGEST_STORY, Refusal, Value
from words.text import counted

OVERTIME = 30
_THINKING = {"normal": 1.0, "short": 0.5, "long": 2.0}
_RULE = "One episode; any false detail is a bluff."
_DONE = Option("done", "Done")
_SKIP = Option("skip", "Skip my turn")
_REDRAW = Option("redraw", "Another picture", "once a game")
CARDS = (
    Option("memory", "Memoria", "it really happened"),
    Option("bluff", "Bluff", "at least one detail is false"),
)


def asks(match: Memoria, table: Table) -> dict[int, Ask]:
    return {seat: _ask(match, table, seat) for seat in flow.awaited(match, table)}


def _ask(match: Memoria, table: Table, seat: int) -> Ask:
    match match.phase:
        case Thinking():
            prompt = Prompt("ready", "Think of a story, true or not.", options=(Option("ready", "I have one"),))
            return Ask(prompt, _thinking_timer(table, 90))
        case Preparing():
            return _prepare(match, table, _own_telling(match, seat))
        case Questions():
            return _question(match, table, seat)
        case Voting() if seat in flow.yet_to_vote(match, table):
            text = f"{table.name(match.tellings[0].speaker)}'s story: a memory, or a bluff?"
            return Ask(Prompt("vote", text, options=CARDS, secret=True), timer(table, "vote", _voting_time(match)))
        case Voting():
            text = (
                "The story behind it, for the reveal?"
                if seat == match.tellings[0].speaker
                else "Your reason, for the reveal?"
            )
            return Ask(_remark("reason", text, "say nothing"), timer(table, "vote", _voting_time(match)))
        case Turning():
            return Ask(Prompt("reason", "Say why, if you like.", options=(_DONE,)), timer(table, f"why {seat}", 30))
    return Ask(READY, timer(table, "ready", 30 if table.typed else 60), instant=True)


def _voting_time(match: Memoria) -> float:
    """Long enough to read the story, too."""
    return 50 + len(match.tellings[0].story or "") // 25


def _thinking_timer(table: Table, seconds: float) -> Timer | None:
    share = _THINKING.get(table.settings["thinking"])
    typing = (150 if seconds == 90 else 90) if table.typed else 0
    return timer(table, "think", seconds * share + typing) if share else None


def _prepare(match: Memoria, table: Table, telling: Telling) -> Ask:
    if telling.committed is None:
        may_redraw = match.lap != CITY and telling.speaker not in match.redrawn
        subject = "this picture" if len(telling.pictures) == 1 else "some of these"
        extras = (_REDRAW, _SKIP) if may_redraw else (_SKIP,)
        prompt = Prompt(
            "commit",
            f"You will tell a story about {subject}. True, or a bluff?",
            options=CARDS,
            extras=extras,
            secret=True,
        )
    elif not telling.used:
        options = tuple(Option(each.id, cards.picture(table, each).label) for each in telling.pictures)
        text = "Which pictures will it use? The more you pick, the more each vote is worth."
        prompt = Prompt("cards", text, "choices", options)
    else:
        worth = f"{counted(scoring.stake(match, telling), 'point')} for each wrong guess"
        text = f"{'Write' if table.typed else 'Tell'} your story: {worth}. {_RULE}"
        if not table.typed:
            return Ask(Prompt("tell", text, options=(_DONE,), extras=(_SKIP,)), timer(table, "tell", 240))
        prompt = Prompt("tell", text, "text", limit=LONGEST_STORY, blank="skip your turn", long=True)
    if telling.overtime:
        return Ask(prompt, timer(table, "overtime", OVERTIME))
    seconds = 90 if table.typed and match.lap == CITY else 45
    return Ask(prompt, _thinking_timer(table, seconds), overtime_follows=True)


def _question(match: Memoria, table: Table, seat: int) -> Ask:
    telling = match.tellings[0]
    if seat != telling.speaker:
        text = f"Ask {table.name(telling.speaker)} one question."
        if table.typed:
            return Ask(_remark("question", text, "ask nothing"), timer(table, "ask", _voting_time(match)))
        prompt = Prompt(
            "question",
            text,
            options=(Option("done", "I have asked"),),
            extras=(Option("skip", "No question"),),
        )
        return Ask(prompt, timer(table, f"ask {seat}", 40))
    asker = flow.unanswered(match, table)[0]
    if table.typed:
        prompt = _remark("answer", f"{table.name(asker)} asks: {telling.questions[asker]}", "not answer")
    else:
        prompt = Prompt("answer", f"Answer {table.name(asker)}'s question.", options=(_DONE,))
    return Ask(prompt, timer(table, f"answer {asker}", 50), about=asker)


def _remark(name: str, text: str, blank: str) -> Prompt:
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
            raise Refusal("Every card of this deck is on the table. You can skip your turn instead.")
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
