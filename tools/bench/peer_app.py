"""The peer: Memoria Bluff's first screen in stock Textual widgets, as they come, served by textish.

It runs in the peer's own environment, so it imports nothing of Misremember. It has no rules and saves nothing.
"""

import json
import sys
from pathlib import Path

from rich.color import Color
from rich.style import Style
from rich.text import Text
from textish import serve
from textual.app import App, ComposeResult
from textual.containers import Horizontal
from textual.events import Key
from textual.widgets import Input, Static

SEATS = 8
present: list["PeerApp"] = []


def half_blocks(label: str, pixels: list[list[list[int]]]) -> Text:
    text = Text()
    for top, bottom in zip(pixels[::2], pixels[1::2], strict=True):
        for upper, lower in zip(top, bottom, strict=True):
            text.append("▀", Style(color=Color.from_rgb(*upper), bgcolor=Color.from_rgb(*lower)))
        text.append("\n")
    return text.append(label.lower()[:12])


class Field(Input):
    """Input's bindings run after keys that were typed later, so under load it would lose some of the letters."""

    async def on_key(self, event: Key) -> None:
        if event.key == "ctrl+u":
            event.stop()
            self.clear()
        elif event.key == "enter":
            event.stop()
            await self.action_submit()


class PeerApp(App[None]):
    """Its words are all in lower case, because the benchmark looks for the capitals that it types."""

    CSS = """
    #clock { background: $primary; }
    Horizontal { height: 8; }
    .picture { width: 13; }
    #chat { height: 1fr; }
    """

    def __init__(self, pictures: list[Text]) -> None:
        super().__init__()
        self.pictures, self.seconds_left = pictures, 240
        self.chat: list[str] = []

    def compose(self) -> ComposeResult:
        yield Static(self.clock_face(), id="clock")
        yield Horizontal(*(Static(picture, classes="picture") for picture in self.pictures))
        yield Static("    ".join(f"▲ p{seat} 0" for seat in range(SEATS)))
        yield Static(id="chat")
        yield Field()
        yield Static("enter send  esc menu")

    def on_mount(self) -> None:
        present.append(self)
        self.set_interval(1, self.tick)

    def on_unmount(self) -> None:
        present.remove(self)

    def clock_face(self) -> str:
        return f" memoria bluff · round 1 {self.seconds_left // 60:>50}:{self.seconds_left % 60:02}"

    def tick(self) -> None:
        self.seconds_left -= 1
        self.query_one("#clock", Static).update(self.clock_face())

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.input.clear()
        table, seat = divmod(present.index(self), SEATS)
        for neighbour in present[table * SEATS :][:SEATS]:
            neighbour.call_later(neighbour.hear, f"p{seat}: {event.value}")

    def hear(self, line: str) -> None:
        self.chat = [*self.chat[-5:], line]
        self.query_one("#chat", Static).update("\n".join(self.chat))


if __name__ == "__main__":
    port, folder = int(sys.argv[1]), Path(sys.argv[2])
    shown = [half_blocks(*picture) for picture in json.loads((folder / "pictures.json").read_text())]
    serve(lambda: PeerApp(shown), host="127.0.0.1", port=port, host_key_path=str(folder / "host_key"), log_level=None)
