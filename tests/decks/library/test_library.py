import os
import threading
from concurrent.futures import wait

import pytest
from PIL import Image

from decks.library import loading, workers
from decks.library.built_in import BUILT_IN, builtin
from decks.library.catalog import StillReading
from decks.library.library import Library
from decks.pictures import PictureStore
from tests.support.ssh_json import PATIENCE


@pytest.fixture
def decks_read(monkeypatch):
    """The names read so far."""
    names = []
    read_path = loading.read_path

    def noted(path, name, *rest):
        names.append(name)
        return read_path(path, name, *rest)

    monkeypatch.setattr(loading, "read_path", noted)
    return names


@pytest.fixture
def library(tmp_path):
    (tmp_path / "decks").mkdir()
    return Library(tmp_path / "decks")


def put(library, *names, text="Mind the gap"):
    for name in names:
        (library.folder / name).write_text(text)


def own_decks(library):
    return {name: deck for name, deck in library.read_everything().decks.items() if name not in BUILT_IN}


def test_without_a_folder_there_are_the_built_in_decks(tmp_path):
    assert tuple(Library(tmp_path / "missing").read_everything().decks) == BUILT_IN


@pytest.mark.parametrize("name", BUILT_IN)
def test_the_hosts_deck_takes_the_place_of_a_built_in_one_until_it_is_removed(library, name):
    put(library, f"{name}.txt", text="Mind the gap")
    catalog = library.read_everything()
    assert catalog.choose("amnesia", name).size == 1
    assert catalog.replaced_built_ins == {name} and not catalog.broken
    (library.folder / f"{name}.txt").unlink()
    assert library.read_everything().decks[name] is builtin(name)


def test_a_file_that_cannot_be_read_or_has_another_case_replaces_nothing(library):
    put(library, "classic.txt", text="")
    put(library, "Traps.txt")
    catalog = library.read_everything()
    assert all(catalog.decks[name] is builtin(name) for name in BUILT_IN)
    assert catalog.decks["Traps"].size == 1
    assert list(catalog.broken) == ["classic.txt"] and not catalog.replaced_built_ins


def test_only_what_changed_is_read_again(library, decks_read):
    put(library, "one.txt", "two.txt")
    catalog = library.read_everything()
    assert library.read_everything() is catalog
    put(library, "two.txt", text="Mind the gap\nMind the step")
    assert library.read_everything().decks["two"].size == 2
    (library.folder / "one.txt").unlink()
    assert list(own_decks(library)) == ["two"]
    assert sorted(decks_read) == ["one", "two", "two"]


def test_a_new_photo_in_a_folder_is_noticed(library):
    (library.folder / "us.2024" / "May").mkdir(parents=True)
    for count in (1, 2):
        Image.new("RGB", (8, 8)).save(library.folder / "us.2024" / "May" / f"{count}.png")
        assert library.read_everything().decks["us.2024"].size == count


def test_broken_decks_hide_nothing(library):
    put(library, "empty.txt", text="")
    put(library, "good.txt")
    os.mkfifo(library.folder / "pipe.txt")
    (library.folder / "loop.txt").symlink_to("loop.txt")
    assert list(own_decks(library)) == ["good"]
    assert list(library.read_everything().broken) == ["empty", "loop", "pipe"]


def test_hidden_and_editors_files_are_passed_over(library, decks_read):
    put(library, ".DS_Store", "~$office.xlsx", ".~lock.office.csv#", "office.txt~", "#office.txt#", "Thumbs.db")
    assert not own_decks(library)
    assert not decks_read


def test_a_name_that_is_taken_is_reported(library):
    put(library, "office.md", "office.txt")
    put(library, "office.csv", text="")
    assert list(own_decks(library)) == ["office"]
    broken = library.read_everything().broken
    assert set(broken) == {"office.csv", "office.txt"}
    assert "taken by 'office.md'" in str(broken["office.txt"])


def test_names_are_made_safe_to_show_and_to_choose(library):
    put(library, "red\x1b[31m\nalert.txt", "salt,pepper.txt")
    assert list(own_decks(library)) == ["red alert", "salt pepper"]


def test_a_scan_that_cannot_start_a_reader_is_tried_again(library, monkeypatch):
    now = 0
    monkeypatch.setattr("decks.library.library.monotonic", lambda: now)
    put(library, "office.txt")
    with monkeypatch.context() as patch:
        patch.setattr(workers.Workers, "start", lambda self: os.close(-1))
        assert not own_decks(library)
        wait(library.being_read())
    now += 60
    assert list(own_decks(library)) == ["office"]


@pytest.fixture
def blocked(tmp_path):
    """A library with a deck of photos, and a file where its pictures' folder should be."""
    (tmp_path / "decks" / "us").mkdir(parents=True)
    Image.new("RGB", (8, 8)).save(tmp_path / "decks" / "us" / "Jo.png")
    (tmp_path / "pictures").touch()
    return Library(tmp_path / "decks", PictureStore(tmp_path / "pictures"))


def test_photos_that_could_not_be_stored_are_read_again_by_a_later_scan(blocked, monkeypatch):
    now = 0
    monkeypatch.setattr("decks.library.library.monotonic", lambda: now)
    assert str(blocked.read_everything().broken["us"]) == "The pictures could not be saved: File exists."
    wait(blocked.being_read())
    blocked.pictures.folder.unlink()
    now += 60
    [name] = blocked.read_everything().decks["us"].assets
    assert blocked.pictures.thumbnail(name)


def test_a_store_that_keeps_failing_is_tried_less_often_but_never_given_up(blocked, decks_read, monkeypatch):
    now = 0
    monkeypatch.setattr("decks.library.library.monotonic", lambda: now)
    catalog = blocked.read_everything()
    while now < 600:
        now += 2
        assert blocked.read_everything() is catalog
    assert len(decks_read) < 20
    blocked.pictures.folder.unlink()
    now += 60
    assert list(own_decks(blocked)) == ["us"]


def test_a_scan_does_not_wait_for_a_file_and_a_changed_one_has_its_old_cards_meanwhile(library, monkeypatch):
    put(library, "old.txt")
    library.read_everything()
    may_finish = threading.Event()
    read_path = loading.read_path

    def slow(*arguments):
        may_finish.wait(PATIENCE)
        return read_path(*arguments)

    monkeypatch.setattr(loading, "read_path", slow)
    put(library, "old.txt", "new.txt", text="Mind the gap\nMind the step")
    catalog = library.scan()
    may_finish.set()
    assert catalog.decks["old"].size == 1 and not catalog.unreadable
    with pytest.raises(StillReading):
        catalog.choose("amnesia", "new")
    assert [deck.size for deck in own_decks(library).values()] == [2, 2]


def test_a_file_whose_layout_is_in_doubt_is_played_by_the_suggested_one(library):
    put(library, "pairs.csv", text="en,fr\ncat,chat\ndog,chien")
    put(library, "plain.txt")
    assert list(own_decks(library)) == ["pairs", "plain"]
    assert library.scan().unsure == {"pairs"}
