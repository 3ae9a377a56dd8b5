"""One deck's editor. Each change is saved as it is made."""

import shlex
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import ClassVar

from textual import events
from textual.binding import BindingType

from decks.library import download, edits, report
from decks.library.uploads import Upload
from decks.model import MEMORIA, Card, DeckError, PhraseCard
from games.protocol.requests import Refusal, Value
from tui.art.sprites import lines
from tui.keys import key
from tui.screens.decks.cards_screen import CardsScreen
from tui.screens.decks.preview import PreviewScreen
from tui.screens.dialogs import Item, LineDialog
from tui.state import PlayerState
from tui.view import View
from tui.widgets.editor import Editor
from words.message import NOTHING, Message, in_lines, msg, verbatim
from words.text import excerpt

_MOST_CATEGORIES_OFFERED = 30


class DeckEditor(CardsScreen, inherit_bindings=False):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("a", "add", msg("add")),
        key("enter", "card", msg("change")),
        key("d,delete", "delete", msg("delete")),
        key("u,ctrl+z", "undo", msg("undo")),
        key("m", "menu", msg("menu")),
        key("f,slash", "find", msg("find")),
        key("escape", "close", msg("back")),
        *CardsScreen.BINDINGS,
    ]

    def __init__(self, state: PlayerState, deck_id: str, upload: Upload) -> None:
        super().__init__(state)
        self._deck_id = deck_id
        self._upload = upload  # As it was last drawn.
        self._deleted: list[int] = []
        self._news = NOTHING
        self._sought = ""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        cards = self._upload.cards
        possible = {"card": cards, "delete": cards, "find": cards, "undo": self._deleted}
        return bool(possible.get(action, True))

    async def show_panes(self, view: View) -> None:
        try:
            upload = self.decks.one(self._deck_id).upload
        except (Refusal, DeckError):  # It has been removed, here or in another window.
            self.action_close()
            return
        if upload.last_number > self._upload.last_number and len(upload.cards) > len(self._upload.cards):
            self.at = len(upload.cards) - 1
        self._upload = upload
        advice = report.audience(upload.shared) if upload.cards else msg("Press a to type a card, or paste a list.")
        about = lines([view.text(report.title(upload.deck), "bold $accent"), view.text(advice, "$dim")])
        self.show_cards(view, about, upload.deck.cards, self._news)

    def on_key(self, _: events.Key) -> None:
        self._news = NOTHING

    def on_paste(self, event: events.Paste) -> None:
        self.state.do(partial(self._preview, event.text))

    async def _preview(self, text: str) -> None:
        preview = await self.decks.preview_text(text, self._deck_id)
        if isinstance(self.app.screen, LineDialog):
            await self.app.pop_screen()
        await self.app.push_screen(PreviewScreen(self.state, preview))

    @property
    def _pointed(self) -> tuple[int, Card]:
        number = self._upload.numbers[min(self.at, len(self._upload.numbers) - 1)]
        return number, self._upload.cards[number]

    def action_pick(self, at: int) -> None:
        if at == self.at:
            self.action_card()
        super().action_pick(at)

    def action_add(self) -> None:
        if self._upload.deck.assets:
            self._explain_photos()
            return
        card = self._pointed[1] if self._upload.cards else None
        category = card.category or "" if isinstance(card, PhraseCard) else ""
        is_pictures = self._upload.game == MEMORIA
        title = (
            msg("Type a word or an emoji, or paste a list") if is_pictures else msg("Type a phrase, or paste a list")
        )
        if category:
            title = msg("{question} ({category})", question=title, category=category)

        async def add(text: str) -> None:
            await self.decks.change(self._deck_id, partial(edits.add_card, text=text, category=category))

        self.app.push_screen(_AddingDialog(self.state, title, add, self._preview))

    def action_card(self) -> None:
        number, card = self._pointed
        items: list[Item] = []
        for field, text in edits.fields_of(card).items():
            label = msg("{field}: {text}", field=edits.FIELD_NAMES[field], text=excerpt(text, 30))
            ask = self._choose_category if field == "category" else self._ask_for
            items.append((label if text else edits.FIELD_NAMES[field], partial(ask, number, field, text)))
        if isinstance(card, PhraseCard):
            move = partial(self.decks.change, self._deck_id, partial(edits.change_level, number=number))
            items.append((edits.level_change_name(card), partial(self.state.do, move)))
        self.open_menu(msg("Change what?"), [*items, (msg("Delete this card"), self.action_delete)])

    def _changer(self, number: int, field: str, before: str) -> Callable[[str], Awaitable[None]]:
        async def change(text: str) -> None:
            nonlocal before
            try:
                await self.decks.change(
                    self._deck_id, partial(edits.change_card, number=number, field=field, before=before, text=text)
                )
            except Refusal as refusal:
                if isinstance(refusal.__cause__, edits.ChangedMeanwhile):
                    before = refusal.__cause__.text  # They have now been told, so a second Enter overwrites it.
                raise

        return change

    def _ask_for(self, number: int, field: str, before: str) -> None:
        self.app.push_screen(
            LineDialog(self.state, edits.FIELD_NAMES[field], self._changer(number, field, before), before)
        )

    def _choose_category(self, number: int, field: str, before: str) -> None:
        change = self._changer(number, field, before)
        names = edits.categories(self._upload)[:_MOST_CATEGORIES_OFFERED]
        items: list[Item] = [(name, partial(self.state.do, partial(change, name))) for name in names]
        items.append((msg("Another category, or none"), partial(self._ask_for, number, field, before)))
        self.open_menu(edits.FIELD_NAMES[field], items)

    def action_delete(self) -> None:
        async def delete() -> None:
            number, card = self._pointed
            self._upload = (await self.decks.delete_card(self._deck_id, number)).upload
            self._deleted.append(number)
            self._news = msg("Deleted: {card}", card=excerpt(report.as_played(card)))

        self.state.do(delete)

    def action_undo(self) -> None:
        async def undo() -> None:
            number = self._deleted.pop()
            self._upload = (await self.decks.put_back(self._deck_id, number)).upload
            self.at = self._upload.numbers.index(number)

        self.state.do(undo)

    def action_find(self) -> None:
        async def find(words: str) -> None:
            self._sought = words
            cards: Sequence[Card] = self._upload.deck.cards
            from_here = [*range(self.at + 1, len(cards)), *range(self.at + 1)]
            found = next((at for at in from_here if edits.mentions(cards[at], words)), None)
            if found is None:
                raise Refusal("bad_answer", msg("No card has those words."))
            self.at = found

        self.app.push_screen(LineDialog(self.state, msg("Find"), find, self._sought))

    def action_menu(self) -> None:
        upload = self._upload
        rename = LineDialog(self.state, msg("Its name"), partial(self.decks.rename, self._deck_id), upload.name)
        sharing = msg("Make it private again") if upload.shared else msg("Share it with every table on this server")
        items: list[Item] = [
            (msg("Rename it"), partial(self.app.push_screen, rename)),
            (sharing, partial(self.state.do, partial(self.decks.share, self._deck_id, not upload.shared))),
            (msg("Download it"), self._explain_download),
            *([(msg("Add photos"), self._explain_photos)] if upload.game == MEMORIA else []),
            (msg("Remove this deck"), self._ask_to_remove),
        ]
        self.open_menu(upload.name, items)

    def _explain_download(self) -> None:
        self._explain(f"show {self._quoted_name} > {shlex.quote(download.file_name(self._upload.deck))}")

    def _explain_photos(self) -> None:
        self._explain(f"add {self._quoted_name} --add < photos.zip")

    @property
    def _quoted_name(self) -> str:
        """It must get through the guest's own shell, and then through our splitting of the command."""
        name = self._upload.name
        return (
            name
            if shlex.quote(name) == name
            else shlex.quote('"' + name.replace("\\", "\\\\").replace('"', '\\"') + '"')
        )

    def _explain(self, words: str) -> None:
        command = self.state.session.ways_back.deck_command(words)
        self.open_menu(in_lines([msg("Run this in another terminal:"), verbatim(command)]), [])

    def _ask_to_remove(self) -> None:
        remove = partial(self.state.do, partial(self.decks.remove, self._deck_id))
        items: list[Item] = [(msg("No, keep it"), lambda: None), (msg("Yes, delete it"), remove)]
        self.open_menu(msg("Delete '{name}' for ever?", name=self._upload.name), items)


class _AddingDialog(LineDialog):
    """It stays open for the next card, until it is left empty."""

    def __init__(
        self,
        state: PlayerState,
        title: Message,
        add: Callable[[str], Awaitable[None]],
        preview: Callable[[str], Awaitable[None]],
    ) -> None:
        super().__init__(state, title, add)
        self._editor.takes_lists = True
        self._preview = preview

    def answer(self, value: Value) -> None:
        if value:
            super().answer(value)
        else:
            self.action_close()

    def accepted(self) -> None:
        self._editor.clear()

    def on_editor_list_pasted(self, event: Editor.ListPasted) -> None:
        self.state.do(partial(self._preview, event.text))
