"""From the command line and the environment to `Options`."""

import os
import re
import subprocess
import sys
from dataclasses import fields
from pathlib import Path

import pytest
from click.testing import CliRunner
from platformdirs import user_data_path

from server.cli.main import main, serve
from server.config import Options
from tests.support.programs import ROOT

# Each option, what is typed for it (None for a switch), and the value that it then has.
EXAMPLES = [
    ("port", "0", 0),
    ("web_port", "8080", 8080),
    ("no_web", None, True),
    ("public_url", "https://example.org/games", "https://example.org/games/"),
    ("share", None, True),
    ("bind", "127.0.0.1", "127.0.0.1"),
    ("data", "~/party", Path.home() / "party"),
    ("decks", "shelf", Path.cwd() / "shelf"),
    ("password", "sword fish", "sword fish"),
    ("allow_keys", "/keys", Path("/keys")),
    ("allow_anyone", None, True),
    ("no_uploads", None, True),
    ("lang", "fr_CA", "fr"),
    ("grace", "1", 1),
    ("login_timeout", "2", 2),
    ("max_tables", "3", 3),
    ("max_connections", "4", 4),
    ("max_per_address", "5", 5),
]


@pytest.fixture(autouse=True)
def no_variables(monkeypatch):
    for name in list(os.environ):
        if name.startswith("MISREMEMBER_"):
            monkeypatch.delenv(name)


def options_from(*arguments):
    group = main.make_context("misremember", ["serve"])
    return Options(**serve.make_context("serve", list(arguments), group).params)


def flag_of(name):
    return "--" + name.replace("_", "-")


def test_the_examples_and_the_manual_have_every_option():
    names = {field.name for field in fields(Options)}
    documented = re.findall(r"^\| `(--[\w-]+)", (ROOT / "docs/hosting.md").read_text(), re.MULTILINE)
    assert {name for name, _, _ in EXAMPLES} == names
    assert set(documented) == set(map(flag_of, names))


def test_the_defaults():
    data = user_data_path("misremember", appauthor=False)
    assert options_from() == Options(data, data / "decks")


@pytest.mark.parametrize(("name", "typed", "value"), EXAMPLES)
def test_each_is_a_flag_and_a_variable(name, typed, value, monkeypatch):
    arguments = [flag_of(name), typed] if typed else [flag_of(name)]
    assert getattr(options_from(*arguments), name) == value
    monkeypatch.setenv(f"MISREMEMBER_{name.upper()}", typed or "1")
    assert getattr(options_from(), name) == value


def test_a_flag_wins_over_its_variable_and_an_empty_variable_is_not_set(monkeypatch):
    monkeypatch.setenv("MISREMEMBER_PORT", "no number")
    monkeypatch.setenv("MISREMEMBER_PASSWORD", "")
    options = options_from("--port", "7")
    assert (options.port, options.password) == (7, None)


@pytest.mark.parametrize("off", ["", "0", "no", "False", "OFF"])
def test_a_variable_can_leave_a_switch_off(off, monkeypatch):
    monkeypatch.setenv("MISREMEMBER_ALLOW_ANYONE", off)
    assert options_from().allow_anyone is False


def test_the_decks_are_in_the_data_folder_however_that_is_given(monkeypatch):
    monkeypatch.setenv("MISREMEMBER_DATA", "/one")
    assert options_from().decks == Path("/one/decks")
    assert options_from("--data", "/two").decks == Path("/two/decks")
    assert options_from("--decks", "/three", "--data", "/two").decks == Path("/three")


@pytest.mark.parametrize(
    ("arguments", "variables", "cause"),
    [
        (["serve", "--port", "70000"], {}, "--port.*70000.*65535"),
        (["serve", "--password", ""], {}, "--password.*empty"),
        (["play", "--grace", "soon"], {}, "--grace.*'soon'.*whole number"),
        (["serve", "--lang", "xx"], {}, "--lang.*'xx'.*en, de"),
        (["serve", "--data", "~no-such-user/x"], {}, "--data.*home folder"),
        (["serve"], {"MISREMEMBER_MAX_TABLES": "0"}, "MISREMEMBER_MAX_TABLES.*range"),
        (["serve"], {"MISREMEMBER_ALLOW_ANYONE": "never"}, "MISREMEMBER_ALLOW_ANYONE.*'never'"),
        (["standings", "delete", ""], {}, "NAME.*empty"),
        (["tables", "close"], {}, "Missing argument.*CODE"),
        (["decks", "check", "kids", "--game", "chess"], {}, "--game.*'chess'"),
        (["decks"], {}, "Commands:"),
        ([], {}, "Commands:"),
    ],
)
def test_bad_input_is_named(arguments, variables, cause):
    done = CliRunner().invoke(main, arguments, env=variables)
    assert done.exit_code == 2
    assert re.search(cause, done.stderr)


def test_help_does_not_show_the_password():
    done = CliRunner().invoke(main, ["serve", "-h"], env={"MISREMEMBER_PASSWORD": "swordfish"})
    assert "MISREMEMBER_PASSWORD" in done.stdout
    assert "swordfish" not in done.stdout


def test_help_imports_none_of_the_product():
    command = [sys.executable, "-X", "importtime", "-m", "server", "--help"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "click" in imported
    assert not imported & {"decks", "games", "words", "asyncio", "platformdirs"}
