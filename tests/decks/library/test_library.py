import errno
import os
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from PIL import ExifTags, Image

from decks.library import isolation
from decks.library.built_in import BUILT_IN, builtin
from decks.library.library import Library
from decks.library.uploads import Upload, incoming
from decks.model import Deck, DeckError
from decks.pictures import PictureStore
from tests.decks.saving import jpeg, zipped

FIXTURES = Path(__file__).parent / "fixtures"
ANA, BO = "SHA256:ana", "SHA256:bo"


@pytest.fixture(autouse=True)
def decks_read(monkeypatch) -> list[str]:
    """The names read so far. They are read in this process, which is quicker."""
    names = []

    def answer(jobs):
        names.extend(job.name for job in jobs)
        return [isolation._answer(job) for job in jobs]

    monkeypatch.setattr(isolation, "_ask_child", answer)
    return names


@pytest.fixture
def library(tmp_path) -> Library:
    (tmp_path / "decks").mkdir()
    return Library(tmp_path / "decks")


def put(library: Library, *names: str, text="Mind the gap") -> None:
    for name in names:
        (library.folder / name).write_text(text)


def upload(library: Library, name, data, owner, game=None, column=None, shared=False, adding=False) -> Deck:
    old = next((each for each in library.scan().uploads if (each.name, each.owner) == (name, owner)), None)
    with incoming(library.folder) as file:
        file.write(data)
        return library.add(Upload(name, owner, shared, game, column), file.path, old, adding)


def everything(library: Library):
    catalog = library.scan()
    return catalog.with_uploads(catalog.uploads)


def own_decks(library: Library) -> dict[str, Deck]:
    return {name: deck for name, deck in everything(library).decks.items() if name not in BUILT_IN}


def test_without_a_folder_there_are_the_built_in_decks(tmp_path):
    assert tuple(Library(tmp_path / "missing").scan().decks) == BUILT_IN


@pytest.mark.parametrize("name", BUILT_IN)
def test_the_hosts_deck_takes_the_place_of_a_built_in_one_until_it_is_removed(library, name):
    put(library, f"{name}.txt", text="Mind the gap")
    catalog = library.scan()
    assert catalog.choose("amnesia", name).size == 1
    assert catalog.replaced_built_ins == {name} and not catalog.broken
    (library.folder / f"{name}.txt").unlink()
    assert library.scan().decks[name] is builtin(name)


def test_a_file_that_cannot_be_read_or_has_another_case_replaces_nothing(library):
    put(library, "classic.txt", text="")
    put(library, "Traps.txt")
    catalog = library.scan()
    assert all(catalog.decks[name] is builtin(name) for name in BUILT_IN)
    assert catalog.decks["Traps"].size == 1
    assert list(catalog.broken) == ["classic.txt"] and not catalog.replaced_built_ins


def test_only_what_changed_is_read_again(library, decks_read):
    put(library, "one.txt", "two.txt")
    catalog = library.scan()
    assert library.scan() is catalog
    put(library, "two.txt", text="Mind the gap\nMind the step")
    assert library.scan().decks["two"].size == 2
    (library.folder / "one.txt").unlink()
    assert list(own_decks(library)) == ["two"]
    assert decks_read == ["one", "two", "two"]


def test_a_new_photo_in_a_folder_is_noticed(library):
    (library.folder / "us.2024" / "May").mkdir(parents=True)
    for count in (1, 2):
        Image.new("RGB", (8, 8)).save(library.folder / "us.2024" / "May" / f"{count}.png")
        assert library.scan().decks["us.2024"].size == count


def test_broken_decks_hide_nothing(library):
    put(library, "empty.txt", text="")
    put(library, "good.txt")
    os.mkfifo(library.folder / "pipe.txt")
    (library.folder / "loop.txt").symlink_to("loop.txt")
    assert list(own_decks(library)) == ["good"]
    assert list(library.scan().broken) == ["empty", "loop", "pipe"]


def test_hidden_and_editors_files_are_passed_over(library, decks_read):
    put(library, ".DS_Store", "~$office.xlsx", ".~lock.office.csv#", "office.txt~", "#office.txt#", "Thumbs.db")
    assert not own_decks(library)
    assert not decks_read


