"""Real Chromium at a real server. The browsers' clocks stand still, and move with the server's."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager

from playwright.async_api import async_playwright

from tests.support import programs
from tests.support.players import Night
from tests.support.serving import serving
from tests.support.ssh_json import PATIENCE
from words.catalogues import language
from words.message import msg

PHONE, SMALL_PHONE, LAPTOP, TV = (390, 750), (320, 568), (1366, 768), (1280, 720)
GUARD = 0.5  # A little over the script's.
_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--no-proxy-server"]

# Notes each socket and what it carries. `caughtUp` sends an empty request, and waits until all have their replies.
_SPY = """
window.realTimeout = setTimeout.bind(window);
window.sockets = [];
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    Object.assign(this, { sent: [], heard: [] });
    this.addEventListener("message", (event) => this.heard.push(event.data));
    sockets.push(this);
  }
  send(text) {
    this.sent.push(text);
    if (!this.dead) super.send(text);
  }
};
window.caughtUp = async () => {
  const until = async (holds) => { while (!holds()) await new Promise((go) => realTimeout(go, 2)); };
  const socket = sockets[sockets.length - 1];
  if (!socket || socket.dead) return;
  await until(() => socket.heard.length || socket.readyState > 1);
  if (socket.readyState === 1) socket.send("{}");
  const replies = () => socket.heard.filter((message) => "refused" in JSON.parse(message)).length;
  await until(() => socket.readyState > 2 || replies() >= socket.sent.length);
};
"""

# An extra that is folded away is not a question.
_ASKED = """() => {
  const form = document.querySelector("#dock form:not(:has(details))");
  return form && {id: form.dataset.prompt, text: !!form.querySelector("textarea, input:not([type])")};
}"""


class Tab:
    def __init__(self, room, page, touch):
        self.room, self.page, self.touch = room, page, touch

    async def open(self, path=""):
        await self.page.goto(path if "://" in path else self.room.url + path)
        await self.room.catch_up()
        return self

    async def reload(self):
        await self.page.reload()
        await self.room.catch_up()

    async def text(self, selector="body"):
        """What can be seen there."""
        return " ".join((await self.page.inner_text(selector)).split())

    async def sees(self, text):
        await self.page.get_by_text(text).filter(visible=True).first.wait_for()

    async def comes_to_show(self, selector):
        """For a server whose time is real. The browser's stands still, so the page asks where the timeline is."""
        async with asyncio.timeout(PATIENCE):
            while not await self.page.locator(selector).first.is_visible():
                await self.room.catch_up()
        return await self.text(selector)

    async def asked(self):
        """The id of the prompt."""
        return await self.page.evaluate("document.querySelector('[data-prompt]')?.dataset.prompt")

    async def press(self, target):
        if await target.get_attribute("aria-disabled"):
            await self.room.wait(GUARD)
        await (target.tap() if self.touch else target.click())
        await self.room.catch_up()

    async def tap(self, label):
        """The button or link of that name, in the sheet if one is open."""
        label = self.room.say(label)
        within = self.page.locator(".sheet" if await self.page.locator(".sheet").count() else "body")
        await self.press(within.get_by_role("button", name=label).or_(within.get_by_role("link", name=label)).first)

    async def menu(self, *labels):
        for label in ("Menu", *labels):
            await self.tap(label)

    async def choose(self, option):
        await self.press(self.page.locator(f'[data-prompt] [name=answer][value="{option}"]'))

    async def pick(self, *places):
        for place in places:
            await self.press(self.page.locator("[data-prompt] [name=answer]").nth(place))

    @property
    def field(self):
        return self.page.locator("form.prompt [name=answer]").last

    async def type(self, text):
        await self.field.fill(text)
        await self.press(self.page.locator("form.prompt .go").last)

    async def move(self):
        """Answer as an honest guest with a poor memory would. Gives the id of the prompt, if there was one."""
        asked = await self.page.evaluate(_ASKED)
        if asked is None or await self.page.locator("[data-panel=phrase]").count():
            return None
        if asked["text"]:
            await self.type("Something about a goat")
        elif asked["id"] == "cards":
            await self.pick(0)
            await self.tap("That's my choice")
        else:
            await self.press(self.page.locator("#dock form [name=answer]").first)
        return asked["id"]

    async def set(self, key, value):
        """In one step, wherever its button is."""
        await self.page.evaluate(
            "(press) => sockets.at(-1).send(JSON.stringify(press))", {"use": f"set:{key}", "value": value}
        )
        await self.room.catch_up()

    async def say(self, text):
        await self.page.evaluate("document.documentElement.classList.add('chat')")
        await self.page.fill("[name=say]", text)
        await self.page.press("[name=say]", "Enter")
        await self.page.evaluate("document.documentElement.classList.remove('chat')")
        await self.room.catch_up()

    async def drop(self):
        """The socket closes. The page tries again once its clock moves."""
        await self.page.evaluate(
            "new Promise((go) => { const s = sockets.at(-1); s.addEventListener('close', go); s.close() })"
        )

    async def wake(self):
        await self.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        await self.room.catch_up()

    async def heard(self):
        """Every byte of every socket since the page was loaded."""
        return await self.page.evaluate("sockets.flatMap((socket) => socket.heard).join('\\n')")

    async def violations(self):
        """What axe finds."""
        if not await self.page.evaluate("'axe' in window"):
            await self.page.evaluate(f"((setTimeout) => {{ {programs.axe()} }})(realTimeout)")
        found = await self.page.evaluate("axe.run().then((results) => results.violations)")
        return [(each["id"], node["html"][:120], node["failureSummary"]) for each in found for node in each["nodes"]]


