"""Photos from the room: added in the lobby, and dealt in place of the deck's cards."""

from collections.abc import Iterable, Sequence
from itertools import islice

from msgspec.structs import replace

from decks.library.built_in import builtin
from decks.limits import LONGEST_NAME
from decks.model import MEMORIA, Deck, Picture, PictureCard
from games.kit import owners
from games.kit.commands import (
    HOST,
    IN_LOBBY,
    OWNS_THE_TABLE,
    SEATED,
    Argument,
    Commands,
    Invocation,
    given,
    must,
    note_no_key,
)
from games.kit.seat import Seat
from games.kit.settings import Setting
from games.kit.table import Table
from games.memoria import cards, flow
from games.memoria.panels import Photos, PhotoView
from games.memoria.state import Memoria, Room, RoomPhoto
from games.protocol.frames import Option, Panel
from games.protocol.panels import Lobby
from games.protocol.requests import Reason, Refusal
from words.message import Message, msg, plural

MOST_PHOTOS, MOST_EACH = 120, 40
USUAL_DECK = "snatches"

COMMANDS = Commands()
WORDS = {
    "photos_kept": msg("{host} kept the room's photos as the deck '{deck}'."),
    "photos_not_kept": plural(
        "{count} photo was left out, as its owner wished.", "{count} photos were left out, as their owners wished.", 0
    ),
    "photo_removed": msg("{host} removed the photo '{photo}'."),
}


def photos(table: Table) -> list[RoomPhoto]:
    return table.kept(Room).photos


SETTING = Setting(
    "photos", msg("The room's photos"), {"yes": msg("are the deck"), "no": msg("left out")}, matters=photos
)


def cards_in_play(table: Table) -> tuple[PictureCard, ...]:
    return tuple(map(_card, photos(table))) if table.settings[SETTING.key] == "yes" else ()


def laid_out(table: Table) -> int:
    """How many pictures round 1 takes."""
    tellers = sum(seat.human for seat in table.seats)
    return int(table.settings["cards"]) * (tellers if table.settings["hands"] == "own" else 1)


def deck_for(table: Table, chosen: Deck) -> Deck:
    """The room's photos, if it has any, with only as many of the chosen deck's cards as a game needs besides."""
    if not (own := cards_in_play(table)):
        return chosen
    each_lap = 1 if table.settings["same_picture"] == "yes" else sum(seat.human for seat in table.seats)
    lacking = max(0, laid_out(table) + each_lap * max(1, flow.laps_back(table)) - len(own))
    pile = cards.pile(chosen, table.settings["side"])
    faces = islice(table.dealer.freshest(pile), 2 * lacking)  # Two may be of one card.
    extra = list(dict.fromkeys(chosen.pictures[pile.cards[mark].card] for mark in faces))
    return replace(chosen, pictures=(*own, *extra[:lacking]))


def lobby_panels(lobby: Lobby, table: Table, seat: int) -> Sequence[Panel]:
    lobby = replace(lobby, photos=len(photos(table)), asks_consent=seat != table.roster.owner)
    mine = tuple(PhotoView(photo.label, photo.asset) for photo in _removable(table, seat))
    return [lobby, Photos(mine)] if mine else [lobby]


def left(table: Table, seat: int) -> None:
    """Their photos leave with them. In a game, other cards take the place of those that are not on the table."""
    theirs = {_card(photo) for photo in photos(table) if photo.seat == seat}
    table.kept(Room).photos = [photo for photo in photos(table) if photo.seat != seat]
    match, deck = table.match, table.deck
    if not (theirs and isinstance(match, Memoria) and deck):
        return
    on_the_table = {snatch.card for snatch in cards.on_the_table(match)}
    spares = (card for card in builtin(USUAL_DECK).pictures if card not in deck.pictures)
    pictures = list(deck.pictures)
    for at, card in enumerate(deck.pictures):
        if card in theirs and at not in on_the_table:
            pictures[at] = next(spares, builtin(USUAL_DECK).pictures[0])
    table.deck = replace(deck, pictures=tuple(pictures))


def merged(table: Table, seat: int, into: int) -> None:
    table.kept(Room).photos = [replace(photo, seat=into) if photo.seat == seat else photo for photo in photos(table)]


