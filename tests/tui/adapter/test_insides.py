"""Each of Textual's insides that the adapter uses is still there, and no other code uses any."""

import ast
import inspect
from pathlib import Path

import pytest
from textual.app import App
from textual.css.stylesheet import Stylesheet
from textual.screen import Screen
from textual.scroll_view import ScrollView
from textual.widgets import TextArea

from tui.adapter.app import RemoteApp
from tui.adapter.screen import RemoteScreen
from tui.adapter.stylesheet import SharedStylesheet

TUI = Path(__file__).parents[3] / "tui"
OVERRIDDEN = {
    (RemoteApp, App): ["_display", "_build_driver", "_handle_exception", "get_line_filters"],
    (RemoteScreen, Screen): ["_on_idle", "_compositor_refresh", "_refresh_layout"],
    (SharedStylesheet, Stylesheet): ["reparse"],
}
# An assignment to one that has gone would raise nothing.
ASSIGNED = [
    "_capture_stdout",
    "_capture_stderr",
    "_disable_tooltips",
    "_disable_notifications",
    "_size",
    "_resize_event",
]


@pytest.mark.parametrize(
    ("ours", "theirs", "name"), [(*pair, name) for pair, names in OVERRIDDEN.items() for name in names]
)
def test_what_is_overridden_still_has_that_shape(ours, theirs, name):
    assert list(inspect.signature(vars(ours)[name]).parameters) == list(
        inspect.signature(getattr(theirs, name)).parameters
    )


def test_what_is_assigned_still_exists():
    assert set(ASSIGNED) <= set(vars(App()))


async def test_apps_share_their_parsed_styles(night, monkeypatch):
    await night.connect()
    monkeypatch.setattr(Stylesheet, "_parse_rules", pytest.fail)
    assert "What shall we play?" in (await night.connect()).words


def private_uses(source):
    tree = ast.parse(source)
    attributes = [node for node in ast.walk(tree) if isinstance(node, ast.Attribute)]
    defined = {node.name for node in ast.walk(tree) if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)}
    modules = [node.module for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)]
    names = {node.attr for node in attributes} | defined if any("textual" in each for each in modules) else set()
    return sorted({name for name in names if name.startswith("_") and not name.endswith("__")}), [
        m for m in modules if "._" in m
    ]


def test_nothing_outside_the_adapter_uses_a_private_name_of_textuals():
    theirs = {name for each in (App(), Screen(), TextArea(), ScrollView()) for name in dir(each)}
    for path in (path for path in TUI.rglob("*.py") if path.parent.name != "adapter"):
        names, modules = private_uses(path.read_text())
        assert (theirs.intersection(names), modules) == (set(), []), path
    assert "_registry" in theirs.intersection(private_uses((TUI / "adapter/app.py").read_text())[0])
