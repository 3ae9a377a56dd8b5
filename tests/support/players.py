"""Players' real apps on a real hub, each drawing on a terminal that is emulated in this process."""

import asyncio
import re
from contextlib import asynccontextmanager

import pyte
from rich.cells import cell_len

from games.amnesia.phases.turn import Turn
from server.config import Options
from server.frontends.caller import Caller
from server.frontends.terminal_guest import serve
from server.transports.directions import ServerDirections
from tests.support.clock import ManualClock
from tests.support.serving import opened_for_a_test
from tests.support.ssh_json import PATIENCE
from tui.state import GUARD
from words.catalogues import language
from words.message import msg

ENTER, TAB, ESC, CTRL_C, BACKSPACE = "\r", "\t", "\x1b", "\x03", "\x7f"
UP, DOWN, RIGHT, LEFT = (f"\x1b[{letter}" for letter in "ABCD")
PAGE_UP, PAGE_DOWN = "\x1b[5~", "\x1b[6~"
ON_WHITE = "\x1b]11;rgb:ffff/ffff/ffff\x1b\\"
FULL_COLOUR = {"TERM": "xterm-256color", "COLORTERM": "truecolor"}


def pasted(text):
    return f"\x1b[200~{text}\x1b[201~"


class Screen:
    """What a terminal shows, given the bytes that it was sent."""

    def __init__(self, size):
        self.screen = pyte.Screen(*size)
        self.raw = b""
        self._stream = pyte.ByteStream(self.screen)
        self._output = asyncio.Event()
        self._unshown = b""

    def write(self, data):
        self.raw += data
        self._unshown += data
        self._output.set()

    @property
    def rows(self):
        self._stream.feed(self._unshown)
        self._unshown = b""
        buffer, columns = self.screen.buffer, range(self.screen.columns)
        return ["".join(buffer[y][x].data for x in columns).rstrip() for y in range(self.screen.lines)]

    @property
    def text(self):
        return "\n".join(self.rows)

    @property
    def words(self):
        """The text as it reads, whatever the wrapping. Panes that are side by side come one after another."""
        rows = [re.split("[│╭╮╰╯]", row) for row in self.rows]
        in_order = sorted(
            (cell_len(" ".join(row[:at])) if len(row) > 1 else 0, y, part)
            for y, row in enumerate(rows)
            for at, part in enumerate(row)
        )
        return " ".join(re.sub("[▐▌▁▂▃▅▆▇─]", " ", " ".join(part for *_, part in in_order)).split())

    async def until(self, holds, patience=PATIENCE):
        try:
            async with asyncio.timeout(patience):
                while not holds():
                    self._output.clear()
                    await self._output.wait()
        except TimeoutError:
            raise AssertionError(f"The screen never came to what was expected:\n{self.text}") from None

    async def sees(self, text):
        await self.until(lambda: text in self.words)


class Player(Screen):
    """The Terminal of one app, and the person at it."""

    def __init__(self, night, size, environment):
        super().__init__(size)
        self.night, self.size, self.environment = night, size, environment
        self.on_resize, self.cell = lambda: None, None
        self.session = None
        self.keyboard = asyncio.Queue()
        self.link_is_clear = asyncio.Event()
        self.link_is_clear.set()
        self.link_has_room = asyncio.Event()
        self.link_has_room.set()

    @property
    def congested(self):
        return not self.link_is_clear.is_set()

    @property
    def has_room_for_pictures(self):
        return self.link_has_room.is_set() and not self.congested

    async def drained(self):
        await self.link_is_clear.wait()
        await self.link_has_room.wait()

    async def read(self):
        return await self.keyboard.get()

    async def hit(self, keys):
        """Keys with no time before them."""
        self.keyboard.put_nowait(keys if isinstance(keys, bytes) else keys.encode())
        await self.night.settle()

    async def press(self, *keys):
        """Keys at the pace of somebody who reads the screen."""
        for key in keys:
            await self.night.wait(GUARD + 0.01)
            await self.hit(key)

    async def choose(self, label):
        """Press the key that is shown beside this option, then Enter."""
        wanted = f" {' '.join(self.night.say(label).split())}"
        for _ in range(3):  # A long menu has to be scrolled.
            if wanted not in self.words:
                await self.press(PAGE_DOWN)
        before = self.words.partition(wanted)[0]
        assert before != self.words, self.text
        await self.press(before[-1], ENTER)

    async def click(self, text):
        y, row = next((y, row) for y, row in reversed(list(enumerate(self.rows))) if text in row)
        await self.press(f"\x1b[<0;{row.index(text) + 1};{y + 1}M\x1b[<0;{row.index(text) + 1};{y + 1}m")

    async def resize(self, *size):
        self.screen.resize(size[1], size[0])
        self.size = size
        await self._redrawn(self.on_resize)

    async def repaint(self):
        await self._redrawn(lambda: self.keyboard.put_nowait(b"\x0c"))

    async def hang_up(self):
        self.keyboard.put_nowait(b"")
        return await self.session

    async def _redrawn(self, cause):
        assert self.rows
        self.screen.reset()
        cause()
        await self.until(lambda: self.rows[0] and any(self.rows[-2:]))
        await self.night.settle()


