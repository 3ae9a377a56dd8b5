"""What each answer, or a silence, does."""

from games.amnesia import cards, flow, prompts, roles
from games.amnesia.state import Amnesia, Dealing, Hand, Levelling, Offer, Reading, Reveal, Room, Turn
from games.kit.table import Table
from games.protocol.requests import Refusal, Value
from words.message import msg
from words.sameness import has_words, same


def answer(match: Amnesia, table: Table, seat: int, prompt: str, value: Value) -> None:
    assert isinstance(value, str)
    match match.phase:
        case Dealing() if prompt == "roll":
            cards.roll(match, table, _hand_of(match, seat))
        case Dealing():
            cards.deal(match, table, _hand_of(match, seat), value)
        case Levelling():
            _hand_of(match, seat).level = int(value)
            table.kept(Room).levels[seat] = value
        case Reading(done=done) | Reveal(ready=done):
            done.append(seat)
        case Offer() if value == "take":
            match.taker = match.pawn_of(seat)
            table.chat.announce("long_shot_taken", name=table.name(seat))
        case Offer(pawns=pawns):
            pawns.remove(match.pawn_of(seat))
        case Turn() as turn:
            _answer_turn(match, table, turn, seat, prompt, value)


def _answer_turn(match: Amnesia, table: Table, turn: Turn, seat: int, prompt: str, value: str) -> None:
    if prompt == "declare":
        turn.said = turn.said or ""  # Aloud, it also says that the speaker has finished.
        turn.calls.append((seat, value))
    elif prompt == "judge":
        turn.exact, turn.judge = value == "exact", seat
    elif prompt == "judge_steal":
        turn.stolen, turn.steal_right, turn.judge = turn.stolen or "", value == "exact", seat
    elif prompt == "steal":
        words = _words_given(table, value)
        if words and turn.said and same(words, turn.said, cards.language(table, match.hand(turn).author)):
            echo = msg("That is just what the speaker said. A steal has to differ: try again, at no cost.")
            raise Refusal("same_words", echo)
        turn.stolen, turn.thief_gave_up = words, words is None
    else:
        turn.said = _words_given(table, value)
        turn.gave_up = turn.said is None
        if turn.gave_up and turn.long_shot:  # The others may still steal it.
            turn.said, turn.exact = "", False


def _words_given(table: Table, value: str) -> str | None:
    """None for giving up. Spoken words never reach the server, so they are empty."""
    if not table.typed:
        return "" if value == "done" else None
    if value and not has_words(value):
        raise Refusal("no_words", msg("That has no words in it. Type the phrase, or nothing at all to give up."))
    return value or None


def lapse(match: Amnesia, table: Table, seat: int, prompt: str) -> None:
    phase = match.phase
    if prompt in ("declare", "long_shot") and table.roster.is_connected(seat):
        table.save_checkpoint()
    if isinstance(phase, Turn) and prompt.startswith("judge"):
        hand = match.hand(phase)
        if table.typed:
            flow.accept_findings(table, hand, phase)
        elif hand.verifier is None:
            hand.void = True
        else:
            roles.pass_card(match, table, hand, phase)
    elif isinstance(phase, Dealing):
        cards.roll(match, table, _hand_of(match, seat))
    elif prompt in prompts.GIVE_THE_WORDS and not table.typed and table.roster.is_active(seat):
        answer(match, table, seat, prompt, "done")  # A forgotten "done" never costs a space.
    else:
        silence = {"level": prompts.last_level(table, seat), "declare": "pass"}.get(prompt, "")
        answer(match, table, seat, prompt, silence)
        if isinstance(phase, Turn) and prompt in prompts.GIVE_THE_WORDS:
            phase.out_of_time.append("thief" if prompt == "steal" else "speaker")


def _hand_of(match: Amnesia, speaker: int) -> Hand:
    return next(hand for hand in match.hands if hand.speaker == speaker)
