import json
import os
import shlex
import shutil
import subprocess
import sys

import pytest
from click.testing import CliRunner

from decks.library.built_in import BUILT_IN
from decks.library.library import Library
from decks.model import KINDS
from decks.pictures import PictureStore
from server.cli.main import main
from tests.decks.library.test_uploads import FIXTURES, PHOTOS
from tests.decks.saving import jpeg, zipped


@pytest.fixture
def decks(tmp_path, monkeypatch):
    """Run `misremember decks ...` beside an empty decks folder, for its status, output and errors."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "shelf").mkdir()

    def run(*arguments):
        done = CliRunner(catch_exceptions=False).invoke(main, ["decks", *arguments, "--decks=shelf", "--data=data"])
        return done.exit_code, done.stdout, done.stderr

    return run


def test_check_sums_a_deck_up_with_its_notes(decks, tmp_path):
    (tmp_path / "pets.txt").write_text("# Dogs\nSit down now\nSit down now")
    assert decks("check", "pets.txt")[:2] == (
        0,
        "pets: 1 card for Amnesia\n"
        "  Dogs: 1\n"
        "  It has no Long Shots, so the built-in ones are used.\n"
        "The first cards, as they will be played:\n"
        "  Sit down now\n"
        "Which lines are categories? Those like # Home\n"
        "Note: Line 3: 'Sit down now' is a repeat (Line 2), and is kept once.\n",
    )


def test_check_names_each_line_that_is_left_out_and_fails_if_none_is_left(decks, tmp_path):
    (tmp_path / "pets.txt").write_text("?\nSit down now\n!")
    status, out, _ = decks("check", "pets.txt")
    assert status == 0 and "Note: Line 1 is left out" in out and "The same is true of: Line 3." in out
    (tmp_path / "pets.txt").write_text("?")
    status, _, errors = decks("check", "pets.txt")
    assert status == 1 and errors.startswith("'pets.txt' can't be used.\nLine 1: the phrase '?'")


def test_column_chooses_the_phrases(decks, tmp_path):
    (tmp_path / "pairs.csv").write_text("en,fr\ncat,chat\ndog,chien")
    assert decks("check", "pairs.csv")[0] == 1
    assert "  chat\n  chien\n" in decks("check", "pairs.csv", "--column", "fr")[1]


def test_a_long_read_shows_its_progress(decks, tmp_path):
    (tmp_path / "trip.zip").write_bytes(zipped({f"{n}.jpg": jpeg("red") for n in range(12)}))
    assert decks("check", "trip.zip")[2] == "Reading photo 10 of 12.\n"


def test_show_json_has_the_public_shape_and_keeps_notes_apart(decks, tmp_path):
    (tmp_path / "shelf" / "pets.csv").write_text("easy,year\nSit,1984")
    _, output, errors = decks("show", "pets", "--json")
    card = {"category": None, "easy": "Sit", "hard": None, "reference": None}
    assert json.loads(output) == {"name": "pets", "game": "amnesia", "cards": [card]}
    assert errors == "Note: The column 'year' is ignored.\n"


def test_game_says_that_a_list_is_pictures(decks, tmp_path):
    (tmp_path / "things.txt").write_text("anchor")
    assert decks("show", "things.txt", "--game", "memoria")[1] == 'game = "memoria"\n\n[[cards]]\nwhite = "⚓ anchor"\n'


@pytest.mark.parametrize("kind", KINDS)
def test_game_may_be_any_kind_of_deck(decks, tmp_path, kind):
    (tmp_path / "things.txt").write_text("anchor")
    assert json.loads(decks("show", "things.txt", "--json", "--game", kind)[1])["game"] == kind


def test_a_built_in_deck_is_shown_by_name(decks):
    assert set(json.loads(decks("show", "snatches", "--json")[1])["cards"][0]) == {"white", "blue"}
    assert 'category = "Long Shot"\n' in decks("show", "kids")[1]
    assert "emoji: 160" in decks("check", "snatches")[1]


def test_list_gives_sizes_and_what_is_broken(decks, tmp_path):
    (tmp_path / "shelf" / "blank.txt").touch()
    lines = decks("list")[1].splitlines()
    assert lines[0].split() == ["classic", "amnesia", "280", "cards"]
    assert "blank      can't be used. The deck is empty" in lines[-3]


def test_a_deck_in_the_place_of_a_built_in_one_is_listed_so_shown_and_removed(decks, tmp_path):
    (tmp_path / "shelf" / "classic.txt").write_text("Mind the gap")
    assert "1 card  yours, in place of the built-in deck" in decks("list")[1].splitlines()[0]
    assert "Mind the gap" in decks("show", "classic")[1]
    assert decks("remove", "classic")[0] == 0
    assert "280 cards" in decks("check", "classic")[1]


def test_remove_deletes_a_deck(decks, tmp_path):
    (tmp_path / "shelf" / "pets.txt").write_text("Sit")
    assert decks("remove", "pets")[0] == 0
    status, _, errors = decks("check", "pets")
    assert status == 1
    assert "no file or deck called 'pets'" in errors


def test_a_piped_deck_is_shown_as_utf8_in_any_locale():
    shown = subprocess.run(
        [sys.executable, "-m", "server", "decks", "show", "/dev/stdin", "--json"],
        input="Un café noir".encode(),
        capture_output=True,
        env={**os.environ, "PYTHONIOENCODING": "ascii"},
    )
    assert json.loads(shown.stdout)["cards"][0]["easy"] == "Un café noir"


def test_a_reader_that_stops_early_is_no_failure():
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "wb") as closed_pipe:
        command = [sys.executable, "-m", "server", "decks", "show", "decks/builtin/kids.toml"]
        done = subprocess.run(command, stdout=closed_pipe, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (0, b"")


def test_the_commands_import_nothing_heavy():
    script = """