class Night:
    def __init__(self, here):
        self.services, self.clock, self.players = here, here.hub.clock, []
        self.replies = ""  # What each terminal answers when it is asked what it can do.
        self.environment = FULL_COLOUR
        self.directions = ServerDirections("192.168.1.20", 2222, "http://192.168.1.20:8222/")

    @property
    def table(self):
        return next(iter(self.services.hub.tables.values())).table

    def say(self, english):
        """In the server's language, so that a script's labels work in any."""
        return language(self.services.options.lang).say(msg(english))

    async def settle(self):
        """Returns once nothing is left to do but wait for a key or the clock."""
        while True:
            await self.services.hub.settled()
            await asyncio.sleep(0)
            # asyncio has no public way to ask whether anything else is ready to run.
            if not asyncio.get_running_loop()._ready and not self.services.hub.busy():
                return

    async def wait(self, seconds):
        until = self.clock.now() + seconds
        while True:
            await self.settle()
            soonest = min((alarm.when for alarm in self.clock.alarms), default=until)
            if self.clock.now() >= until:
                return
            self.clock.advance(max(0, min(soonest, until) - self.clock.now()))

    async def connect(self, command=None, size=(80, 24), environment=None, **caller):
        player = self._call(command, size, environment, has_pty=True, **caller)
        await player.until(lambda: any(player.rows[-3:]))
        await player.hit(self.replies) if self.replies else None
        await self.settle()
        return player

    async def connect_by_lines(self, command, **caller):
        player = self._call(command, (80, 24), None, **caller)
        await player.until(lambda: player.raw)
        return player

    def _call(self, command, size, environment, **caller):
        player = Player(self, size, environment or self.environment)
        calling = Caller("192.0.2.9", self.directions, command=command, **caller)
        player.session = asyncio.create_task(serve(self.services, calling, player))
        self.players.append(player)
        return player

    async def seat(self, game, names=("Ana", "Bo", "Chidi"), size=(80, 24), bots=0, **settings):
        sets = "".join(f" --set {key}={value}" for key, value in ({"timers": "off"} | settings).items())
        host = await self.connect(f"new {game} --name {names[0]} --bots {bots}{sets}", size)
        return [host] + [await self.connect(f"join {self.table.code} --name {name}", size) for name in names[1:]]

    async def read_phrases(self, players):
        """Start an Amnesia round, and sit through its typed readings."""
        for player in players:
            await player.press(ENTER)
        while not isinstance(self.table.match.phase, Turn):
            await self.wait(1)


@asynccontextmanager
async def game_night(folder, seed=1, **options):
    async with opened_for_a_test(Options(folder / "data", folder / "decks", **options), ManualClock(), seed) as here:
        night = Night(here)
        try:
            yield night
        finally:
            here.close()
            for player in night.players:
                player.link_is_clear.set()
            await asyncio.gather(*(player.session for player in night.players))