def test_a_name_that_is_taken_is_reported(library):
    put(library, "office.md", "office.txt")
    put(library, "office.csv", text="")
    assert list(own_decks(library)) == ["office"]
    broken = library.scan().broken
    assert set(broken) == {"office.csv", "office.txt"}
    assert "taken by 'office.md'" in str(broken["office.txt"])


def test_names_are_made_safe_to_show_and_to_choose(library):
    put(library, "red\x1b[31m\nalert.txt", "salt,pepper.txt")
    assert list(own_decks(library)) == ["red alert", "salt pepper"]


def test_a_scan_that_cannot_start_a_reader_is_tried_again(library, monkeypatch):
    put(library, "office.txt")
    with monkeypatch.context() as patch:
        patch.setattr(isolation, "_ask_child", lambda jobs: os.close(-1))
        assert not own_decks(library)
    assert list(own_decks(library)) == ["office"]


@pytest.fixture
def blocked(tmp_path) -> Library:
    """A library with a deck of photos, and a file where its pictures' folder should be."""
    (tmp_path / "decks" / "us").mkdir(parents=True)
    Image.new("RGB", (8, 8)).save(tmp_path / "decks" / "us" / "Jo.png")
    (tmp_path / "pictures").touch()
    return Library(tmp_path / "decks", PictureStore(tmp_path / "pictures"))


def test_photos_that_could_not_be_stored_are_read_again_by_the_next_scan(blocked):
    assert str(blocked.scan().broken["us"]) == "The pictures could not be saved: File exists."
    blocked.pictures.folder.unlink()
    [name] = blocked.scan().decks["us"].assets
    assert blocked.pictures.thumbnail(name)


def test_a_store_that_keeps_failing_is_tried_less_often_but_never_given_up(blocked, decks_read, monkeypatch):
    now = 0
    monkeypatch.setattr("decks.library.library.monotonic", lambda: now)
    catalog = blocked.scan()
    while now < 600:
        now += 2
        assert blocked.scan() is catalog
    assert len(decks_read) < 20
    blocked.pictures.folder.unlink()
    now += 60
    assert list(own_decks(blocked)) == ["us"]


def test_an_upload_lasts_with_its_game_and_is_read_once(tmp_path, decks_read):
    library = Library(tmp_path / "new" / "decks")
    deck = upload(library, "Été 2024", b"anchor\nbanana", ANA, "memoria")
    assert own_decks(library) == {"Été 2024": deck}
    assert decks_read == ["Été 2024"]
    assert own_decks(Library(library.folder)) == {"Été 2024": deck}


def stored(library, fixture):
    shutil.copy(FIXTURES / f"{fixture}.upload", library.folder)
    (deck,) = library.scan().uploads
    return deck


def test_the_first_stored_format_is_read_and_is_its_owners(library):
    deck = stored(library, "holiday")
    assert [card.white.label for card in deck.outcome.pictures] == ["anchor", "Rex"]
    assert (deck.owner, deck.shared) == (ANA, False)


def test_the_second_stored_format_keeps_the_column(library):
    assert [card.easy for card in stored(library, "pairs").outcome.phrases] == ["chat", "chien"]


def test_the_third_stored_format_is_read_and_written(library):
    deck = stored(library, "station")
    assert (deck.size, deck.owner, deck.shared) == (1, ANA, True)
    upload(library, "station", b"Mind the gap\n", ANA, shared=True)
    assert deck.path.read_bytes() == (FIXTURES / "station.upload").read_bytes()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("language: fr\n# Chiens\nAssis, Rex", "Couché, Rex\nAssis, Rex"),
        ("game: memoria\n🐶 Rex", "game: memoria\nanchor\nzzyzx"),
    ],
    ids=["phrases", "pictures"],
)
def test_cards_that_are_added_to_a_deck_are_stored_with_its_own(library, old, new):
    first = upload(library, "ours", old.encode(), ANA)
    both = upload(library, "ours", new.encode(), ANA, adding=True)
    read_back = own_decks(Library(library.folder))["ours"]
    assert both.size > first.size and (both.phrases[:1], both.pictures[:1]) == (first.phrases, first.pictures)
    assert (read_back.phrases, read_back.pictures, read_back.language) == (both.phrases, both.pictures, first.language)


