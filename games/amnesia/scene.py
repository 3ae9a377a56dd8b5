"""What one seat may see of a game of Amnesia."""

from games.amnesia import board, cards, flow, guide, roles, verdict, wording
from games.amnesia import panels as shown
from games.amnesia.state import Amnesia, Dealing, Hand, Levelling, Offer, Over, Reading, Result, Reveal, Turn
from games.kit.asks import SpectatorQuestion, named, waiting_for
from games.kit.game import Scene
from games.kit.table import Table
from games.protocol.frames import Option, Panel, Prompt
from words.message import Message, Text, msg

_GUESS = Prompt(
    "guess",
    msg("Guess along: was that exact?"),
    options=(Option("exact", msg("Exact")), Option("changed", msg("A bluff"))),
)

_LISTEN = {  # By whether it is a Long Shot, and whether this is its second reading.
    (False, False): msg("Listen: {reader} reads {name}'s phrase."),
    (False, True): msg("Listen: {reader} reads {name}'s phrase, once more."),
    (True, False): msg("Listen: {reader} reads {name}'s Long Shot."),
    (True, True): msg("Listen: {reader} reads {name}'s Long Shot, once more."),
}


def scene(match: Amnesia, table: Table, seat: int) -> Scene:
    panels: list[Panel] = [_board(match, table)]
    headline = waiting_for(table, flow.awaited(match, table), seat)
    match match.phase:
        case Dealing():
            panels.append(_deal(match, table))
            tip = guide.LONG_SHOT_DEAL if match.long_shot else guide.DEAL
        case Levelling():
            panels.append(_deal(match, table))
            tip = guide.LEVEL
        case Reading() as reading:
            headline = _reading_headline(match, table, reading)
            panels += _reading_panels(match, table, reading, seat)
            tip = guide.LONG_SHOT if reading.long_shot else guide.READING
        case Turn() as turn:
            headline = _turn_headline(match, table, turn)
            panels += _turn_panels(match, table, turn, seat)
            tip = _turn_tip(match, table, turn, seat)
        case Offer():
            headline = msg(
                "Waiting for {names} to take or leave a Long Shot.", names=named(table, flow.awaited(match, table))
            )
            tip = guide.LONG_SHOT
        case Reveal(result=result) | Over(result=result):
            panels += [verdict.panel(table, result)] if result else []
            mine = (
                board.space_at(pawn.space, table.settings["length"]) for pawn in match.pawns if seat in pawn.members
            )
            tip = guide.STANDING_ON.get(next(mine, "plain"), guide.VERDICT)
    if table.practice:
        stage = msg("round {round} of {rounds}", round=match.round, rounds=flow.PRACTICE_ROUNDS)
    else:
        stage = msg("round {round}", round=match.round)
    return Scene(headline, panels, stage, tip)


def _board(match: Amnesia, table: Table) -> shown.Board:
    names = {seat.id: seat.name for seat in table.roster.everyone}
    pawns = (
        shown.PawnView(tuple(names[seat] for seat in pawn.members if seat in names), pawn.space)
        for pawn in map(match.pawns.__getitem__, roles.circle(match, table))
    )
    return shown.Board(board.track(table.settings["length"]), tuple(pawns), match.round)


def _deal(match: Amnesia, table: Table) -> shown.Deal:
    mixed = table.settings["level"] == "mixed"
    return shown.Deal(
        tuple(
            shown.Roll(table.name(hand.speaker), hand.face, _category(hand), hand.level if mixed else None)
            for hand in match.hands
            if not hand.void
        )
    )


def _category(hand: Hand) -> Text | None:
    if hand.long_shot:
        return msg("Long Shot")
    return hand.category if hand.author is None else msg("From the room")


def _reading_headline(match: Amnesia, table: Table, reading: Reading) -> Message:
    hand = match.hand(reading)
    if table.typed or hand.verifier is None:
        long_shot, phrase = (
            msg("That was {name}'s Long Shot. Hold on to it."),
            msg("That was {name}'s phrase. Hold on to it."),
        )
        return (long_shot if hand.long_shot else phrase).filled(name=table.name(hand.speaker))
    return _LISTEN[hand.long_shot, reading.time > 1].filled(
        reader=table.name(hand.verifier), name=table.name(hand.speaker)
    )


