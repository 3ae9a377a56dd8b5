"""A list's cards before they are saved, with the choices by which it is read."""

from functools import partial
from typing import ClassVar

from textual.binding import BindingType
from textual.content import Content

from decks.library import report
from decks.library.preview import Preview
from decks.model import DeckError
from decks.parsing.layout import Choice
from tui.art.sprites import lines
from tui.keys import key
from tui.screens.decks.cards_screen import CardsScreen
from tui.state import PlayerState
from tui.view import View
from tui.widgets.drawing import clickable
from words.message import Text, in_lines, msg


class PreviewScreen(CardsScreen, inherit_bindings=False):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("enter", "save", msg("save")),
        key("r", "choices", msg("choices")),
        key("n", "notes", msg("notes")),
        key("escape", "discard", msg("cancel")),
        *CardsScreen.BINDINGS,
    ]

    def __init__(self, state: PlayerState, preview: Preview) -> None:
        super().__init__(state)
        self._preview = preview

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        deck = self._preview.deck
        possible = {"save": deck, "notes": deck and deck.notes, "choices": self._preview.reading.choices}
        return bool(possible.get(action, True))

    async def show_panes(self, view: View) -> None:
        outcome, choices = self._preview.reading
        if isinstance(outcome, DeckError):
            about = [view.text(outcome.message, "bold $bad")]
        else:
            about = [view.text(msg("Not saved yet: {cards}.", cards=report.size(outcome)), "bold $accent")]
            about += (view.text(note, "$dim") for note in outcome.notes[:1])
        for at, choice in enumerate(choices):
            if choice.changes_something or not choice.sure:
                about.append(clickable(_in_a_line(choice, view), f"screen.choice({at})"))
        self.show_cards(view, lines(about), self._preview.deck.cards if self._preview.deck else ())

    def action_choices(self) -> None:
        choices = self._preview.reading.choices
        items = [(each.question, partial(self.action_choice, at)) for at, each in enumerate(choices)]
        self.open_menu(msg("More ways to read it"), items)

    def action_choice(self, at: int) -> None:
        choice = self._preview.reading.choices[at]

        def label(answer: str) -> Text:
            return (
                msg("{choice} (now)", choice=choice.answers[answer])
                if answer == choice.answer
                else choice.answers[answer]
            )

        async def choose(answer: str) -> None:
            self._preview = await self.decks.choose(self._preview.id, choice.name, answer)

        items = [(label(answer), partial(self.state.do, partial(choose, answer))) for answer in choice.answers]
        self.open_menu(choice.question, items)

    def action_notes(self) -> None:
        if deck := self._preview.deck:
            self.open_menu(in_lines(deck.notes[:5]), [])

    def action_save(self) -> None:
        self.state.do(partial(self.decks.confirm, self._preview.id), then=self.action_close)

    def action_discard(self) -> None:
        self.decks.discard(self._preview.id)
        self.action_close()


def _in_a_line(choice: Choice, view: View) -> Content:
    question = view.text(choice.question, "$dim" if choice.sure else "bold $accent")
    return Content.assemble(question, " ", view.text(choice.answers[choice.answer], "bold"))