def test_cards_of_another_kind_are_not_added(library):
    old = upload(library, "ours", b"Sit", ANA)
    with pytest.raises(DeckError, match="another kind of card"):
        upload(library, "ours", b"anchor", ANA, "memoria", adding=True)
    assert own_decks(library) == {"ours": old}


def test_a_stored_list_that_would_now_be_refused_as_a_table_keeps_its_cards(library):
    put(library, "old.upload", text='{"format":1,"game":"amnesia","owner":null}\nSit | Stay\nFetch | Beg')
    assert [card.easy for card in own_decks(library)["old"].phrases] == ["Sit | Stay", "Fetch | Beg"]
    with pytest.raises(DeckError, match="no phrase column"):
        upload(library, "new", b"Sit | Stay\nFetch | Beg", ANA)


def test_a_zip_is_stored_without_its_originals_and_reads_back_the_same(tmp_path, monkeypatch):
    exif = Image.Exif()
    exif[ExifTags.Base.Artist] = "a secret"
    photos = {"a/IMG_0001.jpg": "red", "a/Jo.jpg": "blue", "b/Jo.jpg": "green"}
    data = zipped({name: jpeg(colour, exif=exif) for name, colour in photos.items()})
    library = Library(tmp_path / "decks", PictureStore(tmp_path / "pictures"))
    deck = upload(library, "trip", data, ANA)
    assert [card.white.label for card in deck.pictures] == ["Photo 1", "Jo", "Jo"]
    assert b"a secret" in data and b"a secret" not in (library.folder / "trip.upload").read_bytes()
    assert own_decks(Library(library.folder, library.pictures))["trip"].pictures == deck.pictures
    monkeypatch.setattr("decks.library.library.MAX_UPLOADED_PHOTOS", 5)
    with pytest.raises(DeckError, match="5 photos between them"):
        upload(library, "again", data, ANA)


def test_an_upload_in_a_newer_format_is_set_aside(library):
    put(library, "next.upload", text='{"format":4,"game":"amnesia","owner":null}\nSit')
    assert "newer" in str(everything(library).broken["next"])


def test_a_full_disk_or_a_bad_deck_leaves_the_old_upload(library, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    old = upload(library, "ours", b"Sit", ANA)
    monkeypatch.setattr(os, "fsync", full)
    for data, cause in ((b"Stay", "No space left"), (b"", "empty")):
        with pytest.raises(DeckError, match=cause):
            upload(library, "ours", data, ANA)
    assert os.listdir(library.folder) == ["ours.upload"]
    assert own_decks(Library(library.folder))["ours"].phrases == old.phrases


@pytest.mark.parametrize("limit", ["MAX_UPLOADS", "MAX_UPLOADED_CARDS"])
def test_uploads_are_bounded_but_can_still_be_replaced(library, monkeypatch, limit):
    monkeypatch.setattr(f"decks.library.library.{limit}", 1)
    upload(library, "one", b"Sit", ANA)
    with pytest.raises(DeckError, match="Ask the host to remove one"):
        upload(library, "two", b"Sit", ANA)
    upload(library, "one", b"Stay", ANA)
    assert own_decks(library)["one"].phrases[0].easy == "Stay"


def test_two_owners_may_use_one_name(library):
    upload(library, "ours", b"Sit", ANA)
    upload(library, "Ours", b"Stay\nHeel", BO)
    assert {(deck.name, deck.owner, deck.size) for deck in Library(library.folder).scan().uploads} == {
        ("ours", ANA, 1),
        ("Ours", BO, 2),
    }


def test_a_slow_upload_does_not_block_a_scan(library, monkeypatch):
    started, scanned = threading.Event(), threading.Event()
    read = isolation.read

    def slow(job, progress):
        started.set()
        assert scanned.wait(30)
        return read(job)

    monkeypatch.setattr(isolation, "read", slow)
    with ThreadPoolExecutor() as pool:
        sent = pool.submit(upload, library, "ours", b"Sit", ANA)
        assert started.wait(30)
        assert not own_decks(library)
        scanned.set()
    assert own_decks(library) == {"ours": sent.result()}
