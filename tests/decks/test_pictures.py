import errno
import hashlib
import os
import stat

import pytest

from decks.model import DeckError
from decks.pictures import PictureStore, picture_name

SMALL = "data:image/png;base64,c21hbGw="


@pytest.fixture
def store(tmp_path) -> PictureStore:
    return PictureStore(tmp_path / "pictures")


def test_a_picture_is_named_by_its_hash_and_is_private(store):
    assert not store.folder.exists()
    name = store.add(b"large", b"small")
    assert name == hashlib.sha256(b"large").hexdigest()[:32]
    assert (store.folder / name).read_bytes() == b"large"
    assert PictureStore(store.folder).thumbnail(name) == SMALL
    modes = [stat.S_IMODE(path.stat().st_mode) for path in (store.folder, *store.folder.iterdir())]
    assert modes == [0o700, 0o600, 0o600]


def test_a_picture_is_synced_with_its_folders_and_written_once(store, monkeypatch):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda descriptor: synced.append(os.fstat(descriptor).st_ino))
    name = store.add(b"large", b"small")
    assert set(synced) == {path.stat().st_ino for path in (store.folder.parent, store.folder, *store.folder.iterdir())}
    synced.clear()
    assert store.add(b"large", b"small") == name
    assert not synced


def test_half_a_picture_is_completed(store):
    name = store.add(b"large", b"small")
    for path in list(store.folder.iterdir()):
        path.unlink()
        store.add(b"large", b"small")
        assert sorted(os.listdir(store.folder)) == [name, f"{name}.thumbnail"]


@pytest.mark.parametrize("good_syncs", range(4))
def test_a_failed_write_names_its_cause_and_leaves_nothing(store, monkeypatch, good_syncs):
    left = iter(range(good_syncs))

    def sync(descriptor):
        if next(left, None) is None:
            raise OSError(errno.ENOSPC, "No space left on device")

    store.folder.mkdir()
    monkeypatch.setattr(os, "fsync", sync)
    with pytest.raises(DeckError, match="could not be saved: No space left on device"):
        store.add(b"large", b"small")
    assert os.listdir(store.folder) == []


@pytest.mark.parametrize("name", ["", "../outside", "a" * 31, "a" * 33, "A" * 32, "a" * 32 + "\n"])
def test_a_bad_name_has_no_thumbnail_even_if_there_is_such_a_file(store, name):
    store.folder.mkdir()
    (store.folder / f"{name}.thumbnail").write_bytes(b"small")
    assert store.thumbnail(name) is None


def test_a_thumbnail_is_cached_but_a_miss_is_not(store):
    name = picture_name(b"large")
    assert store.thumbnail(name) is None
    PictureStore(store.folder).add(b"large", b"small")
    assert store.thumbnail(name) == SMALL
    (store.folder / f"{name}.thumbnail").unlink()
    assert store.thumbnail(name) == SMALL


def test_keep_only_deletes_other_pictures_and_leaves_a_write_that_is_under_way(store):
    kept, dropped = store.add(b"one", b"small"), store.add(b"two", b"small")
    assert store.thumbnail(dropped) == SMALL
    (store.folder / ".x1y2_z34.tmp").touch()
    (store.folder / "notes.txt").touch()
    store.keep_only({kept, picture_name(b"never stored")})
    assert set(os.listdir(store.folder)) == {kept, f"{kept}.thumbnail", "notes.txt", ".x1y2_z34.tmp"}
    assert (store.thumbnail(kept), store.thumbnail(dropped)) == (SMALL, None)


def test_keep_only_needs_no_folder(store):
    store.keep_only([])
    assert not store.folder.exists()


def test_a_picture_is_kept_while_it_arrives_and_until_its_uses_are_counted_again(store):
    with store.arrival() as arrival:
        name = arrival.add(b"large", b"small")
        store.start_counting_uses()
        store.keep_only(())
    store.keep_only(())
    assert store.files(name) == (b"large", b"small")
    store.start_counting_uses()
    store.keep_only(())
    assert os.listdir(store.folder) == []
