"""How Amnesia looks on every screen: the blocks for each of its panels."""

from collections.abc import Iterable, Iterator

from games.amnesia.board import SPACE_NAMES
from games.amnesia.guide import STANDING_ON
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
_CALLS: dict[str, tuple[Message, Message, Tone]] = {
    "pass": (msg("You pass."), msg("{name} passes."), "plain"),
    "challenge": (msg("You challenge!"), msg("{name} challenges!"), "bad"),
    "steal": (msg("You steal!"), msg("{name} steals!"), "accent"),
}
_WHOSE_CARD = msg("Your card"), msg("{name}'s card")
# The spaces whose bonus matters to whoever is asked this.
_BONUSES = {"recall": ("memory", "bluff"), "declare": ("steal",), "steal": ("steal",)}


def blocks(panel: Panel, frame: Frame) -> Iterator[Block]:
    match panel:
        case Board():
            yield _track(panel)
        case Deal():
            yield _dice(panel)
        case NoNotes():
            yield Note(msg("Please do not write the phrases down."))
        case Phrase():
            yield _flash_card(panel, frame)
        case TurnView():
            yield from _turn(panel, frame)
            yield from _bonus(panel, frame)
        case Verifier():
            yield _verifiers_card(panel, frame)
        case OpenCard():
            yield Card(frame.about(panel.seat, *_WHOSE_CARD), panel.text)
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


def _turn(turn: TurnView, frame: Frame) -> Iterator[Block]:
    if turn.blank:
        instead = frame.about(turn.speaker, msg("You have nothing to say."), msg("{name} has nothing to say."))
    elif turn.given:
        instead = frame.about(turn.speaker, msg("You have said it aloud."), msg("{name} has said it aloud."))
    else:
        instead = NOTHING
    title = frame.about(turn.speaker, msg("Your turn"), msg("{name}'s turn"))
    yield Speech(turn.speaker, title, turn.said, instead, turn.category)
    if turn.thief and turn.stolen:
        yield Speech(turn.thief, frame.about(turn.thief, msg("Your steal"), msg("{name}'s steal")), turn.stolen)
    calls = _calls(turn.calls, frame)
    if turn.verifier:
        holder = frame.about(turn.verifier, msg("You have the card."), msg("{name} has the card."))
        calls.insert(0, Call(turn.verifier, holder))
    if calls:
        yield Calls(tuple(calls))
    if not turn.verifier:
        yield Note(msg("Nobody has the card.") if turn.aloud else msg("The server has the card."))


def _calls(declared: Iterable[Declaration], frame: Frame) -> list[Call]:
    """Players who have yet to decide are left out, because the headline names them."""
    calls = []
    for declaration in declared:
        if declaration.call:
            yours, theirs, tone = _CALLS[declaration.call]
            calls.append(Call(declaration.seat, frame.about(declaration.seat, yours, theirs), tone))
    return calls


def _bonus(turn: TurnView, frame: Frame) -> Iterator[Note]:
    board = frame.panel(Board)
    if board is None or frame.prompt is None or turn.long_shot:
        return
    for pawn in board.pawns:
        space = board.space_at(pawn.space)
        if frame.you in pawn.seats and space in _BONUSES.get(frame.prompt.id, ()):
            yield Note(STANDING_ON[space], "notice")


def _verifiers_card(card: Verifier, frame: Frame) -> Comparison:
    """It is compared with the words that the verifier has to judge now."""
    turn = frame.panel(TurnView)
    if turn and turn.thief and frame.prompt and frame.prompt.id == "judge_steal":
        attempt = Attempt(turn.thief, card.stolen)
    else:
        attempt = Attempt(card.seat, card.said)
    attempts = (attempt,) if attempt.pieces else ()
    return Comparison(frame.about(card.seat, *_WHOSE_CARD), card.text, attempts, card.reference or "", region="private")


def _reveal(verdict: CardVerdict, frame: Frame) -> Iterator[Block]:
    timeline = Timeline()
    if doubts := [call for call in verdict.calls if call.call != "pass"]:
        yield Calls(tuple(_calls(doubts, frame)))
    attempts = Attempt(verdict.speaker, verdict.said), Attempt(verdict.thief or "", verdict.stolen)
    yield Comparison(
        title=frame.about(verdict.speaker, *_WHOSE_CARD),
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
