"""What each command does. `controls` has already said that the seat may send it."""

from typing import TypeVar

from decks.library.catalog import Catalog
from games.engine import asking, controls, lobby, play, seating
from games.engine.registry import GAMES
from games.kit.table import RoomPhrase, Seat, Table
from games.protocol.frames import listing
from games.protocol.requests import Command, Refusal, within
from words.text import one_line

MOST_ROOM_PHRASES = 10

T = TypeVar("T")


def obey(table: Table, seat: Seat, sent: Command, catalog: Catalog) -> None:
    controls.require_allowed(table, seat, sent.command)
    match sent.command:
        case "leave":
            seating.remove(table, seat, f"{seat.name} left.")
        case "sit":
            seating.sit(table, seat)
        case "bot":
            seating.add_bot(table)
        case "pause" | "resume":
            table.paused, table.regroup = sent.command == "pause", 0
        case "lock" | "unlock":
            table.locked = sent.command == "lock"
            table.announce(f"{seat.name} {sent.command}ed the table.")
        case "skip":
            table.announce(f"{seat.name} skipped {listing(play.skip(table, catalog))}.")
        case "kick":
            _kick(table, seat, seating.find_seat(table, _given(sent.seat, "seat")))
        case "host":
            _hand_over(table, seating.find_seat(table, _given(sent.seat, "seat")))
        case "order":
            _reorder(table, _given(sent.seats, "seats"))
        case "set":
            value = _given(sent.value, "value")
            text = ",".join(value) if isinstance(value, list) else str(value)
            lobby.change_setting(table, _given(sent.key, "key"), text, catalog)
        case "undo":
            _undo(table, seat)
        case "end":
            _end(table, seat)
        case "lobby":
            lobby.reopen(table)
            lobby.choose_game(table, str(sent.value or table.game))
        case "rematch":
            lobby.reopen(table)
            if not lobby.obstacle(table, catalog):
                lobby.start(table, catalog)
        case "write":
            _write(table, seat, _given(sent.text, "text"))
        case "unwrite":
            table.written.remove([phrase for phrase in table.written if phrase.author == seat.id][-1])
        case "draft":
            _draft(table, seat, _given(sent.token, "token"), _given(sent.text, "text"), catalog)
        case "keep":
            table.announce(f"{seat.name} kept the room's phrases as the deck '{_given(sent.text, 'text')}'.")


def _given(argument: T | None, field: str) -> T:
    if argument is None:
        raise Refusal(f'That command needs "{field}".')
    return argument


def _kick(table: Table, host: Seat, seat: Seat) -> None:
    if seat is host:
        raise Refusal("You can't remove yourself: leave instead.")
    seating.remove(table, seat, f"{host.name} removed {seat.name}.")


def _hand_over(table: Table, heir: Seat) -> None:
    if not heir.human or heir.away or heir.role == "watcher":
        raise Refusal(f"{heir.name} can't host: it takes a person who is seated and connected.")
    table.host = heir.id
    table.announce(f"{heir.name} is now the host.")


def _reorder(table: Table, names: list[str]) -> None:
    named = [seating.find_seat(table, name).id for name in names]
    if len(set(named)) < len(named):
        raise Refusal("A seat is named twice in that order.")
    table.everyone.sort(key=lambda seat: named.index(seat.id) if seat.id in named else len(named))
    if table.status == "playing":
        table.announce("The seats change places from the next round.")


def _undo(table: Table, host: Seat) -> None:
    undo = GAMES[table.game].undo
    assert undo is not None
    table.match = undo(table.match, table)
    table.status, table.winners = "playing", []
    table.announce(f"{host.name} undid the last verdict.")


def _end(table: Table, host: Seat) -> None:
    """Whoever leads wins, unless all are level."""
    game = GAMES[table.game]
    scores = {seat: score for seat, score in game.scores(table.match).items() if table.seat(seat)}
    leaders = [seat for seat, score in scores.items() if score == max(scores.values())]
    game.stop(table.match)
    table.finish(leaders if len(leaders) < len(scores) else [])
    table.announce(f"{host.name} ended the game.")


def _write(table: Table, seat: Seat, text: str) -> None:
    text = within(controls.LONGEST_ROOM_PHRASE, one_line(text), "A phrase")
    mine = [phrase.text.casefold() for phrase in table.written if phrase.author == seat.id]
    if not any(char.isalnum() for char in text):
        raise Refusal("A phrase needs some words.")
    if text.casefold() in mine:
        raise Refusal("You have already written that one.")
    if len(mine) >= MOST_ROOM_PHRASES:
        raise Refusal(f"The limit is {MOST_ROOM_PHRASES} phrases each.")
    table.written.append(RoomPhrase(seat.id, text))


def _draft(table: Table, seat: Seat, token: str, text: str, catalog: Catalog) -> None:
    open_prompt = asking.open_prompt(seat, token)
    prompt = asking.open_asks(table, catalog)[seat.id].prompt
    if not prompt.long:
        raise Refusal(f"No draft is kept for '{prompt.id}'.")
    open_prompt.draft = str(asking.checked(prompt, text))