class Browsers:
    """Phones, laptops and TVs, at whichever server `url` names."""

    def __init__(self, browser):
        self._browser, self.url = browser, None
        self.tabs, self.errors, self.locale = [], [], "en"
        self.asleep = set()  # Their clocks do not move.

    async def device(self, size=PHONE, **options):
        touch = size[0] < 600
        context = await self._browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            **{"has_touch": touch, "is_mobile": touch, "reduced_motion": "reduce", "locale": self.locale} | options,
        )
        context.set_default_timeout(PATIENCE * 1000)
        await context.add_init_script(_SPY)
        await context.clock.install(time=0)  # And so every device has the date wrong.
        await context.clock.pause_at(3600)
        return await self._tab(context, touch)

    def say(self, english):
        return language(self.locale).say(msg(english))

    async def beside(self, tab):
        """Another tab of the same browser."""
        return await self._tab(tab.page.context, tab.touch)

    async def phone(self, path="", name=None, size=PHONE, **options):
        tab = await (await self.device(size, **options)).open(path)
        if name:
            await tab.type(name)
        return tab

    async def host(self, game, name="Ana", size=PHONE, **options):
        tab = await self.phone(size=size, **options)
        await tab.choose(f"new:{game}")
        await tab.type(name)
        return tab

    async def catch_up(self):
        for _ in range(2):  # What one sends, and then what that does to the rest.
            await asyncio.gather(*(self._caught_up(tab.page) for tab in self.tabs if not tab.page.is_closed()))
            await self._settle_server()

    async def wait(self, seconds):
        while seconds > 0:
            step, seconds = min(seconds, 2), seconds - 2
            await self._advance_server(step)
            contexts = {tab.page.context for tab in self.tabs if tab not in self.asleep}
            await asyncio.gather(*(context.clock.run_for(round(step * 1000)) for context in contexts))
            await self.catch_up()

    async def _settle_server(self):
        pass

    async def _advance_server(self, seconds):
        pass

    async def _caught_up(self, page):
        try:
            await asyncio.wait_for(page.evaluate("window.caughtUp?.()"), PATIENCE)
        except Exception as error:
            if "navigation" not in str(error):
                raise
            await page.wait_for_load_state()
            await self._caught_up(page)

    async def _tab(self, context, touch):
        page = await context.new_page()
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on("console", lambda line: "Content Security" in line.text and self.errors.append(line.text))
        self.tabs.append(Tab(self, page, touch))
        return self.tabs[-1]


class Room(Browsers):
    """With a server in this process, and a `night` for players at terminals."""

    def __init__(self, browser, server):
        super().__init__(browser)
        self.server, self.night, self.url = server, Night(server), server.url

    @property
    def table(self):
        return self.night.table

    async def party(self, game, names=("Ana", "Bo", "Chidi"), **settings):
        """Phones at a table whose game has started."""
        host = await self.host(game, names[0])
        for key, value in settings.items():
            await host.set(key, value)
        guests = [await self.phone(self.table.code, name) for name in names[1:]]
        await host.choose("start")
        return [host, *guests]

    async def _settle_server(self):
        await self.server.hub.settled()

    async def _advance_server(self, seconds):
        await self.night.wait(seconds)


@asynccontextmanager
async def chromium():
    path = programs.chromium()
    async with (
        async_playwright() as playwright,
        await playwright.chromium.launch(executable_path=path, args=_OFFLINE) as it,
    ):
        yield it


@asynccontextmanager
async def room_of(folder, **options):
    async with AsyncExitStack() as stack:
        room = Room(
            await stack.enter_async_context(chromium()), await stack.enter_async_context(serving(folder, **options))
        )
        try:
            yield room
        finally:
            room.server.close()
            await asyncio.gather(*(player.session for player in room.night.players))
    assert room.errors == [], room.errors
