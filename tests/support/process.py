"""The real `misremember serve`, as a process of its own on loopback."""

import asyncio
import re
import sys
from contextlib import asynccontextmanager

from tests.support.ssh_json import PATIENCE
from tests.support.ssh_lines import started

MISREMEMBER = (sys.executable, "-m", "server")


@asynccontextmanager
async def server_process(data, *flags, **how):
    """Gives the process, with its `port`, its page's `url` and the `banner` that it printed."""
    async with started(
        *MISREMEMBER, "serve", "--bind", "127.0.0.1", "--port", 0, "--data", data, *flags, **how
    ) as process:
        process.banner = (await asyncio.wait_for(process.stdout.readuntil(b"stops it.\n"), PATIENCE)).decode()
        process.port = int(re.search(r"ssh -p (\d+) game@127\.0\.0\.1\n", process.banner)[1])
        process.url = next(iter(re.findall(r"http://127\.0\.0\.1:\d+/", process.banner)), None)
        yield process
