"""What each seat is asked, and what its answer, or its silence, does."""

from decks.model import LONGEST_PHRASE
from games.amnesia import board, cards, flow, roles, wording
from games.amnesia.state import Amnesia, Dealing, Hand, Levelling, Offer, Reading, Reveal, Turn
from games.kit.game import READY, Ask, Timer, timer
from games.kit.table import Table
from games.protocol.frames import Option, Prompt
from games.protocol.requests import Refusal, Value

SLOW_LINK_SECONDS = 6

_DONE = Option("done", "Done")
_ROLL = Prompt("roll", "Roll for your category.", options=(Option("roll", "Roll the die"),))
_LEVELS = (Option("1", "Easy", "read once"), Option("2", "Hard", "read twice; every gain is one more"))
_LONG_SHOT = Prompt(
    "long_shot",
    "LONG SHOT! Hear a long phrase twice when this round ends, and repeat it: +4 if exact, -1 if not.",
    options=(Option("take", "Take it"), Option("decline", "No thanks")),
)
_FINDINGS = (Option("exact", "Exact"), Option("changed", "Changed"))


def asks(match: Amnesia, table: Table) -> dict[int, Ask]:
    if isinstance(match.phase, Turn):
        return _turn_asks(match, table, match.phase)
    return {seat: _ask(match, table, seat) for seat in flow.awaited(match, table)}


def _ask(match: Amnesia, table: Table, seat: int) -> Ask:
    match match.phase:
        case Dealing():
            space = board.space_at(match.pawns[match.pawn_of(seat)].space, table.settings["length"])
            options = tuple(Option(name, name) for name in dict.fromkeys(match.faces))
            choice = Prompt("category", "YOUR CHOICE: pick your category.", options=options)
            return Ask(choice if space == "choice" else _ROLL, timer(table, "deal", 25))
        case Levelling():
            prompt = Prompt("level", "Easy phrase or hard?", options=_LEVELS, default=_last_level(table, seat))
            return Ask(prompt, timer(table, "level", 20))
        case Reading() if table.typed:
            # This clock runs even with timers off: the phrase must not stay on anybody's screen.
            seconds = wording.reading(match.hand(match.phase).text)[1] + SLOW_LINK_SECONDS
            return Ask(Prompt("read", "Remember this.", options=(_DONE,)), Timer("read", seconds), instant=True)
        case Reading(time=time):
            name = table.name(match.hand(match.phase).speaker)
            text = f"Read {name}'s card aloud{' once more' if time > 1 else ', just once through'}."
            return Ask(Prompt("read", text, options=(_DONE,)), timer(table, "read", 45))
        case Offer():
            return Ask(_LONG_SHOT, timer(table, "offer", 20))
    return Ask(READY, timer(table, "ready", 15), instant=True)


def _turn_asks(match: Amnesia, table: Table, turn: Turn) -> dict[int, Ask]:
    hand = match.hand(turn)
    seconds = (60 if table.typed else 40) + 30 * turn.long_shot
    if turn.said is None:
        name, what = ("recall_long_shot", "Long Shot") if turn.long_shot else ("recall", "phrase")
        prompt = _words_prompt(table, name, f"your {what}, word for word{'.' if turn.long_shot else '. Or bluff.'}")
        return {hand.speaker: Ask(prompt, timer(table, "recall", seconds))}
    found = {}
    if (pawn := roles.declarer(match, table, turn)) is not None:
        ask = Ask(_declare_prompt(turn), timer(table, f"declare {pawn}", 20))
        found = dict.fromkeys(roles.active(match, table, pawn), ask)
    if (thief := roles.pending_thief(turn)) is not None:
        prompt = _words_prompt(table, "steal", "what the card really says.")
        found[thief] = Ask(prompt, timer(table, "steal", seconds))
    if hand.verifier is not None and (judging := _judge_prompt(table, hand, turn)):
        # Until the calls are in it has no clock and holds nobody up, so nobody can tell when it is answered.
        last = not found
        limit = timer(table, f"judge {hand.verifier}", 10 if table.typed else 60) if last else None
        found[hand.verifier] = Ask(judging, limit, instant=True, skippable=last)
    return found


