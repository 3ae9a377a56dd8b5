"""From a frame's panels to the blocks on its stage. A game's panels go to its `look`, and the table's are done here."""

from collections.abc import Iterable, Iterator

from games.engine.registry import GAMES
from games.protocol.blocks import Block, Logo, Note, OwnPhotos, Podium, Poll, Setup, Slide
from games.protocol.frames import Frame, Panel
from games.protocol.panels import (
    Audience,
    Chat,
    Coach,
    Ending,
    GuessTally,
    HiddenWords,
    Lobby,
    NewRound,
    Photos,
    Standings,
    Welcome,
    not_in_the_standings,
)
from games.protocol.stage import CANNOT_SHOW, PanelBlocks, Stage, log_fault
from words.message import in_a_paragraph, listing, msg, plural

LAST_REVEAL_STAYS = 6.0  # Seconds, before the podium.
TITLE_SECONDS = 3
LESSON_SECONDS = 9
RACE_SECONDS = 6
LONGEST_SHOW = 600  # Seconds.


def stage_of(frame: Frame) -> Stage:
    """It is made from one seat's frame alone, so it can show nothing that the seat may not know."""
    by_panel: list[PanelBlocks] = []
    reveal_ends = 0.0  # The table's panels come after the game's, and wait for its reveal.
    for panel in frame.panels:
        if isinstance(panel, Chat):  # Every front end has a place of its own for it.
            continue
        blocks = tuple(_checked_blocks(panel, frame, reveal_ends))
        reveal_ends = max([reveal_ends, *(time for block in blocks for time in block.times())])
        by_panel.append(PanelBlocks(panel.type, blocks))
    return Stage(by_panel)


def _checked_blocks(panel: Panel, frame: Frame, reveal_ends: float) -> Iterator[Block]:
    """A bad block is replaced by a note. If the look crashes, one note replaces the blocks that it has not given."""
    try:
        for block in look(panel, frame, reveal_ends):
            yield _checked(block, frame)
    except Exception:
        log_fault(f"The look of the panel {panel.type}")
        yield CANNOT_SHOW


def _checked(block: Block, frame: Frame) -> Block:
    try:
        check(block, frame)
    except Exception:
        log_fault(f"Checking a {type(block).__name__}")
        return CANNOT_SHOW
    return block


def check(block: Block, frame: Frame) -> None:
    """Raises an error for a block that would leak a secret, or break the timeline for the other blocks."""
    hash(block)  # Front ends cache what they have drawn, so a block can't have a list in it.
    if block.region == "private" and frame.you is None:
        raise ValueError("A private block was given to a TV or a spectator.")
    if not all(0 <= time <= LONGEST_SHOW for time in block.times()):
        raise ValueError(f"A block's times must be from 0 to {LONGEST_SHOW} seconds.")


def look(panel: Panel, frame: Frame, reveal_ends: float = 0) -> Iterable[Block]:
    match panel:
        case Welcome():
            return [Logo(panel.greeting)]
        case Lobby():
            return [Setup(panel)]
        case Photos():
            return [OwnPhotos(panel.photos)]
        case Standings():
            return [_standings(panel)]
        case Coach():
            return [Note(panel.text, "tip", at=reveal_ends)]
        case GuessTally():
            return [_tally(panel, reveal_ends)]
        case Audience():
            return [_audience(panel)]
        case HiddenWords():
            return [Note(msg("The host has hidden these words from the TV."), "notice")]
        case NewRound():
            return [] if reveal_ends else _slides(panel, frame)  # A slide must not cover a reading.
        case Ending():
            podium_at = reveal_ends + LAST_REVEAL_STAYS if reveal_ends else 0
            return [_podium(panel, podium_at)]
    return GAMES[frame.game or ""].look(panel, frame)


def _standings(panel: Standings) -> Note:
    template = msg("{name} {wins} of {games}")
    rows = listing(template.filled(name=row.seat, wins=row.wins, games=row.games) for row in panel.rows)
    sentences = [msg("Games won on all nights: {rows}.", rows=rows)]
    if panel.left_out:
        sentences.append(not_in_the_standings(panel.left_out))
    return Note(in_a_paragraph(sentences))


def _tally(panel: GuessTally, at: float) -> Note:
    sentences = [msg("You are watching.")]
    if panel.made:
        sentences.append(msg("Your guesses: {right} right out of {made}.", right=panel.right, made=panel.made))
    if panel.pending:
        sentences.append(msg("You have guessed."))
    return Note(in_a_paragraph(sentences), at=at)


def _audience(panel: Audience) -> Block:
    if panel.split:
        return Poll(msg("The spectators' guess"), panel.split)
    return Note(plural("{count} spectator has guessed.", "{count} spectators have guessed.", panel.guessed))


def _slides(panel: NewRound, frame: Frame) -> Iterator[Slide]:
    """The game does not wait for these. They end early if the players move on."""
    if panel.race:
        yield Slide(frame.stage, until=RACE_SECONDS, subtitle=msg("The scores so far"), race=panel.race)
        return
    yield Slide(frame.title, until=TITLE_SECONDS, subtitle=frame.stage)
    if panel.lesson:
        yield Slide(msg("How to play"), at=TITLE_SECONDS, until=TITLE_SECONDS + LESSON_SECONDS, pictures=panel.lesson)


def _podium(panel: Ending, at: float) -> Podium:
    return Podium(
        headline=panel.headline,
        placings=panel.placings,
        awards=panel.awards,
        best_bluff=panel.replay,
        wins_title=plural("Wins in {count} game:", "Wins in {count} games:", panel.games),
        wins=panel.night,
        footnote=panel.not_counted,
        at=at,
    )
