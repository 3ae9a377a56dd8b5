"""The vote for the best story or bluff of the night. It is open whenever a game is over, and the winner is an award."""

from collections import Counter

from msgspec.structs import replace

from games.engine import facts, results
from games.engine.table_commands import TableCall, TableCommands
from games.kit.awards import FAVOURITE
from games.kit.commands import Argument, Shortcut, given, must
from games.kit.records import AwardWon, Highlight
from games.protocol.frames import Option
from games.protocol.requests import Reason, Refusal
from games.table import owners
from games.table.seat import Seat
from games.table.table import Table
from words.message import Message, msg, plural, verbatim

MOST_CANDIDATES = 60
MOST_WINNERS = 3  # If more than this have tied, the earliest win.
COMMANDS = TableCommands("stories")


def invitation(table: Table) -> Message | None:
    """What the table is told while somebody has yet to vote."""
    if not any(seat.id not in table.night.favourites and _may_vote(table, seat) for seat in table.roster.everyone):
        return None
    if voted := len(table.night.favourites):
        so_far = plural("{count} vote so far.", "{count} votes so far.", voted)
        return msg("Vote for the best story or bluff of the night. {so_far}", so_far=so_far)
    return msg("Vote for the best story or bluff of the night.")


def carry_over(table: Table) -> None:
    """The game that is over stays in the running, and the vote starts again after the next one."""
    if table.match and table.match.highlights and not table.practice:
        table.night.highlights[table.night.games_finished + 1] = table.match.highlights
    table.night.highlights = dict(list(table.night.highlights.items())[-MOST_CANDIDATES:])
    table.night.favourites = {}


def _candidates(table: Table) -> dict[str, Highlight]:
    """Games that the album hides from these players are left out, and so is whatever a leaver told."""
    if table.match is None or table.practice:
        return {}
    by_game = table.night.highlights | {table.night.games_finished + 1: table.match.highlights}
    hidden = owners.games_hidden_from_players(table)
    here = {seat.id for seat in table.seats}
    found = [
        (f"{game}.{number}", highlight)
        for game, highlights in by_game.items()
        for number, highlight in enumerate(highlights, 1)
        if game > hidden and highlight.seat in here
    ]
    return dict(found[-MOST_CANDIDATES:])


def _may_vote(table: Table, seat: Seat) -> bool:
    return seat.human and not seat.away and any(each.seat != seat.id for each in _candidates(table).values())


def _options(table: Table, seat: Seat) -> list[Option]:
    return [
        Option(highlight_id, table.name(highlight.seat), verbatim(facts.message(highlight.what, table.game)))
        for highlight_id, highlight in _candidates(table).items()
        if highlight.seat != seat.id
    ]


@COMMANDS.define(
    "favourite",
    msg("Vote for the best of the night"),
    must(_may_vote, Reason("no_story", msg("There is no story or bluff for you to vote for."))),
    must(lambda table, seat: seat.id not in table.night.favourites, Reason("already_answered", msg("You have voted."))),
    when="over",
    argument=Argument("value", msg("Which was the best story or bluff of the night?"), _options),
    shortcut=Shortcut("f", msg("vote")),
)
def _vote(call: TableCall) -> None:
    table = call.table
    chosen = str(given(call.sent.value, "value"))
    if chosen not in [option.id for option in _options(table, call.seat)]:
        raise Refusal("bad_value", msg("Choose one of the other players' stories or bluffs."))
    table.night.favourites[call.seat.id] = chosen
    record = table.night.result
    assert record is not None
    others = [award for award in record.awards.awards if award.title != FAVOURITE]
    results.set_result(table, replace(record, awards=replace(record.awards, awards=[*_winners(table), *others])))


def _winners(table: Table) -> list[AwardWon]:
    candidates = _candidates(table)
    votes = Counter(chosen for chosen in table.night.favourites.values() if chosen in candidates)
    winners = [each for highlight_id, each in candidates.items() if votes[highlight_id] == max(votes.values())]
    return [AwardWon(FAVOURITE, [table.name(each.seat)], each.what) for each in winners[:MOST_WINNERS]]
