"""Firefox as it is installed, driven by WebDriver BiDi. Playwright can drive only its own patched build."""

import asyncio
import json
import re
from contextlib import asynccontextmanager, suppress
from itertools import count

import aiohttp

from tests.support import programs
from tests.support.ssh_json import PATIENCE
from tests.support.ssh_lines import started

# Firefox makes no requests of its own, and any that is not to loopback goes to a closed port there.
_PREFERENCES = {"network.proxy.type": 1, "network.proxy.http": "127.0.0.1", "network.proxy.http_port": 1}
_PREFERENCES |= {"network.proxy.ssl": "127.0.0.1", "network.proxy.ssl_port": 1, "network.proxy.failover_direct": False}
_PREFERENCES |= {"network.dns.disablePrefetch": True, "network.trr.mode": 5}


class Firefox:
    def __init__(self, socket):
        self._socket, self._ids, self.errors = socket, count(), []

    async def call(self, method, **params):
        call_id = next(self._ids)
        await self._socket.send_json({"id": call_id, "method": method, "params": params})
        while (reply := await self._socket.receive_json(timeout=PATIENCE)).get("id") != call_id:
            if reply.get("params", {}).get("type") == "javascript" and reply["params"]["level"] == "error":
                self.errors.append(reply["params"]["text"])
        assert reply["type"] == "success", reply
        return reply["result"]

    async def open(self, url, size):
        """A window with cookies of its own."""
        user = (await self.call("browser.createUserContext"))["userContext"]
        context = (await self.call("browsingContext.create", type="window", userContext=user))["context"]
        await self.call("browsingContext.setViewport", context=context, viewport={"width": size[0], "height": size[1]})
        await self.call("browsingContext.navigate", context=context, url=url, wait="complete")
        return Window(self, context)


class Window:
    def __init__(self, firefox, context):
        self._firefox, self._context = firefox, context

    async def evaluate(self, function):
        expression = f"JSON.stringify(({function})() ?? null)"
        target = {"context": self._context}
        reply = await self._firefox.call("script.evaluate", expression=expression, target=target, awaitPromise=False)
        assert reply["type"] == "success", reply
        return json.loads(reply["result"]["value"])

    async def until(self, function):
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE):
                while not (found := await self.evaluate(function)):
                    await asyncio.sleep(0.02)
                return found
        raise AssertionError(f"Never: {function}\n{await self.evaluate('() => document.body.innerText')}")

    async def sees(self, text):
        await self.until(f"() => document.body.innerText.includes({json.dumps(text)})")

    async def click(self, selector):
        """With the mouse, once it is there and takes clicks."""
        x, y = await self.until(f"""() => {{
          const element = document.querySelector({json.dumps(selector)});
          if (!element || element.ariaDisabled || !element.checkVisibility()) return;
          element.scrollIntoView({{block: "nearest"}});
          const box = element.getBoundingClientRect(), middle = [box.x + box.width / 2, box.y + box.height / 2];
          return element.contains(document.elementFromPoint(...middle)) && middle;
        }}""")
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        await self._act("pointer", [{"type": "pointerMove", "x": x, "y": y}, *press])

    async def answer(self, prompt, option):
        await self.click(f'[data-prompt={prompt}] [name=answer][value="{option}"]')

    async def type(self, prompt, text):
        await self.click(f"[data-prompt={prompt}] [name=answer]")
        await self._act("key", [{"type": kind, "value": char} for char in text for kind in ("keyDown", "keyUp")])
        await self.click(f"[data-prompt={prompt}] .go")

    async def _act(self, kind, actions):
        sources = [{"type": kind, "id": kind, "actions": actions}]
        await self._firefox.call("input.performActions", context=self._context, actions=sources)


@asynccontextmanager
async def firefox(folder):
    program = programs.firefox()
    (profile := folder / "firefox").mkdir()
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in _PREFERENCES.items())
    (profile / "user.js").write_text("\n".join(lines))
    command = program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"
    async with started(*command, env={"HOME": str(profile)}) as process, aiohttp.ClientSession() as http:
        said = await asyncio.wait_for(process.stderr.readuntil(b"BiDi listening on "), 60)
        address = re.match(rb"ws://\S+", await process.stderr.readline())
        assert address, said
        async with http.ws_connect(f"{address[0].decode()}/session") as socket:
            browser = Firefox(socket)
            await browser.call("session.new", capabilities={})
            await browser.call("session.subscribe", events=["log.entryAdded"])
            try:
                yield browser
            finally:
                await browser.call("browser.close")
    assert browser.errors == []
