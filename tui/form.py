"""A prompt being answered: what is highlighted, picked or typed so far."""

from games.protocol.frames import Option, Prompt
from games.protocol.requests import Refusal, Value
from tui.editor import MOST_CHARACTERS, Editor
from words.message import msg

OPTION_KEYS = "123456789abcdefghijklmnopqrstuvwxyz"


class Form:
    def __init__(self, prompt: Prompt) -> None:
        self.prompt = prompt
        self.editor = Editor(prompt.draft, multiline=prompt.long)
        ids = [option.id for option in self.options]
        self.picked = [each for each in (prompt.default or "").split(",") if each in ids and prompt.kind == "choices"]
        # A secret is never chosen for you: a stray Enter must not cast a vote.
        self._highlight = prompt.default if prompt.default in ids else None
        self._confirming_blank = False
        self.touched = False  # Something has been typed or chosen since Enter was last pressed.

    @property
    def options(self) -> tuple[Option, ...]:
        return self.prompt.options + self.prompt.extras

    @property
    def typing(self) -> bool:
        return self.prompt.kind == "text"

    @property
    def highlighted(self) -> int | None:
        ids = [option.id for option in self.options]
        if self._highlight in ids:
            return ids.index(self._highlight)
        return None if self.prompt.secret else 0

    def press(self, key: str, character: str | None) -> Value | None:
        """The answer, if this key gives it. Raises Refusal for a key that needs a word of explanation."""
        confirming, self._confirming_blank = self._confirming_blank, False
        self.touched = key != "enter" or self.prompt.long
        if not self.typing:
            return self._choose(key)
        if key in ("enter", "ctrl+d"):
            return self._send_text(key, confirming)
        if character:
            self.editor.insert(character)
        else:
            self.editor.press(key)
        return None

    def paste(self, text: str) -> None:
        if self.prompt.from_memory:
            raise Refusal("no_pasting", msg("No pasting: this one has to come from memory."))
        if self.typing and not self.editor.insert(text):
            too_much = msg("That is too much to paste: the most that fits here is {most} characters.")
            raise Refusal("too_long", too_much.filled(most=MOST_CHARACTERS))

    def _send_text(self, key: str, confirming: bool) -> str | None:
        editor, prompt = self.editor, self.prompt
        text = editor.text.strip()
        if not text and (prompt.from_memory or prompt.long) and not confirming:
            self._confirming_blank = True
            raise Refusal("empty", msg("Nothing typed yet. Press Enter again to {action}.", action=prompt.blank or ""))
        at_empty_last_line = editor.cursor == len(editor.text) and editor.text.endswith("\n")
        if text and prompt.long and key == "enter" and not at_empty_last_line:
            editor.insert("\n")
            return None
        return text

    def _choose(self, key: str) -> Value | None:
        options, at = self.options, self.highlighted
        clicked = key.startswith("click:")
        key = key.removeprefix("click:")
        number = OPTION_KEYS.find(key) if len(key) == 1 else -1
        if key in ("left", "up", "right", "down"):
            step = -1 if key in ("left", "up") else 1
            self._highlight = options[0 if at is None else (at + step) % len(options)].id
        elif 0 <= number < len(options):
            self._highlight = options[number].id
            if self.prompt.kind == "choices":
                self._toggle(self._highlight)
            elif clicked and (at == number or not self.prompt.secret):
                return self._highlight
        elif key.isdecimal():
            raise Refusal("bad_answer", msg("There is no {key} to choose here.", key=key))
        elif key == "space" and self.prompt.kind == "choices" and at is not None:
            self._toggle(options[at].id)
        elif key == "enter" and self.prompt.kind == "choices":
            return list(self.picked)
        elif key == "enter":
            if at is None:
                raise Refusal("bad_answer", msg("Choose first: press its number, then Enter."))
            return options[at].id
        return None

    def _toggle(self, option: str) -> None:
        self.picked = [each for each in self.picked if each != option] + [option] * (option not in self.picked)