def loses_by_leaving(table: Table, seat: int) -> Message | None:
    has_photos = any(photo.seat == seat for photo in photos(table))
    return msg("The photos that you added will be removed.") if has_photos else None


def _removable(table: Table, seat: int) -> list[RoomPhoto]:
    return [photo for photo in photos(table) if owners.may_see_photo(table, seat, photo.seat)]


def _card(photo: RoomPhoto) -> PictureCard:
    face = Picture(photo.label, asset=photo.asset)
    return PictureCard(face, face)


def _keepable(table: Table) -> list[RoomPhoto]:
    return [photo for photo in photos(table) if photo.consent == "yes" or photo.seat == table.roster.owner]


def _as_a_deck(table: Table) -> Deck:
    return Deck("", MEMORIA, pictures=tuple(map(_card, _keepable(table))))


def _in_time(table: Table, seat: Seat) -> Reason | None:
    """Photos that were on their way when the game started are not too late."""
    return None if seat.photos_coming else IN_LOBBY(table, seat)


def _has_room(table: Table, seat: Seat) -> Reason | None:
    if len(photos(table)) >= MOST_PHOTOS:
        return Reason("too_many", msg("The limit is {most} photos at a table.", most=MOST_PHOTOS))
    if sum(photo.seat == seat.id for photo in photos(table)) >= MOST_EACH:
        return Reason("too_many", msg("The limit is {most} photos each.", most=MOST_EACH))
    return None


@COMMANDS.define("add_photo", None, SEATED, _in_time, _has_room, takes_photo=True)
def _add_photo(call: Invocation) -> None:
    table, asset = call.table, str(call.sent.value)
    room = table.kept(Room)
    if any(photo.asset == asset for photo in room.photos):
        raise Refusal("already_written", msg("That photo has been added already."))
    room.added += 1
    photo = RoomPhoto(call.seat.id, f"{call.seat.name} #{room.added}", asset)
    if call.seat.id != table.roster.owner:
        photo = replace(photo, consent="no" if call.sent.key == "private" else "yes")
    room.photos.append(photo)
    if table.deck and table.settings[SETTING.key] == "yes":
        table.deck = replace(table.deck, pictures=(*table.deck.pictures, _card(photo)))


@COMMANDS.define(
    "private_photos",
    msg("Don't let the host keep my photos"),
    must(
        lambda table, seat: seat.id != table.roster.owner and any(each.seat == seat.id for each in _keepable(table)),
        Reason("no_photos", msg("You have no photos that the host could keep.")),
    ),
)
def _private_photos(call: Invocation) -> None:
    room = call.table.kept(Room)
    room.photos = [replace(each, consent="no") if each.seat == call.seat.id else each for each in room.photos]


def _options(table: Table, seat: Seat) -> Iterable[Option]:
    return (Option(photo.asset, photo.label) for photo in _removable(table, seat.id))


@COMMANDS.define(
    "remove_photo", msg("Remove a photo"), SEATED, IN_LOBBY, argument=Argument("value", msg("Which photo?"), _options)
)
def _remove_photo(call: Invocation) -> None:
    asset = given(call.sent.value, "value")
    photo = next((each for each in _removable(call.table, call.seat.id) if each.asset == asset), None)
    if photo is None:
        raise Refusal("no_photos", msg("You have no such photo to remove."))
    photos(call.table).remove(photo)
    if photo.seat != call.seat.id:
        call.table.chat.announce("photo_removed", host=call.seat.name, photo=photo.label)


@COMMANDS.define(
    "keep",
    msg("Keep our photos as a deck"),
    HOST,
    OWNS_THE_TABLE,
    must(lambda table, _: _keepable(table), Reason("no_photos", msg("Nobody has added any photos that you may keep."))),
    argument=Argument("text", msg("Name the deck."), limit=LONGEST_NAME),
    keeps=_as_a_deck,
)
def _keep(call: Invocation) -> None:
    call.table.chat.announce("photos_kept", host=call.seat.name, deck=given(call.sent.text, "text"))
    if private := len(photos(call.table)) - len(_keepable(call.table)):
        call.table.chat.announce("photos_not_kept", count=private)
    note_no_key(call)
