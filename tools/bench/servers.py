"""Starting each server as a process of its own, and reading what it costs from Linux's /proc."""

import asyncio
import json
import os
import re
import socket
import subprocess
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from decks.art import pixels
from decks.library.built_in import builtin

ROOT = Path(__file__).parents[2]
PEER_PYTHON = ROOT / ".venv-peer/bin/python"
LOOPBACK = "127.0.0.1"
OURS, PEER = "Misremember", "Peer"


@dataclass
class Server:
    name: str
    port: int
    pid: int
    log: Path

    async def web_port(self) -> int:
        async with asyncio.timeout(30):
            while not (found := re.search(r"http://[\d.]+:(\d+)/", self.log.read_text())):
                await asyncio.sleep(0.05)
        return int(found[1])

    def megabytes(self) -> float:
        """Resident memory."""
        return int(Path(f"/proc/{self.pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6

    def cpu_seconds(self) -> float:
        """From the scheduler, which counts nanoseconds where /proc/PID/stat counts ticks."""
        threads = Path(f"/proc/{self.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


@asynccontextmanager
async def running(name: str, environment: dict[str, str] | None = None) -> AsyncIterator[Server]:
    # The data is beside the code and not in /tmp, which may be in memory, where saving would cost nothing.
    with TemporaryDirectory(prefix=".bench-", suffix="_cache", dir=ROOT) as folder:
        port, log = _free_port(), Path(folder, "log")
        inherited = {key: value for key, value in os.environ.items() if not key.startswith("MISREMEMBER_")}
        environment = inherited | (environment or {})
        environment["COLORTERM"] = "truecolor"  # textish takes the colour depth from its own environment.
        with log.open("w") as output:
            command = _COMMANDS[name](str(port), folder)
            process = subprocess.Popen(
                command, cwd=ROOT, env=environment, stdin=subprocess.DEVNULL, stdout=output, stderr=output
            )
        try:
            await _until_listening(process, port)
            yield Server(name, port, process.pid, log)
        except Exception as error:
            error.add_note(f"The end of the server's log:\n{log.read_text()[-1500:]}")
            raise
        finally:
            process.kill()
            process.wait()


def _misremember(port: str, folder: str) -> list[str]:
    limits = ["--web-port", "0", "--max-connections", "1024", "--max-per-address", "1024"]
    return [sys.executable, "-m", "server", "serve", "--bind", LOOPBACK, "--port", port, "--data", folder, *limits]


def _peer(port: str, folder: str) -> list[str]:
    cards = Random(0).sample([card.white for card in builtin("snatches").pictures], 6)
    pictures = [(card.label, pixels(card.emoji or "", 12, (250, 247, 240))) for card in cards]
    Path(folder, "pictures.json").write_text(json.dumps(pictures))
    return [str(PEER_PYTHON), "-m", "tools.bench.peer_app", port, folder]


_COMMANDS = {OURS: _misremember, PEER: _peer}


def _free_port() -> int:
    with socket.create_server((LOOPBACK, 0)) as probe:
        return int(probe.getsockname()[1])


async def _until_listening(process: subprocess.Popen[bytes], port: int) -> None:
    async with asyncio.timeout(30):
        while process.poll() is None:
            try:
                reader, writer = await asyncio.open_connection(LOOPBACK, port)
            except ConnectionRefusedError:
                await asyncio.sleep(0.05)
            else:
                await reader.readline()  # Its greeting shows that it has finished starting.
                writer.close()
                return
    raise RuntimeError(f"The server exited with status {process.returncode}.")
