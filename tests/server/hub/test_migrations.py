"""Upgrading a store. `format-1-evening` was written by the first release, as were the frames beside it."""

import dataclasses
import json
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from games.engine import events, view
from games.engine.registry import GAMES
from games.kit.settings import Setting
from games.protocol.frames import Option, Thumbnail
from server.hub import rows
from server.hub.database import StoreError
from server.hub.migrations import upgrade
from server.hub.store import Store
from tests.support.chance import any_answer
from tests.support.party import CATALOG, GRACE, Party
from tests.support.saved_shapes import saved_shapes
from words.language import ENGLISH

FIXTURES = Path(__file__).parent / "fixtures"
SHOWN_BY_RELEASE_1 = [json.loads(line) for line in (FIXTURES / "format-1-evening.jsonl").read_text().splitlines()]


@pytest.fixture
def old(tmp_path):
    return Path(shutil.copy(FIXTURES / "format-1-evening.sqlite3", tmp_path / "tables.sqlite3"))


def contents(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone(), list(db.iterdump())


def loaded(path):
    with closing(Store(path)) as store:
        return {table.code: table for table in store.load()}


NAME = re.compile(r"\b(?:Ana|Bo|Cy|Di|Ed|Flo|Marge|Wyn|L\d+)\b")


def as_far_as(new, old):
    """The new value, less the fields that have been added since. A sentence may be reworded, but not its names."""
    if isinstance(new, dict) and isinstance(old, str):
        return old if NAME.findall(new["sentence"]) == NAME.findall(old) else new
    if isinstance(old, dict):
        return {field: as_far_as(new[field], value) for field, value in old.items()}
    return [as_far_as(*pair) for pair in zip(new, old, strict=True)] if isinstance(old, list) else new


def test_an_upgraded_table_shows_just_what_its_own_release_showed(old):
    with closing(Store(old)) as store:
        tables = {table.code: table for table in store.load()}

    def spell_out(value):
        if isinstance(value, Thumbnail):
            return store.pictures.thumbnail(value.asset)
        return {"sentence": ENGLISH.say(value)}

    assert len(tables) == len(SHOWN_BY_RELEASE_1) > 10
    for shown in SHOWN_BY_RELEASE_1:
        table, seat = tables[shown["frame"]["table"]], shown["seat"]
        frame = view.views(table, [seat], CATALOG)[seat].at(table.clock.played)
        frame = replace(frame, panels=tuple(panel for panel in frame.panels if panel.type != "audience"))  # It is new.
        # How a prompt is worded and timed is today's business. Which prompt it is, and all the rest, was saved.
        prompt = shown["frame"]["prompt"] and {field: shown["frame"]["prompt"][field] for field in ("id", "token")}
        then = {field: value for field, value in shown["frame"].items() if field != "headline"} | {"prompt": prompt}
        then["panels"] = [panel for panel in then["panels"] if panel["type"] != "scores"]  # The seats have those.
        for panel in then["panels"]:
            if panel.get("questions") == []:  # The first release held answers back until the last was in.
                del panel["questions"]
        now = json.loads(msgspec.json.encode(frame, enc_hook=spell_out))
        for panel in now["panels"]:
            if "awards" in panel:  # This one is new too.
                panel["awards"] = [each for each in panel["awards"] if each["title"]["sentence"] != "Best spectator"]
        assert as_far_as(now, then) == then


def test_tables_saved_in_mid_turn_and_in_mid_reveal_finish(old):
    for table in loaded(old).values():
        party, luck = Party(table.game), Random(0)
        party.table = table
        party.apply(events.Restart(GRACE))
        for seat in party.table.seats:
            party.apply(events.Return(seat.id))
        party.table.roster.locked = party.table.clock.paused = False
        if len(party.table.seats) < 2:
            party.arrive("Zed")
        while party.table.status != "over":
            name = next(iter(party.asked()), None)
            party.answer(name, any_answer(party.frame(name).prompt, luck, 1)) if name else party.wait(2)
        assert party.frame(party.table.seats[0].name).status == "over"


def test_the_old_file_is_kept_as_a_private_backup(old):
    before = contents(old)
    loaded(old)
    backup = old.with_name("tables.sqlite3.format-1.backup")
    assert contents(backup) == before and backup.stat().st_mode & 0o77 == 0
    assert contents(old)[0] == (upgrade.FORMAT_VERSION,) and b"base64" not in old.read_bytes()


@pytest.mark.parametrize("obstacle", ["pictures", "tables.sqlite3.format-1.backup/taken"])
def test_an_upgrade_that_fails_says_why_and_leaves_the_file_as_it_was(old, obstacle):
    (old.parent / obstacle).parent.mkdir(exist_ok=True)
    (old.parent / obstacle).touch()
    before = contents(old)
    with pytest.raises(StoreError, match=r"Can't upgrade .* from format 1: .*(exists|directory).*still opens it"):
        Store(old)
    assert contents(old) == before


KILLED_AT_A_STATEMENT = """
import itertools, os, signal, sqlite3, sys
from pathlib import Path
from server.hub.store import Store

def die():
    os.kill(os.getpid(), signal.SIGKILL)

def connect(*arguments, real=sqlite3.connect, seen=itertools.count(1), **options):
    db = real(*arguments, **options)
    db.execute("PRAGMA cache_size = 1")  # So that half-made changes reach the files.
    db.set_trace_callback(lambda sql: sys.argv[2] in sql and next(seen) == int(sys.argv[3]) and die())
    return db

sqlite3.connect = connect
Store(Path(sys.argv[1]))
"""


@pytest.mark.parametrize(
    ("statement", "nth"),
    [("journal_mode = OFF", 1), ("ALTER", 1), ("INTO tables", 9), ("user_version =", 1), ("COMMIT", 1)],
)
def test_an_upgrade_that_is_killed_loses_nothing_and_is_done_at_the_next_start(old, statement, nth):
    before = contents(old)
    command = [sys.executable, "-c", KILLED_AT_A_STATEMENT, old, statement, str(nth)]
    assert subprocess.run(command).returncode == -signal.SIGKILL
    assert contents(old) == before
    assert len(loaded(old)) == len(SHOWN_BY_RELEASE_1) and list(old.parent.glob(".*")) == []


def test_later_steps_run_in_order_and_a_late_failure_undoes_the_earlier_ones(old, monkeypatch):
    def lock(table, deck, pictures):
        table["roster"]["locked"] = "changed_at" in table["clock"]  # Formats 2 and 6 bring these.

    steps, before = (*upgrade.STEPS, upgrade.Step(("CREATE TABLE more (x)",), lock)), contents(old)
    monkeypatch.setattr(upgrade, "FORMAT_VERSION", len(steps))
    monkeypatch.setattr(upgrade, "STEPS", (*steps, upgrade.Step(("CREATE TABLE more (y)",))))
    with pytest.raises(StoreError, match="table more already exists"):
        Store(old)
    assert contents(old) == before
    monkeypatch.setattr(upgrade, "STEPS", steps)
    assert {table.roster.locked for table in loaded(old).values()} == {True}


def test_a_table_that_was_already_damaged_is_set_aside_as_it_was_and_the_rest_are_upgraded(old):
    with closing(sqlite3.connect(old)) as db, db:
        db.execute("UPDATE tables SET snapshot = '{}' WHERE code = 'CCBB'")
    with closing(Store(old)) as store:
        assert len(store.load()) == len(SHOWN_BY_RELEASE_1) - 1
        assert store.db.execute("SELECT code, snapshot, format FROM set_aside").fetchall() == [("CCBB", "{}", 1)]


def test_a_new_setting_does_not_break_an_old_save(old, monkeypatch):
    options = Option("usual", ""), Option("other", "")
    for game in list(GAMES.values()):
        settings = (*game.settings, Setting("new", game.title, game.blurb, options, any_time=True))
        monkeypatch.setitem(GAMES, game.id, dataclasses.replace(game, settings=settings))
    for table in loaded(old).values():
        frame = view.views(table, [table.roster.host], CATALOG)[table.roster.host].frame
        assert [control.prompt.default for control in frame.controls if control.key == "new"] == ["usual"]


def test_no_saved_field_has_changed_since_this_format_was_released():
    """If this fails: add a migration step, and run `python -m tools.store_fixture`."""
    assert saved_shapes() == (FIXTURES / f"format-{upgrade.FORMAT_VERSION}.txt").read_text()


def test_saved_decks_are_still_what_is_written(tmp_path):
    with closing(Store(Path(shutil.copy(FIXTURES / f"format-{upgrade.FORMAT_VERSION}.sqlite3", tmp_path)))) as store:
        saved = {each.code: each.deck for each in rows.read_all(store.db)}
        assert {table.code: rows.encode_deck(table.deck) for table in store.load()} == saved


def upgraded(tmp_path, old_format, code, change=lambda table: None):
    """One table of that format's fixture, after a change to its saved JSON."""
    path = shutil.copy(FIXTURES / f"format-{old_format}.sqlite3", tmp_path / "tables.sqlite3")
    with closing(sqlite3.connect(path)) as db, db:
        table = json.loads(db.execute("SELECT snapshot FROM tables WHERE code = ?", (code,)).fetchone()[0])
        change(table)
        db.execute("UPDATE tables SET snapshot = ? WHERE code = ?", (json.dumps(table).encode(), code))
    party = Party("memoria")
    party.table = loaded(Path(path))[code]
    party.now = party.table.clock.changed_at
    party.apply(events.Tick())
    return party


def test_format_5_keeps_the_nights_wins_and_the_hosts_lock(tmp_path):
    table = upgraded(tmp_path, 5, "BBFD", lambda table: table.update(wins={"2": 3}, games=3, locked=True)).table
    assert (table.night.wins, table.night.games_finished, table.roster.locked) == ({2: 3}, 3, True)


def test_format_6_goes_from_spoken_questions_to_the_vote(tmp_path):
    assert set(upgraded(tmp_path, 6, "BBGB").asked().values()) == {"vote"}


def test_format_6_still_asks_for_the_story_behind_a_story(tmp_path):
    def before_the_speaker_has_answered(table):
        table["match"]["tellings"][0] |= {"speaker": 1, "reasons": {}}
        table["match"]["phase"] |= {"voters": [2, 3], "ready": []}

    assert upgraded(tmp_path, 6, "BBFC", before_the_speaker_has_answered).asked()["Ana"] == "reason"
