"""What the bots can say in practice. A bot has no past, so it retells real events. They are in events/."""

import re
from functools import cache
from pathlib import Path

import msgspec

from words.letters import letters

_WORD = r"\w+"


class Event(msgspec.Struct, frozen=True):
    """`story` has a gap, which is filled with the `true` detail or the `false` one. The last five answer questions."""

    picture: str
    story: str
    true: str
    false: str
    fact: str
    look_up: str
    when: str
    where: str
    who: str
    why: str
    next: str


class Script(msgspec.Struct, frozen=True):
    reveal: str
    no_answer: str
    questions: list[str]
    cues: dict[str, list[str]]  # For each kind of question, such as "when", the words that show it is of that kind.
    events: list[Event]

    def about(self, label: str) -> Event | None:
        return next((event for event in self.events if event.picture == label), None)

    def reply(self, label: str, question: str) -> str:
        event = self.about(label)
        if event is None:  # A table saved by a release that had other events.
            return ""
        question = _normalised(question)
        for kind, cues in self.cues.items():
            if any(_normalised(cue) in question for cue in cues):
                answer: str = getattr(event, kind)
                return answer
        return self.no_answer.format(next=event.next)


def _normalised(text: str) -> str:
    """Without case or accents, which people often leave out. A space at each end makes `in` match only whole words."""
    words = [letters(word) for word in re.findall(_WORD, text.casefold())]
    return f" {' '.join(words)} "


@cache
def script(language: str) -> Script:
    """English, for a language that has none of its own."""
    path = Path(__file__).parent / "events" / f"{language}.toml"
    return msgspec.toml.decode(path.read_bytes(), type=Script) if path.exists() else script("en")
