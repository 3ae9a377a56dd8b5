"""How Amnesia looks on every screen: the blocks for each of its panels."""

from collections.abc import Iterable, Iterator

from games.amnesia.board import SPACE_NAMES
from games.amnesia.panels import (
    Board,
    CardVerdict,
    Deal,
    Declaration,
    NoNotes,
    OpenCard,
    Phrase,
    TurnView,
    Verifier,
    Written,
)
from games.kit.timeline import Timeline, flash
from games.protocol.blocks import (
    Attempt,
    Block,
    Call,
    Calls,
    Card,
    Comparison,
    Dice,
    Die,
    FlashCard,
    Note,
    Space,
    Speech,
    Tone,
    Track,
)
from games.protocol.frames import Frame, Panel
from words.message import NOTHING, Message, msg

_SPACES = {
    "plain": Space(),
    "start": Space(SPACE_NAMES["start"], msg("GO"), "grey"),
    "memory": Space(SPACE_NAMES["memory"], msg("MEM"), "blue"),
    "long_shot": Space(SPACE_NAMES["long_shot"], msg("LONG"), "orange"),
    "choice": Space(SPACE_NAMES["choice"], msg("PICK"), "teal"),
    "bluff": Space(SPACE_NAMES["bluff"], msg("BLUFF"), "red"),
    "steal": Space(SPACE_NAMES["steal"], msg("STEAL"), "violet"),
    "centre": Space(SPACE_NAMES["centre"], "★", "gold"),
}
_CALLS: dict[str, tuple[Message, Tone]] = {
    "pass": (msg("{name} passes."), "plain"),
    "challenge": (msg("{name} challenges!"), "bad"),
    "steal": (msg("{name} steals!"), "accent"),
}
_WHOSE_CARD = msg("{name}'s card")


def blocks(panel: Panel, frame: Frame) -> Iterator[Block]:
    match panel:
        case Board():
            yield _track(panel)
        case Deal():
            yield _dice(panel)
        case NoNotes():
            yield Note(msg("No notes, please: they would win every game."))
        case Phrase():
            yield _flash_card(panel, frame)
        case TurnView():
            yield from _turn(panel)
        case Verifier():
            yield _verifiers_card(panel, frame)
        case OpenCard():
            yield Card(_WHOSE_CARD.filled(name=panel.seat), panel.text)
        case CardVerdict():
            yield from _reveal(panel, frame)
        case Written():
            yield Card(msg("Your phrases"), "\n".join(panel.phrases), region="private")


def _track(board: Board) -> Track:
    goal = msg("The first to space {space} wins.", space=len(board.spaces) - 1)
    spaces = tuple(_SPACES[kind] for kind in board.spaces)
    return Track(goal, spaces, tuple(pawn.seats for pawn in board.pawns), region="board")


def _dice(deal: Deal) -> Dice:
    hard = msg("hard")
    return Dice(
        tuple(
            Die(roll.seat, roll.face, roll.category or "", hard if roll.level == 2 else NOTHING) for roll in deal.rolls
        )
    )


def _flash_card(phrase: Phrase, frame: Frame) -> FlashCard:
    if phrase.seat == frame.you:
        title = msg("YOUR Long Shot") if phrase.long_shot else msg("YOUR phrase")
        lead_in = msg("This one is yours…")
    else:
        title = msg("{name}'s Long Shot") if phrase.long_shot else msg("{name}'s phrase")
        lead_in = msg("Listen…")
    title = title.filled(name=phrase.seat)
    if phrase.time > 1:
        title = msg("{card}, once more", card=title)
    return FlashCard(title, phrase.text, flash(phrase.chunks, phrase.seconds), lead_in, phrase.seat, phrase.language)


def _turn(turn: TurnView) -> Iterator[Block]:
    if turn.blank:
        instead = msg("{name} has nothing to say.", name=turn.speaker)
    elif turn.given:
        instead = msg("{name} has said it aloud.", name=turn.speaker)
    else:
        instead = NOTHING
    yield Speech(turn.speaker, msg("{name}'s turn", name=turn.speaker), turn.said, instead, turn.category)
    if turn.thief and turn.stolen:
        yield Speech(turn.thief, msg("{name}'s steal", name=turn.thief), turn.stolen)
    calls = _calls(turn.calls)
    if turn.verifier:
        calls.insert(0, Call(turn.verifier, msg("{verifier} holds the card.", verifier=turn.verifier)))
    if calls:
        yield Calls(tuple(calls))
    if not turn.verifier:
        yield Note(msg("Nobody holds the card.") if turn.aloud else msg("The server holds the card."))


def _calls(declared: Iterable[Declaration]) -> list[Call]:
    """Players who have yet to decide are left out, because the headline names them."""
    calls = []
    for declaration in declared:
        if declaration.call:
            text, tone = _CALLS[declaration.call]
            calls.append(Call(declaration.seat, text.filled(name=declaration.seat), tone))
    return calls


def _verifiers_card(card: Verifier, frame: Frame) -> Comparison:
    """It is compared with the words that the verifier has to judge now."""
    turn = frame.panel(TurnView)
    if turn and turn.thief and frame.prompt and frame.prompt.id == "judge_steal":
        attempt = Attempt(turn.thief, card.stolen)
    else:
        attempt = Attempt(card.seat, card.said)
    attempts = (attempt,) if attempt.pieces else ()
    return Comparison(_WHOSE_CARD.filled(name=card.seat), card.text, attempts, card.reference or "", region="private")


def _reveal(verdict: CardVerdict, frame: Frame) -> Iterator[Block]:
    timeline = Timeline()
    if doubts := [call for call in verdict.calls if call.call != "pass"]:
        yield Calls(tuple(_calls(doubts)))
    attempts = Attempt(verdict.speaker, verdict.said), Attempt(verdict.thief or "", verdict.stolen)
    yield Comparison(
        title=_WHOSE_CARD.filled(name=verdict.speaker),
        text=verdict.card,
        attempts=tuple(attempt for attempt in attempts if attempt.pieces),
        footnote=msg("written by {name}", name=verdict.author) if verdict.author else verdict.reference or "",
        turns_at=timeline.turn_card(),
    )
    word, tone = _stamp(verdict)
    yield timeline.stamp(word, verdict.headline, tone)
    for overruling in verdict.overruled:
        yield Note(overruling, "notice", at=timeline.now)
    yield timeline.moves(verdict.moves, frame, _landings(verdict, frame))


def _stamp(verdict: CardVerdict) -> tuple[Message, Tone]:
    gained = {move.seat for move in verdict.moves if move.by > 0}
    if verdict.exact:
        return msg("EXACT!"), "good"
    if verdict.thief in gained:
        return msg("STOLEN!"), "accent"
    if verdict.blank:
        return msg("BLANK!"), "bad"
    if verdict.long_shot:
        return msg("MISSED!"), "bad"
    if verdict.speaker in gained:
        return msg("BLUFF!"), "bad"
    return msg("CAUGHT!"), "bad"


def _landings(verdict: CardVerdict, frame: Frame) -> dict[int, Message]:
    board = frame.panel(Board)
    assert board is not None
    return {move.after: _SPACES[board.space_at(move.after)].name for move in verdict.moves if move.after > 0}
