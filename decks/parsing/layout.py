"""The few choices by which a file is read."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from decks.model import AMNESIA, MEMORIA, DeckError
from words.message import Message, Text, listing, msg
from words.text import excerpt

NONE = "none"

# By each choice's name, which is also its option, in the order that they are made.
QUESTIONS = {
    "list": msg("Which list has the cards?"),
    "markup": msg("Is there markup to take out?"),
    "cards": msg("What separates the cards?"),
    "separator": msg("What separates the columns?"),
    "headings": msg("Which lines are categories?"),
    "marks": msg("Are there list marks, such as - or 1.?"),
    "header": msg("Is there a header or a title?"),
    "column": msg("Which is the phrase column?"),
    "hard": msg("Which column has the hard phrases?"),
    "category": msg("Which column has the categories?"),
    "reference": msg("Which column says who said it?"),
    "game": msg("Which game is it for?"),
}
# The first answer to each changes nothing. The other questions' answers come from the file.
ANSWERS: dict[str, dict[str, Text]] = {
    "markup": {NONE: msg("No, keep it as written"), "markdown": "Markdown", "html": "HTML"},
    "cards": {
        "line": msg("Each line is a card"),
        "paragraph": msg("Empty lines"),
        "percent": msg("Lines with just %"),
        "dash": msg("A dash and a name end each card"),
        "comma": msg("Commas"),
    },
    "separator": {
        NONE: msg("Nothing: there is one column"),
        "tab": msg("Tabs"),
        "semicolon": msg("Semicolons"),
        "comma": msg("Commas"),
        "bar": msg("Upright bars"),
        "spaces": msg("Several spaces"),
        "number": msg("A space between a word and a number"),
        "dash": msg("A dash or a bracket before a name"),
    },
    "headings": {
        NONE: msg("None of them"),
        "hash": msg("Those like # Home"),
        "brackets": msg("Those like [Home]"),
        "colon": msg("Those like Home:"),
        "equals": msg("Those like == Home =="),
        "unmarked": msg("Those with no list mark"),
        "first": msg("The first of each group"),
        "alone": msg("Those between empty lines"),
    },
    "marks": {
        "no": msg("No, keep it as written"),
        "yes": msg("Yes, take them off"),
        "only": msg("Yes, and only those lines are cards"),
    },
    "game": {AMNESIA: "Amnesia", MEMORIA: "Memoria Bluff"},
}


class Suggestion(NamedTuple):
    answer: str
    sure: bool = True
    others: Collection[str] = ()  # The other answers that would change something in this file.


class Choice(NamedTuple):
    name: str
    answers: dict[str, Text]  # Those worth offering.
    answer: str
    sure: bool

    @property
    def question(self) -> Message:
        return QUESTIONS[self.name]

    @property
    def changes_something(self) -> bool:
        return self.answer != next(iter(self.answers)) or self.name in ("list", "column")


class Layout:
    """What a person has chosen comes first, then what the file says of itself, and then our suggestion."""

    def __init__(self, chosen: Mapping[str, str]) -> None:
        self.chosen = chosen
        self.stated: dict[str, str] = {}
        self._choices: dict[str, Choice] = {}

    @property
    def choices(self) -> tuple[Choice, ...]:
        return tuple(self._choices[name] for name in QUESTIONS if name in self._choices)

    def decide(self, name: str, suggestion: Suggestion, answers: Mapping[str, Text] | None = None) -> str:
        """`answers` is for a question whose answers come from the file, such as its columns."""
        possible = answers or ANSWERS[name]
        known = self.chosen.get(name) or self.stated.get(name)
        answer = _look_up(name, known, possible) if known else suggestion.answer
        useful = {next(iter(possible)), answer, self.stated.get(name), suggestion.answer, *suggestion.others}
        offered = {key: label for key, label in possible.items() if answers or key in useful}
        choice = Choice(name, offered, answer, sure=bool(known) or suggestion.sure)
        # Each sheet of a workbook has its own layout. The first is shown, unless a later one is in doubt.
        earlier = self._choices.get(name)
        if len(offered) > 1 and (earlier is None or (earlier.sure and not choice.sure)):
            self._choices[name] = choice
        return answer


def with_answer(chosen: Mapping[str, str], name: str, answer: str) -> dict[str, str]:
    """Columns that were chosen before may be other columns after an earlier choice has changed."""
    columns = ("column", "hard", "category", "reference")
    forgotten = columns if name in ("list", "markup", "cards", "separator") else ()
    return {**{key: value for key, value in chosen.items() if key not in forgotten}, name: answer}


def _look_up(name: str, given: str, answers: Mapping[str, Text]) -> str:
    """A column can be given by its heading, as well as by its number."""
    if given in answers:
        return given
    for key, label in answers.items():
        if isinstance(label, str) and label.casefold() == excerpt(given).casefold():
            return key
    known = [f"{key} ({label})" if isinstance(label, str) else key for key, label in answers.items()]
    refusal = msg("{question} '{given}' is not one of the answers. Choose from {answers}.", question=QUESTIONS[name])
    raise DeckError(refusal.filled(given=excerpt(given), answers=listing(known[:12], "or")))
