"""Every format in which an upload has been stored. The fixtures stand for what is on hosts' disks: never change one."""

import errno
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from decks.library import report, uploads
from decks.library.library import Library
from decks.model import DeckError
from decks.pictures import PictureStore

FIXTURES = Path(__file__).parent / "fixtures"
ANA = "SHA256:ana"
PHRASES = "Dad-s-60th-0123abcd.deck"
PHOTOS = "trip-4567cdef.deck"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "decks").mkdir()
    return tmp_path / "decks"


def put(folder, fixture):
    copy = shutil.copytree if (FIXTURES / fixture).is_dir() else shutil.copy
    copy(FIXTURES / fixture, folder / fixture)


def opened(folder):
    """As a server that has just started has it."""
    (deck,) = Library(folder, PictureStore(folder.parent / "pictures")).read_everything().uploads
    return deck


def played(deck):
    return [report.as_played(card) for card in deck.upload.deck.cards]


def originals(folder):
    return [path.read_bytes() for path in folder.rglob("*.upload")]


def full(*_):
    raise OSError(errno.ENOSPC, "No space left on device")


@pytest.mark.parametrize(
    ("fixture", "name", "shared", "cards"),
    [
        ("holiday.upload", "holiday", False, ["⚓ anchor", "🐶 Rex"]),
        ("pairs.upload", "pairs", False, ["chat", "chien"]),
        ("station.upload", "station", True, ["Mind the gap"]),
        ("commas.upload", "commas", False, ["Sit, ]", "Stay"]),
        ("family.upload", "family", False, ["Gran", "Rex"]),
        (PHRASES, "Dad's 60th", True, ["1984. What a year / Who moved my chair? — Dad", "> 9000 emails"]),
        (PHOTOS, "trip", False, ["Gran / Nan"]),
    ],
)
def test_each_format_opens_whole_from_the_decks_folder_alone_and_an_original_is_kept(
    folder, fixture, name, shared, cards
):
    put(folder, fixture)
    before = originals(folder)
    for _ in range(2):
        deck = opened(folder)
        assert (deck.name, deck.owner, deck.shared, deck.unchecked) == (name, ANA, shared, False)
        assert played(deck) == cards
        pictures = PictureStore(folder.parent / "pictures")
        assert all(pictures.image(asset, 8) and pictures.thumbnail(asset) for asset in deck.outcome.assets)
        assert list(folder.iterdir()) == [deck.path] and uploads.load(deck.path) == deck.upload
        assert originals(folder) == before
        shutil.rmtree(pictures.folder, ignore_errors=True)


@pytest.mark.parametrize("fixture", [PHRASES, PHOTOS])
def test_the_fourth_format_is_written_as_it_is_read(folder, fixture):
    uploads.save(folder / fixture, uploads.load(FIXTURES / fixture), PictureStore(FIXTURES / fixture))
    written, kept = ({path.name: path.read_bytes() for path in (top / fixture).iterdir()} for top in (folder, FIXTURES))
    assert written == kept


@pytest.mark.parametrize("lines", [["Sit | Stay", "Fetch | Beg"], ["Sit, Rex", "Stay, Rex"]])
def test_a_stored_list_that_looks_like_a_table_keeps_its_cards(folder, lines):
    (folder / "old.upload").write_text('{"format":1,"game":"amnesia","owner":null}\n' + "\n".join(lines))
    assert played(opened(folder)) == lines


@pytest.mark.parametrize(
    ("file", "text", "cause"),
    [
        ("next.upload", '{"format":4,"game":"amnesia","owner":null}\nSit', "newer"),
        ("next-0123abcd.deck/deck.json", '{"format":5}', "newer"),
        ("torn.upload", '{"format":3,"ga', "damaged"),
        ("torn-0123abcd.deck/deck.json", '{"format":4,"na', "damaged"),
    ],
)
def test_a_newer_or_damaged_upload_is_set_aside_untouched(folder, file, text, cause):
    (folder / file).parent.mkdir(exist_ok=True)
    (folder / file).write_text(text)
    assert cause in str(opened(folder).outcome)
    assert (folder / file).read_text() == text


def test_with_no_picture_store_an_old_upload_is_read_and_left_as_it_is(folder):
    put(folder, "family.upload")
    assert [deck.size for deck in Library(folder).read_everything().uploads] == [2]
    assert os.listdir(folder) == ["family.upload"]


@pytest.mark.parametrize("step", ["rename", "fsync"])
def test_an_upload_that_cannot_be_upgraded_opens_as_it_is(folder, monkeypatch, step):
    put(folder, "station.upload")
    with monkeypatch.context() as patch:
        patch.setattr(os, step, full)
        assert played(opened(folder)) == ["Mind the gap"]
    assert uploads.load(opened(folder).path).shared


def test_a_full_disk_leaves_an_old_deck_as_it_was_and_nothing_of_a_new_one(folder, monkeypatch):
    put(folder, PHRASES)
    before = sorted(folder.rglob("*"))
    monkeypatch.setattr(os, "replace", full)
    for path in (folder / PHRASES, folder / PHOTOS):
        with pytest.raises(DeckError, match="No space left"):
            uploads.save(path, uploads.load(FIXTURES / PHOTOS), PictureStore(FIXTURES / PHOTOS))
    assert sorted(folder.rglob("*")) == before
    assert uploads.load(folder / PHRASES) == uploads.load(FIXTURES / PHRASES)


KILLED_AT_A_STEP = """
import itertools, os, signal, sys
from pathlib import Path
from decks.library import old_uploads, uploads
from decks.pictures import PictureStore

def deadly(step, seen=itertools.count(1)):
    def do(*arguments):
        if next(seen) == int(sys.argv[3]):
            os.kill(os.getpid(), signal.SIGKILL)
        return step(*arguments)
    return do

os.rename, os.replace, os.fsync = map(deadly, (os.rename, os.replace, os.fsync))
upgraded = Path(sys.argv[2])
old_uploads.upgrade(Path(sys.argv[1]), uploads.load(upgraded), PictureStore(upgraded))
"""


def test_a_kill_at_any_step_of_an_upgrade_loses_nothing(folder, tmp_path):
    put(folder, "family.upload")
    before = originals(folder)
    whole = opened(folder)
    for step in range(1, 100):
        killed = tmp_path / str(step) / "decks"
        killed.mkdir(parents=True)
        put(killed, "family.upload")
        done = subprocess.run([sys.executable, "-c", KILLED_AT_A_STEP, killed / "family.upload", whole.path, str(step)])
        if done.returncode != -signal.SIGKILL:
            break
        uploads.tidy_up(killed)
        deck = opened(killed)
        assert deck.upload == whole.upload and originals(killed) == before
        assert list(killed.iterdir()) == [deck.path] and sorted(os.listdir(deck.path)) == sorted(os.listdir(whole.path))
    assert done.returncode == 0 and step > 5