def _reading_panels(match: Amnesia, table: Table, reading: Reading, seat: int) -> list[Panel]:
    hand = match.hand(reading)
    panels: list[Panel] = [] if hand.long_shot else [_deal(match, table)]
    if hand.card is None:
        return panels
    if match.round == 1 and reading == Reading(match.order[0], False, 1, reading.done) and table.typed:
        panels.append(shown.NoNotes())
    if roles.read_from_the_screen(table, hand) and table.roster.seats_of(seat).isdisjoint(reading.done):
        chunks, seconds = wording.reading(hand.text)
        whose, language = table.name(hand.speaker), cards.language(table, hand.author)
        phrase = shown.Phrase(seconds, chunks, whose, hand.text, reading.time, hand.readings, hand.long_shot, language)
        panels.append(phrase)
    elif not table.typed and seat == hand.verifier:
        panels.append(_private_card(table, hand, None))
    return panels


def _turn_headline(match: Amnesia, table: Table, turn: Turn) -> Message:
    hand = match.hand(turn)
    if turn.said is None:
        return msg("{name} is trying to remember.", name=table.name(hand.speaker))
    if declarers := roles.declarers(match, table, turn):
        return msg("Waiting for {names} to call it.", names=named(table, declarers))
    if (thief := roles.pending_thief(turn)) is not None:
        return msg("{name} is stealing it!", name=table.name(thief))
    if hand.verifier is None and (judges := roles.judges(match, table, turn)):
        return msg("Waiting for {names} to judge it.", names=named(table, judges))
    if hand.verifier is None:
        return msg("The server is checking the card.")
    return msg("{verifier} is checking the card.", verifier=table.name(hand.verifier))


def _turn_panels(match: Amnesia, table: Table, turn: Turn, seat: int) -> list[Panel]:
    hand = match.hand(turn)
    calls = verdict.calls(table, turn.calls)
    if turn.said is not None and (declarers := roles.declarers(match, table, turn)):
        calls += (shown.Call(" & ".join(map(table.name, declarers)), None),)
    thief = turn.caller("steal")
    public = shown.TurnView(
        speaker=table.name(hand.speaker),
        verifier=None if hand.verifier is None else table.name(hand.verifier),
        said=turn.said or None,
        given=turn.said is not None,
        category=_category(hand) or "",
        long_shot=hand.long_shot,
        calls=calls,
        thief=None if thief is None else table.name(thief),
        stolen=turn.stolen or None,
        blank=turn.gave_up,
        aloud=not table.typed,
        language=cards.language(table, hand.author),
    )
    if hand.verifier is None and roles.judges(match, table, turn):
        return [public, shown.OpenCard(public.speaker, hand.text)]
    return [public, _private_card(table, hand, turn)] if seat == hand.verifier else [public]


def _private_card(table: Table, hand: Hand, turn: Turn | None) -> shown.Verifier:
    assert hand.card is not None
    given = (turn.said, turn.stolen) if turn else (None, None)
    said, stolen = (verdict.pieces(hand.text, each, cards.language(table, hand.author)) for each in given)
    return shown.Verifier(table.name(hand.speaker), hand.text, hand.card.reference, said, stolen)


def _turn_tip(match: Amnesia, table: Table, turn: Turn, seat: int) -> Message:
    hand = match.hand(turn)
    if seat == hand.verifier:
        return guide.VERIFY_TYPED if table.typed else guide.VERIFY_SPOKEN
    if turn.long_shot:
        return guide.LONG_SHOT
    if seat == hand.speaker:
        return guide.RECALL if turn.said is None else guide.SPOKEN_FOR
    return guide.STEAL if seat == roles.pending_thief(turn) else guide.DECLARE


def spectator_question(match: Amnesia, table: Table) -> SpectatorQuestion | None:
    def about(pawn: int, long_shot: bool) -> str:
        return f"{match.round}:{pawn}:{long_shot:d}"

    match match.phase:
        case Turn(said=str(), gave_up=False) as turn:
            known_to = [seat.id for seat in table.roster.everyone] if turn.card_shown else match.hand(turn).seen_by
            return SpectatorQuestion(about(turn.pawn, turn.long_shot), _GUESS, known_to=known_to)
        case Reveal(result=result) | Over(result=Result() as result):
            solution = "exact" if result.outcome.repeat == "exact" else "changed"
            return SpectatorQuestion(about(match.pawn_of(result.speaker), result.outcome.long_shot), _GUESS, solution)
    return None


def muted(match: Amnesia, seat: int) -> bool:
    return isinstance(match.phase, Turn) and match.hand(match.phase).verifier == seat
