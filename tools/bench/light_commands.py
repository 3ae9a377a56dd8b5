"""Whether the commands that serve nobody stay clear of the libraries that are slow to import."""

import subprocess
import sys

from tools.bench.servers import ROOT

COMMANDS = (["--help"], ["decks", "check", "decks/builtin/kids.toml"])
HEAVY = {"textual", "asyncssh"}


def heavy_imports() -> set[str]:
    imported = set()
    for arguments in COMMANDS:
        command = [sys.executable, "-X", "importtime", "-m", "server", *arguments]
        done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True)
        imported |= {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    return imported & HEAVY
