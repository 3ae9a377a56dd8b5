"""A run's figures as Markdown."""

import os
import platform
import re
from importlib.metadata import version
from pathlib import Path

from tools.bench.figures import Figure

_HEADING = ("Figure", "Samples", "Measured", "Compared with", "At most")


def report(found: dict[str, list[Figure]], peer: str) -> str:
    rows = [_HEADING, ("---",) * len(_HEADING), *(_row(figure) for figures in found.values() for figure in figures)]
    table = "\n".join(f"| {' | '.join(row)} |" for row in rows)
    failures = [f"**The phase `{name}` failed.**" for name, figures in found.items() if not figures]
    return "\n\n".join([_machine(peer), table, *failures])


def _machine(peer: str) -> str:
    named = re.search(r"^(?:model name|Model)\s*: (.+)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    libraries = ", ".join(f"{name} {version(name)}" for name in ("textual", "asyncssh", "uvloop"))
    return (
        f"- Hardware: {named[1] if named else platform.machine()}, with {len(os.sched_getaffinity(0))} cores shared by"
        " the server and the clients.\n"
        f"- Software: Linux, Python {platform.python_version()}, {libraries}.\n"
        f"- Peer: {peer}."
    )


def _row(figure: Figure) -> tuple[str, ...]:
    other = figure.compared_with
    judged = figure.value / other.value if other else figure.value
    target = ""
    if figure.most is not None:
        verdict = "met" if judged <= figure.most else "**missed**"
        target = f"{_number(figure.most)}{'×' if other else ''}: {verdict}"
    compared = f"{other.what}: {_number(other.value)}" if other else ""
    return figure.what, f"{figure.samples:,}" if figure.samples else "", _number(figure.value), compared, target


def _number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
