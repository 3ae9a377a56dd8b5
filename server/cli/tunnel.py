"""Running Cloudflare's `cloudflared` as a quick tunnel, and starting it again whenever it drops."""

import asyncio
import logging
import os
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE, STDOUT

from decks.files import write_whole
from games.protocol.clock import Clock
from server.hub.real_clock import wait_until
from words.text import excerpt, one_line

PROGRAM = "cloudflared"
RETRY_AFTER = (1, 5, 15, 60)  # Seconds, after one failure in a row, two, and so on.
CONNECTS_WITHIN = 45  # Seconds. On a network that blocks the tunnel, the program would try for ever.
_LASTED = 60  # Seconds. A tunnel that lasts this long was not a failure.

# The address is printed in a box. An error may name Cloudflare's own address, but never in a box.
_ADDRESS = re.compile(r"\|\s+(https://[\w.:-]+)/?\s+\|")
_CONNECTED = "Registered tunnel connection"  # The address leads nowhere until it has said this.
# Cloudflare forgets a tunnel whose machine has slept. The program then says this for ever, and does not exit.
# It may also say it once or twice about a tunnel that is too new.
_FORGOTTEN = "Tunnel not found"
_WITH_A_PATH = re.compile(r"(https?://[^/\s]+)/\S*")  # A path may have the secret, which must not reach the log.
# The shell becomes the program, and kills it when its input closes. So it stops even if this server is killed.
_UNTIL_INPUT_CLOSES = 'exec 3<&0; (read -r _ <&3; kill -KILL $$) >/dev/null 2>&1 & exec "$@" 3<&- </dev/null'

log = logging.getLogger(__name__)


async def keep_open(
    program: str, port: int, folder: Path, clock: Clock, on_change: Callable[[str | None], None]
) -> None:
    """Runs until it is cancelled. `on_change` is given each new address, and None when one has stopped working."""
    # The owner's own settings for cloudflared could send the tunnel to some other service, so none are used.
    config = folder / "cloudflared.yml"
    command = program, "tunnel", "--config", str(config), "--no-autoupdate", "--url", f"http://127.0.0.1:{port}"
    failures = 0
    while True:
        began = clock.now()
        try:
            write_whole(config, b"no-autoupdate: true\n")
            last_words = await _run(command, on_change)
        except OSError as error:
            last_words = str(error)
        on_change(None)
        failures = 0 if clock.now() - began > _LASTED else min(failures + 1, len(RETRY_AFTER))
        wait = RETRY_AFTER[max(0, failures - 1)]
        log.warning("The tunnel of --share has stopped, and is tried again in %d s. It said: %s", wait, last_words)
        await wait_until(clock, clock.now() + wait)


async def _run(command: tuple[str, ...], on_address: Callable[[str], None]) -> str:
    """Returns the program's last line."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("TUNNEL_")}
    process = await asyncio.create_subprocess_exec(
        "/bin/sh", "-c", _UNTIL_INPUT_CLOSES, "sh", *command,
        stdin=PIPE, stdout=PIPE, stderr=STDOUT, env=environment, start_new_session=True,
    )  # fmt: skip
    assert process.stdin is not None and process.stdout is not None
    address = None
    is_connected = False
    line = ""
    try:
        with suppress(ValueError, TimeoutError):  # The ValueError is for a line that is longer than asyncio reads.
            async with asyncio.timeout(CONNECTS_WITHIN) as time_limit:
                async for data in process.stdout:
                    line = data.decode(errors="replace")
                    if found := _ADDRESS.search(line):
                        address = found[1]
                    elif address and not is_connected and _CONNECTED in line:
                        is_connected = True
                        time_limit.reschedule(None)
                        on_address(address)
                    elif is_connected and _FORGOTTEN in line:
                        break
    finally:
        process.stdin.close()
        await process.wait()
    return excerpt(one_line(_WITH_A_PATH.sub(r"\1", line)), 200)
