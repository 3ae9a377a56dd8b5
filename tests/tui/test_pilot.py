"""The app's screens, focus and bindings, driven by Textual's own Pilot."""

from contextlib import asynccontextmanager

from textual.widgets import OptionList

from games.engine.events import Plan
from server.hub.hub import Guest
from server.session.guest_session import GuestSession
from server.session.intent import Intent
from tests.support.players import FULL_COLOUR, Player
from tui.app import PlayerApp
from tui.screens.dialogs import KeyedMenu, TextDialog, TicksDialog
from tui.screens.pages import Help


@asynccontextmanager
async def hosting(night, game):
    """Gives the pilot, and a function that presses keys and waits for the hub."""
    session = GuestSession(night.services, Guest("192.0.2.9", name="Ana"), night.directions)
    await session.begin(Intent("new", game, Plan(game, bots=1)), print)
    async with PlayerApp(Player(night, (80, 24), FULL_COLOUR), session).run_test() as pilot:

        async def press(*keys):
            for key in keys:
                await night.wait(0.5)
                await pilot.press(key)
                await night.settle()

        await night.settle()
        yield pilot, press
    session.end()


async def test_dialogs_open_take_the_focus_and_give_it_back(night):
    async with hosting(night, "amnesia") as (pilot, press):
        app = pilot.app
        assert app.focused is app.table.answer
        await press("m")
        assert isinstance(app.screen, KeyedMenu) and isinstance(app.focused, OptionList)
        await press("escape", "s", "3", "enter")
        assert isinstance(app.screen, TicksDialog)
        await press("escape", "w")
        assert isinstance(app.screen, TextDialog)
        await press("full_stop", "enter")
        assert isinstance(app.screen, TextDialog) and app.focused.text == "." and "some words" in app.terminal.words
        await press("a", "enter")
        assert app.screen is app.table and app.focused is app.table.answer and "1 phrase" in app.terminal.words


async def test_the_hints_and_the_help_are_made_from_the_bindings(night):
    async with hosting(night, "amnesia") as (pilot, press):
        app = pilot.app
        assert app.table.active_bindings["b"].binding.action == "shortcut('b')"
        assert "b add a bot" in app.terminal.rows[-1]
        await press("tab")
        assert "b" not in app.table.active_bindings and "add a bot" not in app.terminal.rows[-1]
        await press("tab", "question_mark", "space")
        assert isinstance(app.screen, Help)
        await press("space")
        assert "h or ^T hide what only you should see" in app.terminal.words


async def test_a_click_on_a_button_answers(night):
    async with hosting(night, "amnesia") as (pilot, _):
        await night.wait(1)
        await pilot.click("ChoiceButton")
        await night.settle()
        assert night.table.status == "playing"
