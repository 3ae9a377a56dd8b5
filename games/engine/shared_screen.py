"""What a TV is shown besides a spectator's view, and what the host can hide from it."""

from collections.abc import Iterable

from msgspec.structs import replace

from games.engine import guessing
from games.engine.narrow_table import NarrowTable
from games.engine.registry import GAMES
from games.engine.table_commands import TableCall, TableCheck, TableCommands
from games.kit.commands import Argument, given, must
from games.protocol.frames import Frame, Option, Panel
from games.protocol.panels import Chat, ChatLine, HiddenWords, NewRound, Runner
from games.protocol.requests import Reason, Refusal
from games.table import owners
from games.table.chat_log import MOST_LINES
from games.table.seat import Seat
from games.table.table import Table
from words.message import msg, verbatim
from words.text import excerpt

COMMANDS = TableCommands("table")
_LINES_OFFERED = 8
_HAS_A_TV: TableCheck = must(
    lambda table, _: table.roster.screens, Reason("nothing_to_hide", msg("No TV has shown this table."))
)


def frame_for(table: Table, frame: Frame) -> Frame:
    frame = without_hidden_chat_and_code(table, frame)
    panels = list(frame.panels)
    if table.screen.hidden_turns:
        panels = [panel.without_earlier_words() for panel in panels]
    if _words_are_hidden(table):
        panels = [*(panel.without_typed_words() for panel in panels), HiddenWords()]
    if table.status == "playing" and table.screen.round.first_step == table.clock.step:
        panels.append(_new_round(table))
    return replace(frame, panels=tuple(panels))


def without_hidden_chat_and_code(table: Table, frame: Frame) -> Frame:
    """It runs none of the game's code, so it also works after a fault."""
    panels = tuple(_without_hidden_lines(table, panel) for panel in frame.panels)
    return replace(frame, panels=panels, code_is_hidden=table.settings["tv_code"] == "hidden")


def _without_hidden_lines(table: Table, panel: Panel) -> Panel:
    if not isinstance(panel, Chat):
        return panel
    return replace(panel, lines=tuple(line for line in panel.lines if line.id not in table.screen.hidden_lines))


def _new_round(table: Table) -> NewRound:
    game = GAMES[table.game]
    this_round = table.screen.round
    if this_round.number == 1:
        return NewRound(game.lesson_pictures, race=())
    teams = game.teams(NarrowTable(table))
    sides: dict[int, list[Seat]] = {}
    for seat in table.players:
        sides.setdefault(teams.get(seat.id, -seat.id), []).append(seat)
    race = [
        Runner(
            tuple(seat.name for seat in side),
            this_round.scores_before.get(side[0].id, 0),
            this_round.scores.get(side[0].id, 0),
        )
        for side in sides.values()
    ]
    return NewRound((), tuple(sorted(race, key=lambda runner: -runner.after)))


def _turn(table: Table) -> str | None:
    """The turn whose typed words are on the stage, if any are. It is what spectators would guess about."""
    question = guessing.current_question(table) if NarrowTable(table).typed else None
    return f"{table.night.games_started} {question.about}" if question else None


def _words_are_hidden(table: Table) -> bool:
    return bool(table.screen.hidden_turns) and _turn(table) in table.screen.hidden_turns


@COMMANDS.define(
    "hide_story",
    msg("Hide these words from the TV"),
    _HAS_A_TV,
    must(
        lambda table, _: _turn(table) and not _words_are_hidden(table),
        Reason("nothing_to_hide", msg("The TV has no typed story or phrase to hide.")),
    ),
    who="host",
)
def _hide_story(call: TableCall) -> None:
    call.table.screen.hidden_turns.append(str(_turn(call.table)))


@COMMANDS.define(
    "show_story",
    msg("Show these words on the TV again"),
    must(lambda table, _: _words_are_hidden(table), Reason("nothing_to_undo", msg("Nothing is hidden from the TV."))),
    who="host",
)
def _show_story(call: TableCall) -> None:
    call.table.screen.hidden_turns.remove(str(_turn(call.table)))


def _shown_lines(table: Table, seat: Seat) -> list[ChatLine]:
    return [line for line in owners.lines_for(seat, table.chat.lines) if line.id not in table.screen.hidden_lines]


def _line_options(table: Table, seat: Seat) -> Iterable[Option]:
    newest_first = reversed(_shown_lines(table, seat)[-_LINES_OFFERED:])
    return (Option(str(line.id), line.seat, verbatim(excerpt(line.text))) for line in newest_first)


@COMMANDS.define(
    "hide_line",
    msg("Hide a chat line from the TV"),
    _HAS_A_TV,
    who="host",
    argument=Argument("value", msg("Which line?"), _line_options),
)
def _hide_line(call: TableCall) -> None:
    chosen = str(given(call.sent.value, "value"))
    if chosen not in [str(line.id) for line in _shown_lines(call.table, call.seat)]:
        raise Refusal("bad_value", msg("The TV is not showing that line."))
    screen = call.table.screen
    screen.hidden_lines = [*screen.hidden_lines, int(chosen)][-MOST_LINES:]