def _words_prompt(table: Table, name: str, what: str) -> Prompt:
    if table.typed:
        return Prompt(name, f"Type {what}", "text", limit=2 * LONGEST_PHRASE, blank="give up", from_memory=True)
    return Prompt(name, f"Say {what}", options=(Option("done", "I have said it"), Option("give_up", "Give up")))


def _declare_prompt(turn: Turn) -> Prompt:
    options = [
        Option("pass", "Pass", "let it go; nothing to lose"),
        Option("steal", "Steal", f"give the real words: +{5 if turn.long_shot else 2}, or -2 if wrong"),
    ]
    if not turn.long_shot and turn.caller("challenge") is None:  # It goes last, so the others keep their numbers.
        options.append(Option("challenge", "Challenge", "+1 if it was changed, -2 if it was exact"))
    return Prompt("declare", "Was that exact?", options=tuple(options))


def _judge_prompt(table: Table, hand: Hand, turn: Turn) -> Prompt | None:
    if turn.exact is None:
        name, given, text = "judge", turn.said, f"Keep a straight face. Was {table.name(hand.speaker)} exact?"
    elif turn.stolen is not None and turn.steal_right is None:
        name, given, text = "judge_steal", turn.stolen, "And the steal: was that exact?"
    else:
        return None
    finding = ("exact" if wording.same(hand.text, given) else "changed") if given else None
    return Prompt(name, text, options=_FINDINGS, default=finding, secret=True)


def _last_level(table: Table, seat_id: int) -> str:
    seat = table.seat(seat_id)
    return seat.habits.get("level", "1") if seat else "1"


def answer(match: Amnesia, table: Table, seat: int, prompt: str, value: Value) -> None:
    assert isinstance(value, str)
    match match.phase:
        case Dealing() if prompt == "roll":
            cards.roll(match, table, _hand_of(match, seat))
        case Dealing():
            cards.deal(match, table, _hand_of(match, seat), value)
        case Levelling():
            _hand_of(match, seat).level = int(value)
            next(player for player in table.players if player.id == seat).habits["level"] = value
        case Reading(done=done) | Reveal(ready=done):
            done.append(seat)
        case Offer() if value == "take":
            match.taker = match.pawn_of(seat)
            table.announce(f"{table.name(seat)} takes the Long Shot. It is read when this round ends.")
        case Offer(pawns=pawns):
            pawns.remove(match.pawn_of(seat))
        case Turn() as turn:
            _answer_turn(table, turn, seat, prompt, value)


def _answer_turn(table: Table, turn: Turn, seat: int, prompt: str, value: str) -> None:
    if prompt == "declare":
        turn.calls.append((seat, value))
    elif prompt == "judge":
        turn.exact = value == "exact"
    elif prompt == "judge_steal":
        turn.steal_right = value == "exact"
    elif prompt == "steal":
        words = _words_given(table, value)
        if words and turn.said and wording.same(words, turn.said):
            raise Refusal("That is just what the speaker said. A steal has to differ: try again, at no cost.")
        turn.stolen, turn.thief_gave_up = words, words is None
    else:
        turn.said = _words_given(table, value)
        turn.gave_up = turn.said is None


def _words_given(table: Table, value: str) -> str | None:
    """None for giving up. Spoken words never reach the server, so they are empty."""
    if not table.typed:
        return "" if value == "done" else None
    if value and not wording.has_words(value):
        raise Refusal("That has no words in it. Type the phrase, or nothing at all to give up.")
    return value or None


def lapse(match: Amnesia, table: Table, seat: int, prompt: str) -> None:
    phase = match.phase
    if isinstance(phase, Turn) and prompt.startswith("judge"):
        if table.typed:
            flow.accept_findings(match.hand(phase), phase)
        else:
            roles.pass_card(match, table, match.hand(phase), phase)
    elif isinstance(phase, Dealing):
        cards.roll(match, table, _hand_of(match, seat))
    else:
        silence = {"level": _last_level(table, seat), "declare": "pass"}.get(prompt, "")
        answer(match, table, seat, prompt, silence)


def _hand_of(match: Amnesia, speaker: int) -> Hand:
    return next(hand for hand in match.hands if hand.speaker == speaker)