import sys
from server.cli.main import main
main(["decks", "check", "kids"], standalone_mode=False)
print(*sys.modules)
"""
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "decks.library" in modules
    assert not {"asyncio", "asyncssh", "textual", "openpyxl", "PIL"} & set(modules)


@pytest.mark.parametrize(
    ("name", "cause"),
    [("classic", "built in"), ("../outside.txt", "not in"), ("photos", "your photos"), ("twin", "Which one")],
)
def test_what_cannot_be_removed(decks, tmp_path, name, cause):
    for file in ("shelf/twin.txt", "shelf/twin.md", "outside.txt"):
        (tmp_path / file).write_text("Mind the gap")
    (tmp_path / "shelf/photos").mkdir()
    status, _, error = decks("remove", name)
    assert status == 1 and cause in error and len(list(tmp_path.rglob("*"))) == 5


def test_every_guests_deck_is_listed_and_can_be_shared_and_two_of_one_name_are_told_apart(decks, tmp_path):
    for file, owner in (("ours.upload", "ana"), ("ours.2.upload", "bo")):
        (tmp_path / "shelf" / file).write_text(f'{{"format":3,"game":"amnesia","owner":"{owner}"}}\nAsk {owner}')
    assert decks("list")[1].count("a guest's, private") == 2
    for verb in ("share", "show", "remove"):
        status, _, error = decks(verb, "ours")
        assert status == 1 and "'ours.2.upload'" in error and "Which one" in error
    assert decks("share", "ours.2.upload")[0] == 0 and decks("list")[1].count("shared with every table") == 1
    assert "Ask bo" in decks("show", "ours.2.upload")[1]
    assert decks("share", "classic")[0] == 1


@pytest.mark.parametrize("verb", ["check", "show"])
def test_an_unsure_command_prints_options_that_work(decks, tmp_path, verb):
    (tmp_path / "pairs.csv").write_text("en,fr\ncat,chat\ndog,chien")
    status, out, errors = decks(verb, "pairs.csv")
    assert (status, out) == (1, "")
    options, promised = errors.partition("With ")[2].split(", the first cards are:\n")
    status, out, _ = decks(verb, "pairs.csv", *shlex.split(options))
    assert status == 0 and all(card in out for card in promised.split())


@pytest.mark.parametrize("name", BUILT_IN)
def test_what_show_prints_is_read_back_as_the_same_deck(decks, tmp_path, name):
    (tmp_path / f"{name}.txt").write_text(decks("show", name)[1])
    assert decks("show", f"{name}.txt", "--json") == decks("show", name, "--json")


def test_a_zip_may_be_the_standard_input(tmp_path):
    (tmp_path / "trip.zip").write_bytes(zipped({"Jo.jpg": jpeg("red")}))
    with (tmp_path / "trip.zip").open("rb") as file:
        shown = subprocess.check_output([sys.executable, "-m", "server", "decks", "show", "/dev/stdin"], stdin=file)
    assert shown == b"Jo\n"


@pytest.mark.parametrize(
    ("fixture", "name"), [("holiday.upload", "holiday"), ("family.upload", "family"), (PHOTOS, "trip")]
)
def test_share_changes_only_who_may_play_an_upload_of_any_format(decks, tmp_path, fixture, name):
    copy = shutil.copytree if (FIXTURES / fixture).is_dir() else shutil.copy
    copy(FIXTURES / fixture, tmp_path / "shelf" / fixture)
    (before,) = Library(tmp_path / "shelf").read_everything().uploads
    assert decks("share", name)[:2] == (0, f"Every table can now play {name}.\n")
    pictures = PictureStore(tmp_path / "pictures")
    (after,) = Library(tmp_path / "shelf", pictures).read_everything().uploads
    assert (before.shared, after.shared) == (False, True)
    assert (after.owner, after.outcome) == (before.owner, before.outcome)
    assert all(map(pictures.thumbnail, after.outcome.assets))
