"""Changing a secret must change no byte of the frames of those who may not know it.

Each game lists its secrets here, from its rules and not from its views: how to change one, and who may know it.
"""

import dataclasses
from functools import lru_cache

from msgspec.structs import replace

from decks.model import PhraseCard
from games.amnesia import state as amnesia
from games.amnesia.phases.reading import Reading
from games.amnesia.phases.turn import Turn
from games.engine import snapshot, staging, view
from games.memoria import state as memoria
from games.memoria.phases.preparing import Preparing
from games.memoria.phases.questions import Questions
from games.memoria.phases.reveal import Reveal
from games.memoria.phases.thinking import Thinking
from games.memoria.phases.voting import Voting
from games.table import owners
from tests.support.english import on_the_wire
from web import page
from words.language import ENGLISH

_OTHER_CARD = {"memory": "bluff", "bluff": "memory"}


def leaks(table, catalog, wire=on_the_wire):
    """The secrets that show, each with who saw it; and the names of all that were tried."""
    everyone = [seat.id for seat in view.viewers(table)]
    honest = _wires(table, everyone, catalog, wire)
    found, tried = [], []
    for at, (name, knowers, _) in enumerate(_secrets(table)):
        altered = snapshot.copy(table)
        list(_secrets(altered))[at][2]()
        assert altered != table, f"Changing {name} changed nothing."
        wires = _wires(altered, [seat for seat in everyone if not _may_see(table, seat, name, knowers)], catalog, wire)
        found += [
            (name, table.name(seat) if seat else "the TV") for seat, sent in wires.items() if sent != honest[seat]
        ]
        tried.append(name)
    return found, tried


def _may_see(table, viewer, secret, knowers):
    """A shared device may show one player's secret only once they have said that they hold it."""
    device = table.roster.device_of(viewer)
    if device is None:
        return viewer in knowers
    belongs_to_the_device = secret in ("a rejoin token", "chat from before somebody came", "the words of a kept story")
    is_on_the_tv = view.SHARED_SCREEN in knowers
    return is_on_the_tv or (device.shown in knowers and (device.handed_over or belongs_to_the_device))


@lru_cache(maxsize=32)
def on_the_page(frame):
    """All that a browser could be sent: the page, with and without its menu, and the TV."""
    view = page.View(replace(frame, link="http://192.0.2.1/"), staging.stage_of(frame))
    views = view, dataclasses.replace(view, tv=True), dataclasses.replace(view, sheet=page.Sheet("menu"))
    return [page.state(each, ENGLISH) for each in views], frame.seconds, frame.elapsed


def _wires(table, seats, catalog, wire):
    seen = view.views(table, seats, catalog)
    return {seat: wire(each.at(table.clock.played)) for seat, each in seen.items()}


def _is_typed(table):
    return table.settings["mode"] == "typed"


def _secret(name, knowers, owner, **changes):
    def change():
        for field, value in changes.items():
            setattr(owner, field, value)

    return name, knowers, change


def _secrets(table):
    yield _secret("the luck", [], table.dealer, seed="another", seen=[1])
    for seat in table.seats:
        if seat.rejoin:
            yield _secret("a rejoin token", [seat.id], seat, rejoin="another", key="another")
        if seat.delayed_chat:
            yield _secret("held chat", [seat.id], seat, delayed_chat=[])
        if seat.open_prompt and table.settings.get("mode") == "typed" and ":ready:" not in seat.open_prompt.key:
            yield _secret("a draft", [seat.id], seat.open_prompt, draft="Another draft")
    for seat in table.roster.everyone:
        if seat.guessing and seat.guessing.pending:
            yield _secret("a spectator's guess", [seat.id], seat.guessing, pending="another")
    for at, story in enumerate(table.album.stories):
        stories = (*table.album.stories[:at], replace(story, text="Another story"), *table.album.stories[at + 1 :])
        album = replace(table.album, stories=stories)
        yield _secret("the words of a kept story", _seats_of_the_speaker(table, story), table, album=album)
    for at, story in enumerate(table.album.told if table.settings.get("mode") == "typed" else ()):
        told = (*table.album.told[:at], replace(story, text="Another story"), *table.album.told[at + 1 :])
        yield _secret("a story that waits to be kept", [story.seat], table, album=replace(table.album, told=told))
    for at, line in enumerate(table.chat.lines):
        if latecomers := [seat.id for seat in table.roster.everyone if seat.first_line > line.id]:
            were_there = [seat.id for seat in view.viewers(table) if seat.id not in latecomers]
            chat = [*table.chat.lines[:at], replace(line, text="Another line"), *table.chat.lines[at + 1 :]]
            yield _secret("chat from before somebody came", were_there, table.chat, lines=chat)
    for phrase in table.between_games.get("amnesia", amnesia.Room()).written:
        yield _secret("a phrase from the room", [phrase.author], phrase, text="Another phrase")
    room = table.between_games.get("memoria", memoria.Room())
    for at, photo in enumerate(room.photos):
        photos = [*room.photos[:at], replace(photo, asset="another", label="Another"), *room.photos[at + 1 :]]
        yield _secret("a photo from the room", [photo.seat, table.roster.owner], room, photos=photos)
    if table.status == "playing" and table.game in _OF_EACH_GAME:
        yield from _OF_EACH_GAME[table.game](table.match, table)


