"""Filling Misremember's tables."""

from random import Random

from tools.bench.clients import JsonPlayer, TerminalPlayer

SEATS = 8
GAMES = ("amnesia", "memoria")


async def json_table(port: int, game: str, seats: int = SEATS, **settings: str) -> list[JsonPlayer]:
    """The players of a new table, in its lobby, with the host first."""
    chosen = " ".join(f"--set {key}={value}" for key, value in settings.items())
    host = await JsonPlayer.arrive(port, f"new {game} {chosen} --name p0")
    guests = [await JsonPlayer.arrive(port, f"join {host.frame['table']} --name p{seat}") for seat in range(1, seats)]
    await host.request()
    return [host, *guests]


async def start(table: list[JsonPlayer]) -> None:
    await table[0].request(token=table[0].frame["prompt"]["token"], answer="start")


async def at_a_terminal(port: int, player: JsonPlayer) -> TerminalPlayer:
    """Moves a JSON player to the Textual app, so that a first screen can be that of any moment in a game."""
    moved = await TerminalPlayer.arrive(port, f"rejoin {player.frame['rejoin']}")
    await player.hang_up()
    return moved


async def next_to_move(table: list[JsonPlayer], luck: Random) -> JsonPlayer | None:
    """A JSON player who is being asked something, or None when the game is over."""
    for player in luck.sample(table, len(table)):
        if player.frame["prompt"]:
            await player.request()  # The prompt may have been withdrawn by the last move.
            if player.frame["prompt"]:
                return player
    for player in table:
        await player.request()
    return next((player for player in table if player.frame["prompt"]), None)
