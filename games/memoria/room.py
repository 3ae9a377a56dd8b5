"""Photos from the room: added in the lobby, and dealt in place of the deck's cards."""

from collections.abc import Iterable, Sequence
from itertools import islice

from msgspec.structs import replace

from decks.library.built_in import builtin
from decks.limits import LONGEST_NAME
from decks.model import MEMORIA, Deck, Picture, PictureCard
from games.kit.commands import NOT_IN_LOBBY, Argument, Commands, Invocation, given, must
from games.kit.game import Contributions
from games.kit.game_table import GameTable
from games.kit.settings import Setting
from games.memoria import cards
from games.memoria.state import ROUND_2_LAPS, Memoria, Room, RoomPhoto
from games.protocol.frames import Option, Panel
from games.protocol.panels import Lobby, Photos, PhotoView
from games.protocol.requests import Reason, Refusal
from words.message import Message, msg, plural

MOST_PHOTOS = 120
MOST_EACH = 40
USUAL_DECK = "snatches"

COMMANDS: Commands = Commands()
WORDS = {
    "photos_kept": msg("{host} kept the room's photos as the deck '{deck}'."),
    "photos_not_kept": plural(
        "{count} photo was left out, as its owner wished.", "{count} photos were left out, as their owners wished.", 0
    ),
    "photo_removed": msg("{host} removed the photo '{photo}'."),
}


def photos(table: GameTable) -> list[RoomPhoto]:
    return table.between_games(Room).photos


SETTING = Setting(
    "photos",
    msg("The room's photos"),
    msg("The photos that the players have added."),
    (
        Option("yes", msg("are the deck"), msg("If there are too few, the chosen deck adds more.")),
        Option("no", msg("left out"), msg("Only the chosen deck is used.")),
    ),
    matters=photos,
)


def photos_as_cards(table: GameTable) -> tuple[PictureCard, ...]:
    return tuple(map(_card, photos(table))) if table.settings[SETTING.key] == "yes" else ()


def count_people(table: GameTable) -> int:
    return sum(not table.is_bot(seat) for seat in table.seated)


def pictures_in_round_1(table: GameTable) -> int:
    """How many pictures round 1 takes."""
    hands = count_people(table) if table.settings["hands"] == "own" else 1
    return int(table.settings["cards"]) * hands


def deck_for(table: GameTable, chosen: Deck) -> Deck:
    """The room's photos, if it has any, with only as many of the chosen deck's cards as a game needs besides."""
    photo_cards = photos_as_cards(table)
    if not photo_cards:
        return chosen
    pictures_per_lap = 1 if table.settings["same_picture"] == "yes" else count_people(table)
    later_laps = max(1, ROUND_2_LAPS[table.settings["length"]])  # Even a quick game may have a tie-break.
    needed = pictures_in_round_1(table) + pictures_per_lap * later_laps
    missing = max(0, needed - len(photo_cards))
    pile = cards.pile(chosen, table.settings["side"])
    # Twice as many are taken as are missing, because two of them may be the two faces of one card.
    snatches = [pile.cards[card_id] for card_id in islice(table.dealer.dealing_order(pile), 2 * missing)]
    extra_cards = list(dict.fromkeys(chosen.pictures[snatch.card] for snatch in snatches))
    return replace(chosen, pictures=(*photo_cards, *extra_cards[:missing]))


def lobby_panels(lobby: Lobby, table: GameTable, seat: int) -> Sequence[Panel]:
    lobby = replace(lobby, photos=len(photos(table)), asks_consent=seat != table.owner)
    mine = tuple(PhotoView(photo.label, photo.asset) for photo in _removable(table, seat))
    return [lobby, Photos(mine)] if mine else [lobby]


def remove_cards_of(table: GameTable, seat: int) -> None:
    """Their photos leave with them. In a game, other cards take the place of those that are not on the table."""
    theirs = {_card(photo) for photo in photos(table) if photo.seat == seat}
    room = table.between_games(Room)
    room.withheld += [photo.asset for photo in room.photos if photo.seat == seat and photo.consent == "no"]
    room.photos = [photo for photo in room.photos if photo.seat != seat]
    match = table.match
    deck = table.deck
    if not (theirs and isinstance(match, Memoria) and deck):
        return
    on_the_table = {snatch.card for snatch in cards.on_the_table(match)}
    spares = (card for card in builtin(USUAL_DECK).pictures if card not in deck.pictures)
    pictures = list(deck.pictures)
    for index, card in enumerate(deck.pictures):
        if card in theirs and index not in on_the_table:
            pictures[index] = next(spares, builtin(USUAL_DECK).pictures[0])
    table.change_deck(replace(deck, pictures=tuple(pictures)))