def _seats_of_the_speaker(table, story):
    """They may have come back to a new seat with the same key."""
    claims = {claim for owner in table.album.owners if owner.seat == story.seat for claim in owner.claims}
    return [seat.id for seat in table.seats if seat.id == story.seat or claims & owners.claims_of(table, seat)]


def _card_judged_together(match, table):
    """With no verifier, a card is public once nobody can declare or steal on it any more, unless the server judges."""
    turn = match.phase
    if not isinstance(turn, Turn) or turn.hand(match).verifier is not None:
        return None
    if turn.card_shown and turn.hand(match).void:  # A verdict showed it, and has been undone.
        return turn.hand(match)
    playing = [
        seat
        for seat in table.players
        if seat.open_prompt and not seat.open_prompt.key.split(":")[1].startswith("judge")
    ]
    return turn.hand(match) if not playing and (turn.card_shown or not _is_typed(table)) else None


def _of_amnesia(match, table):
    phase = match.phase
    turned = _card_judged_together(match, table)
    for hand in match.every_hand():
        if hand.card and hand is not turned:
            on_screen = _is_typed(table) or hand.verifier is None
            being_read = on_screen and isinstance(phase, Reading) and phase.hand(match) is hand
            hearers = [seat.id for seat in view.viewers(table) if being_read and seat.id not in phase.done]
            other = PhraseCard(hand.card.category, "Another phrase", "Another, harder phrase", "Another source")
            yield _secret("a card", [hand.verifier, *hearers], hand, card=other)
    if (
        isinstance(phase, Turn)
        and not turned
        and not phase.gave_up
        and (phase.said is not None or not _is_typed(table))
    ):
        verifier = [phase.hand(match).verifier]
        # A shared device is passed on once its verifier has judged, so those who share it know that much.
        is_on_a_shared_device = table.roster.device_of(verifier[0]) is not None
        if phase.exact is not None or not is_on_a_shared_device:
            yield _secret("a judgement", verifier, phase, exact=not phase.exact)
        if phase.exact is not None:
            yield _secret("that a judgement is in", verifier, phase, exact=None)


def _of_memoria(match, table):
    phase = match.phase
    for at, telling in enumerate(match.tellings):
        owner, on_stage = [telling.speaker], at == 0 and not isinstance(phase, Thinking)
        told = on_stage and not (isinstance(phase, Preparing) and (_is_typed(table) or not telling.used))
        if at == 0 and isinstance(phase, Reveal):
            continue
        if telling.committed:
            yield _secret("a committed card", owner, telling, committed=_OTHER_CARD[telling.committed])
        if telling.story and not told:
            yield _secret("an untold story", owner, telling, story="Another story")
        face_up = told or (on_stage and not _is_typed(table) and match.lap != memoria.ROUND_1)
        if telling.pictures and telling.pictures != match.shared and not face_up:
            others = [memoria.Snatch((each.card + 1) % table.deck.size, each.side) for each in telling.pictures]
            yield _secret("a private hand", owner, telling, pictures=others)
        yield _secret("a story put aside", owner, telling, draft=f"Not {telling.draft}")
        if isinstance(phase, Questions) and _is_typed(table) and at == 0:
            for asker, question in telling.questions.items():
                if question and asker not in telling.answers:
                    changed = telling.questions | {asker: "Another question"}
                    yield _secret("an unanswered question", [asker, *owner], telling, questions=changed)
        if isinstance(phase, Voting) and table.settings["preset"] != "class":  # A class holds its cards up.
            for voter, vote in telling.votes.items():
                if vote:
                    yield _secret("a vote", [voter], telling, votes=telling.votes | {voter: _OTHER_CARD[vote]})
            for voter, reason in telling.reasons.items():
                yield _secret("a reason", [voter], telling, reasons=telling.reasons | {voter: f"Not {reason}"})


_OF_EACH_GAME = {"amnesia": _of_amnesia, "memoria": _of_memoria}
