"""A finished game as a record, and the panels that show records."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from games.engine import facts, guessing, rules
from games.engine.narrow_table import NarrowTable
from games.engine.registry import GAMES
from games.kit.awards import BOO
from games.kit.records import AlbumOwner, Awards, Fact, FactValue, Finisher, GameRecord
from games.protocol.panels import Award, Ending, Placing, Standing, Standings, Wins, not_in_the_standings
from games.table import owners
from games.table.seat import Seat
from games.table.table import Table
from words.message import NOTHING, Message, listing, msg, plural

MOST_GAMES = 100  # In an album. The oldest are dropped.

AllNights = Mapping[str, tuple[int, int]]  # Each recognised guest's wins and games.


def update(table: Table) -> None:
    """Record a game that has just ended, or take back the record of one whose ending was undone."""
    _note_owners(table)
    if table.status == "over" and table.night.result is None:
        set_result(table, _record(table))
    elif table.status != "over" and table.night.result is not None:
        set_result(table, None)
        table.night.favourites = {}


def rename(table: Table, seat: Seat, name: str) -> None:
    """While a game's result is on the screens, it follows a player's new name."""
    record = table.night.result
    if record is None or all(each.seat != seat.id for each in record.finishers):
        return

    def renamed(names: list[str]) -> list[str]:
        return [name if each == seat.name else each for each in names]

    def renamed_value(key: str, value: FactValue) -> FactValue:
        if key == "names" and isinstance(value, list):
            return renamed(value)
        return name if key == "name" and value == seat.name else value

    finishers = [replace(each, name=name) if each.seat == seat.id else each for each in record.finishers]
    won = [replace(award, names=renamed(award.names)) for award in record.awards.awards]
    lines = [
        Fact(fact.kind, {key: renamed_value(key, value) for key, value in fact.values.items()})
        for fact in record.awards.replay
    ]
    set_result(table, replace(record, finishers=finishers, awards=replace(record.awards, awards=won, replay=lines)))


def _note_owners(table: Table) -> None:
    """The album learns each key and token that its players use, so that it is theirs after they have left."""
    known = {owner.seat: owner for owner in table.album.owners}
    for seat in table.seats:
        if seat.id not in known and owners.has_played(table, seat):
            known[seat.id] = AlbumOwner(seat.id, seat.name, (), owners.games_hidden_from_players(table))
        if owner := known.get(seat.id):
            new_claims = sorted(owners.claims_of(table, seat).difference(owner.claims))
            known[seat.id] = replace(owner, name=seat.name, claims=(*owner.claims, *new_claims))
    if tuple(known.values()) != table.album.owners:
        table.album = replace(table.album, owners=tuple(known.values()))


def set_result(table: Table, result: GameRecord | None) -> None:
    table.night.result = result
    games = [game for game in table.album.games if game.number <= table.night.games_finished]
    if result and not table.practice:
        games.append(result)
    if tuple(games) != table.album.games:
        table.album = replace(table.album, games=tuple(games[-MOST_GAMES:]))


def guest_id(table: Table, seat: Seat) -> str | None:
    """Who this is in the standings: their key, and also their name if somebody else here has the same key."""
    shared = any(other is not seat and other.key == seat.key for other in table.seats)
    return f"{seat.key} {seat.name.casefold()}" if seat.key and shared else seat.key


def ending(table: Table) -> Ending:
    record = table.night.result or _record(table)
    wins = []
    for finisher in record.finishers:
        count = table.night.wins.get(finisher.seat, 0)
        if finisher.seat in table.winners:
            count += 1
        wins.append(Wins(finisher.name, count))
    night = tuple(sorted(wins, key=lambda row: -row.wins))
    not_counted = NOTHING if table.practice else _why_not_counted(record)
    return Ending(headline(record), awards(record), replay(record), record.number, night, placings(record), not_counted)


def left_out(records: Iterable[GameRecord]) -> list[str]:
    """The people who had no key, in those of the games that counted."""
    counted = (record for record in records if _counts_in_standings(record.finishers))
    people = (finisher for record in counted for finisher in record.finishers if not finisher.bot)
    keyless = (person.name for person in people if person.guest is None)
    return list(dict.fromkeys(keyless))


def standings(table: Table, all_nights: AllNights) -> list[Standings]:
    rows = standings_of(((seat.name, guest_id(table, seat)) for seat in table.seats if seat.key), all_nights)
    left_out = tuple(seat.name for seat in table.seats if seat.human and not seat.key)
    return [Standings(rows, left_out)] if rows else []


def _counts_in_standings(finishers: list[Finisher]) -> bool:
    """A game needs a winner and at least two people, so that nobody can rise in the standings by beating bots."""
    return any(each.won for each in finishers) and sum(not each.bot for each in finishers) > 1


def _why_not_counted(record: GameRecord) -> Message:
    if not _counts_in_standings(record.finishers):
        return msg("This game is not in the standings. That needs two people, and a winner.")
    keyless = left_out([record])
    return not_in_the_standings(keyless) if keyless else NOTHING


def _record(table: Table) -> GameRecord:
    game = GAMES[table.game]
    scores = game.scores(table.match) if table.match else {}
    teams = game.teams(NarrowTable(table)) if table.match else {}
    finishers = [
        Finisher(
            seat.id,
            seat.name,
            scores.get(seat.id, 0),
            seat.id in table.winners,
            guest_id(table, seat),
            seat.emblem_in(teams),
            not seat.human,
        )
        for seat in table.players
    ]
    if not _counts_in_standings(finishers):
        finishers = [replace(each, guest=None) for each in finishers]
    # A table that was upgraded from format 1 may have a winner who has left.
    finishers += [
        Finisher(seat, table.name(seat), scores[seat], True, None) for seat in table.winners if not table.seat(seat)
    ]
    sides = rules.sides(table) if table.winners else []
    winning_sides = [side for side in sides if not set(side).isdisjoint(table.winners)]
    shared = len(winning_sides) > 1
    won = game.awards(table.match, NarrowTable(table)) if table.match else Awards()
    won = replace(won, awards=[*won.awards, *guessing.best_guessers(table)])
    return GameRecord(table.night.games_finished + 1, game.id, table.clock.changed_at, finishers, shared, won)


def headline(record: GameRecord) -> Message:
    names = [each.name for each in record.finishers if each.won]
    if not names:
        return msg("The game ended with nobody ahead.")
    if record.shared:
        return msg("{names} share the win!", names=listing(names))
    return plural("{names} wins!", "{names} win!", len(names), names=listing(names))


def awards(record: GameRecord) -> tuple[Award, ...]:
    return tuple(
        Award(
            facts.message(Fact(won.title), record.game),
            tuple(won.names),
            facts.message(won.why, record.game),
            won.title == BOO,
        )
        for won in record.awards.awards
    )


def replay(record: GameRecord) -> tuple[Message, ...]:
    return tuple(facts.message(line, record.game) for line in record.awards.replay)


def placings(record: GameRecord) -> tuple[Placing, ...]:
    in_order = sorted(record.finishers, key=lambda each: (not each.won, -each.score))
    return tuple(Placing(each.name, each.score, each.won, each.emblem) for each in in_order)


def standings_of(guests: Iterable[tuple[str, str | None]], all_nights: AllNights) -> tuple[Standing, ...]:
    return ranked(Standing(name, *all_nights[guest]) for name, guest in guests if guest and guest in all_nights)


def ranked(rows: Iterable[Standing]) -> tuple[Standing, ...]:
    return tuple(sorted(rows, key=lambda row: (-row.wins, row.games)))
