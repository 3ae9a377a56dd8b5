"""The menu of a guest's own decks."""

from functools import partial

from textual.app import App

from decks.library import report
from decks.library.catalog import GuestDeck
from decks.model import AMNESIA, MEMORIA
from tui.screens.decks.editor import DeckEditor
from tui.screens.decks.preview import PreviewScreen
from tui.screens.dialogs import Item, LineDialog, Menu
from tui.state import PlayerState
from words.message import msg

_NEW = {
    AMNESIA: msg("Start a deck of phrases, for Amnesia"),
    MEMORIA: msg("Start a deck of pictures, for Memoria Bluff"),
}


class DeckList:
    def __init__(self, app: App[object], state: PlayerState) -> None:
        self._app = app
        self._state = state
        self._decks = state.session.decks

    async def open(self) -> None:
        items = list(map(self._item, await self._decks.all()))
        items += [(label, partial(self._ask_for_a_name, game)) for game, label in _NEW.items()]
        await self._app.push_screen(Menu(self._state, msg("Your decks"), items))

    def _item(self, deck: GuestDeck) -> Item:
        if deck.game is None:
            remove = partial(self._state.do, partial(self._decks.remove, deck.id))
            items: list[Item] = [(msg("No, keep it"), lambda: None), (msg("Yes, delete it"), remove)]
            question = Menu(self._state, report.in_a_line(deck), items)
            return msg("{name}: it can't be read", name=deck.name), partial(self._app.push_screen, question)
        return report.title(deck.upload.deck), partial(self._state.do, partial(self._edit, deck))

    def _ask_for_a_name(self, game: str) -> None:
        async def create(name: str) -> None:
            deck = await self._decks.create(name, game)
            await self._app.pop_screen()
            await self._edit(deck)

        self._app.push_screen(LineDialog(self._state, msg("Its name"), create))

    async def _edit(self, deck: GuestDeck) -> None:
        await self._app.push_screen(DeckEditor(self._state, deck.id, deck.upload))
        if preview := await self._decks.preview_original(deck.id):
            await self._app.push_screen(PreviewScreen(self._state, preview))
