"""A real browser with an empty cache follows a table's link, over a slow link."""

from time import perf_counter

from tests.support.browsers import chromium
from tools.bench import seating
from tools.bench.figures import Figure, Samples
from tools.bench.relay import Direction, relay
from tools.bench.servers import LOOPBACK, OURS, running

BITS_A_SECOND, LOADS = 400_000, 11


async def measure() -> list[Figure]:
    ready = Samples()
    sizes = Samples()
    async with running(OURS) as server, chromium() as browser:
        (host,) = await seating.json_table(server.port, "amnesia", 1)
        for _ in range(LOADS):
            down = Direction(BITS_A_SECOND)
            async with relay(await server.web_port(), down) as port:
                page = await (await browser.new_context(is_mobile=True)).new_page()
                began = perf_counter()
                await page.goto(f"http://{LOOPBACK}:{port}/{host.frame['table']}", wait_until="commit")
                await page.wait_for_function(
                    "() => document.activeElement.name === 'answer' && document.styleSheets.length"
                )
                ready.add_time(began, perf_counter())
                await page.wait_for_load_state("networkidle")
                sizes.append(down.carried)
                await page.context.close()
        await host.hang_up()
    return [sizes.figure("The page's first load, bytes", 50_000), ready.figure("The same at 400 kbit/s, ms", 2000)]