def move_cards(table: GameTable, seat: int, into: int) -> None:
    table.between_games(Room).photos = [
        replace(photo, seat=into) if photo.seat == seat else photo for photo in photos(table)
    ]


def leaving_warning(table: GameTable, seat: int) -> Message | None:
    has_photos = any(photo.seat == seat for photo in photos(table))
    return msg("The photos that you added will be removed.") if has_photos else None


def tidy(table: GameTable) -> None:
    table.between_games(Room).withheld = []


CONTRIBUTIONS = Contributions(Room, remove_cards_of, move_cards, leaving_warning, tidy)


def _removable(table: GameTable, seat: int) -> list[RoomPhoto]:
    return [photo for photo in photos(table) if table.may_see_photo(seat, photo.seat)]


def _card(photo: RoomPhoto) -> PictureCard:
    face = Picture(photo.label, asset=photo.asset)
    return PictureCard(face, face)


def _keepable(table: GameTable) -> list[RoomPhoto]:
    return [photo for photo in photos(table) if photo.consent == "yes" or photo.seat == table.owner]


def _as_a_deck(table: GameTable) -> Deck:
    return Deck("", MEMORIA, pictures=tuple(map(_card, _keepable(table))))


def _why_too_late(table: GameTable, seat: int) -> Reason | None:
    """Photos are added in the lobby. Those that were still being uploaded when the game started are accepted too."""
    return None if table.match is None or table.is_sending_photos(seat) else NOT_IN_LOBBY


def _why_too_many(table: GameTable, seat: int) -> Reason | None:
    if len(photos(table)) >= MOST_PHOTOS:
        return Reason("too_many", msg("The limit is {most} photos at a table.", most=MOST_PHOTOS))
    if sum(photo.seat == seat for photo in photos(table)) >= MOST_EACH:
        return Reason("too_many", msg("The limit is {most} photos each.", most=MOST_EACH))
    return None


@COMMANDS.define("add_photo", None, _why_too_late, _why_too_many, who="player", takes_photo=True)
def _add_photo(call: Invocation) -> None:
    table = call.table
    asset = str(call.sent.value)
    room = table.between_games(Room)
    if any(photo.asset == asset for photo in room.photos):
        raise Refusal("already_written", msg("That photo has been added already."))
    room.added += 1
    photo = RoomPhoto(call.seat, f"{call.table.name(call.seat)} #{room.added}", asset)
    if call.seat != table.owner:
        photo = replace(photo, consent="no" if call.sent.key == "private" else "yes")
    room.photos.append(photo)
    if table.deck and table.settings[SETTING.key] == "yes":
        table.change_deck(replace(table.deck, pictures=(*table.deck.pictures, _card(photo))))


@COMMANDS.define(
    "private_photos",
    msg("Don't let the host keep my photos"),
    must(
        lambda table, seat: seat != table.owner and any(photo.seat == seat for photo in _keepable(table)),
        Reason("no_photos", msg("You have no photos that the host could keep.")),
    ),
)
def _private_photos(call: Invocation) -> None:
    room = call.table.between_games(Room)
    room.photos = [replace(photo, consent="no") if photo.seat == call.seat else photo for photo in room.photos]
    call.table.take_photos_out_of_stories({photo.asset for photo in room.photos if photo.seat == call.seat})


def _options(table: GameTable, seat: int) -> Iterable[Option]:
    return (Option(photo.asset, photo.label) for photo in _removable(table, seat))


@COMMANDS.define(
    "remove_photo",
    msg("Remove a photo"),
    who="player",
    when="lobby",
    argument=Argument("value", msg("Which photo?"), _options),
)
def _remove_photo(call: Invocation) -> None:
    asset = given(call.sent.value, "value")
    photo = next((each for each in _removable(call.table, call.seat) if each.asset == asset), None)
    if photo is None:
        raise Refusal("no_photos", msg("You have no such photo to remove."))
    photos(call.table).remove(photo)
    if photo.seat != call.seat:
        call.table.announce("photo_removed", host=call.table.name(call.seat), photo=photo.label)


@COMMANDS.define(
    "keep",
    msg("Keep our photos as a deck"),
    must(lambda table, _: _keepable(table), Reason("no_photos", msg("Nobody has added any photos that you may keep."))),
    who="owner",
    argument=Argument("text", msg("Name the deck."), limit=LONGEST_NAME),
    saves_deck=_as_a_deck,
)
def _keep(call: Invocation) -> None:
    call.table.announce("photos_kept", host=call.table.name(call.seat), deck=given(call.sent.text, "text"))
    if private := len(photos(call.table)) - len(_keepable(call.table)):
        call.table.announce("photos_not_kept", count=private)
