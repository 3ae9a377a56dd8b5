"""The part of a command that needs the disk, which the rules never touch."""

from msgspec.structs import replace

from games.engine import controls
from games.protocol.requests import Command, Refusal
from games.table import owners
from server.hub.guest_decks import NewDeck
from server.session.visit import Visit
from words.message import msg


async def prepare_command(visit: Visit, command: Command) -> Command:
    """Do the command's work on decks, if it has any. Returns the command to send to the table."""
    if command.command == "set" and command.key == "deck":
        await visit.services.decks.refresh_for(str(command.value))
    table = visit.table
    seat = visit.seat
    definition = controls.definitions(table).get(command.command) if table else None
    if definition and definition.takes_photo:
        raise Refusal("bad_command", msg("Photos are added from the page, in a browser."))
    if table is None or seat is None or definition is None or definition.saves_deck is None:
        return command
    cards = controls.deck_to_save(table, seat, command.command)
    owner = visit.guest.key or owners.seat_key(table, seat)
    deck = await visit.services.guest_decks.add(NewDeck(command.text or "", owner, if_taken=str(command.value)), cards)
    return replace(command, text=deck.name)
