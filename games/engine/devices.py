"""Several seats on one device: whose view it shows, and what it keeps back until that player has it."""

from collections.abc import Mapping

from msgspec.structs import replace

from decks.library.catalog import Catalog
from games.engine import asking, controls, play, staging
from games.kit.asks import Ask
from games.kit.game_table import clockwise_from
from games.protocol.answers import checked
from games.protocol.blocks import Card
from games.protocol.frames import Frame, Option, Prompt
from games.protocol.requests import Answer
from games.table.roster import Device
from games.table.seat import Seat
from games.table.table import Table
from words.message import msg

HANDOVER = "handover"


def update(table: Table, catalog: Catalog) -> None:
    """Turn each device to whichever of its seats is needed most."""
    devices = table.roster.devices
    asks = asking.open_asks(table, catalog) if devices else {}
    for device in list(devices):
        if not _stays_as_chosen(table, device):
            _turn(table, device, asks)
        if len(device.seats) == 1 and (device.handed_over or table.status != "playing"):
            devices.remove(device)


def _stays_as_chosen(table: Table, device: Device) -> bool:
    return table.status == "lobby" or device.chosen_in_step == table.clock.step


def _turn(table: Table, device: Device, asks: Mapping[int, Ask]) -> None:
    """Among equals it stays where it is, or else goes clockwise."""
    seats = {seat.id: seat for seat in table.roster.sharing(device.shown)}
    in_order = clockwise_from(list(seats), device.shown)
    wanted = min(in_order, key=lambda seat_id: _need(table, seats[seat_id], asks.get(seat_id)))
    ask = asks.get(wanted)
    if wanted != device.shown or ask is None or ask.kind == "show":
        device.handed_over = False
    device.shown = wanted


def _need(table: Table, seat: Seat, ask: Ask | None) -> int:
    """The lowest is shown first."""
    if ask is None:
        return 5 if controls.is_allowed(table, seat, "favourite") else 6
    prompt = ask.prompt
    is_early = prompt.early or ask.kind == "early"
    if ask.kind == "show" and prompt.auto:
        return 4
    if not (is_early or prompt.optional or prompt.aloud):
        return 0
    if controls.has_a_move(table, seat):  # Such as a verifier, who enters what the others say.
        return 1
    return 3 if is_early else 2


def frame_for(table: Table, seat: Seat, own: Frame, without_secrets: Frame) -> Frame:
    device = table.roster.device_of(seat.id)
    assert device is not None
    if device.handed_over:
        frame = own
    elif _needs_privacy(own, controls.has_a_move(table, seat)) and own.status != "paused":
        # The player's moves in the game are offered once they have the device.
        not_moves = tuple(control for control in own.controls if control.group != "game")
        frame = replace(without_secrets, prompt=_handover(table, seat), controls=not_moves)
    else:
        frame = replace(without_secrets, controls=own.controls)
    if frame.prompt is None and frame.status == "playing" and _stays_as_chosen(table, device):
        frame = replace(frame, prompt=_back_to_the_game(table))
    return replace(frame, sharing=tuple(each.name for each in table.roster.sharing(seat.id)))


def _needs_privacy(frame: Frame, has_a_move: bool) -> bool:
    """A card that lies face down is only a reminder, so it is not worth a handover."""
    if frame.prompt and frame.prompt.secret:
        return True
    private = (block for block in staging.stage_of(frame).blocks if block.region == "private")
    has_a_secret = any(not (isinstance(block, Card) and block.face_down) for block in private)
    return has_a_secret and (has_a_move or frame.prompt is not None or frame.status == "lobby")


def _handover(table: Table, seat: Seat) -> Prompt:
    text = msg("Pass this to {name}. Nobody else may look.", name=seat.name)
    option = Option("ready", msg("I am {name}", name=seat.name))
    return Prompt(HANDOVER, text, options=(option,), token=f"{table.code}-{HANDOVER}-{seat.id}-{seat.prompts_asked}")


def _back_to_the_game(table: Table) -> Prompt:
    """For a device that was passed by choice to somebody who has no move."""
    option = Option("ready", msg("Back to the game"))
    token = f"{table.code}-{HANDOVER}-back"
    return Prompt("ready", msg("The others on this device may be waiting."), options=(option,), token=token)


def answer(table: Table, shown: Seat, sent: Answer, catalog: Catalog) -> None:
    """An answer is for whichever seat its token was given to, since the device may have turned since then."""
    device = table.roster.device_of(shown.id)
    assert device is not None
    if sent.token == _handover(table, shown).token:
        checked(_handover(table, shown), sent.answer)
        device.handed_over = True
        return
    if HANDOVER in sent.token:  # It is "Back to the game", or the device has turned to somebody else since.
        device.chosen_in_step = None
        return
    seats = table.roster.sharing(shown.id)
    seat = next((seat for seat in seats if sent.token.startswith(asking.token_prefix(table, seat))), shown)
    ask = asking.open_asks(table, catalog).get(seat.id)
    asked = seat.open_prompt
    play.answer(table, seat, sent, catalog)
    device.chosen_in_step = None
    if not (ask and ask.for_all and asked and asked.token == sent.token):
        return
    device.handed_over = False  # Everyone has been looking at it.
    for other in seats:
        if other.open_prompt and other.open_prompt.key == asked.key:
            play.answer(table, other, Answer(other.open_prompt.token, sent.answer), catalog)
