"""Write the tests' fixture of the current store format: a table in each phase of each game and mode, and the fields.

Run it once for each new format version. The fixtures of released versions are never written again.
"""

import sys
from pathlib import Path
from random import Random

from msgspec.structs import replace

from decks.library.catalog import Catalog
from decks.model import Deck
from games.engine import events, snapshot
from games.engine.registry import GAMES
from games.kit.records import Album
from games.table.table import Table
from server.hub.migrations.upgrade import FORMAT_VERSION
from server.hub.store import Profile, Store
from tests.support.chance import any_answer
from tests.support.party import CATALOG, Party
from tests.support.saved_shapes import saved_shapes

FIXTURE = Path(__file__).parent.parent / f"tests/server/hub/fixtures/format-{FORMAT_VERSION}.sqlite3"
SMALL = Catalog(Deck(deck.name, deck.game, deck.phrases[::20], deck.pictures[:8]) for deck in CATALOG.decks.values())


def tables(game: str, mode: str) -> list[Table]:
    """The table as it last stood in each phase."""
    settings = {"level": "mixed"} if game == "amnesia" else {}
    party, luck = Party(game, bots=int(mode == "typed"), catalog=SMALL, mode=mode, **settings), Random(3)
    party.say("Bo", "Héllo")
    party.arrive("Wyn", watching=True)
    if "write" in GAMES[game].commands:
        party.command("Bo", "write", text="Ana irons her socks")
    if "add_photo" in GAMES[game].commands:
        party.command("Bo", "add_photo", value="0" * 32)
    party.use("web", "Bo").apply(events.ShowOnScreen("browser:tv"))
    found = {}
    while True:
        found[type(party.table.match and party.table.match.phase)] = snapshot.copy(party.table)
        if party.table.status == "over":
            return list(found.values())
        if any(control.command == "keep_story" for control in party.frame("Ana").controls):
            party.command("Ana", "keep_story")
        if name := next(iter(party.asked()), None):
            party.answer(name, any_answer(party.frame(name).prompt, luck))
        else:
            party.wait(2)


def main() -> None:
    if FIXTURE.exists():
        sys.exit(f"{FIXTURE.name} exists. Raise FORMAT_VERSION first.")
    store = Store(FIXTURE)
    every = (table for game in GAMES for mode in ("typed", "spoken") for table in tables(game, mode))
    for number, table in enumerate(every):
        table.code = f"BB{'BCDFGH'[number // 6]}{'BCDFGH'[number % 6]}"
        table.dealer.seed += table.code  # Each is a night of its own.
        store.save(table, replace(table, deck=None, album=Album()))
    store.save_profile("SHA256:ana", Profile(name="Ana", ascii=True, colours=256))
    store.close()
    FIXTURE.with_suffix(".txt").write_text(saved_shapes())


if __name__ == "__main__":
    main()
