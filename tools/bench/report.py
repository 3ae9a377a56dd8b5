"""A run's results as Markdown."""

import os
import platform
import re
from collections.abc import Callable, Iterable, Sequence
from importlib.metadata import version
from pathlib import Path

from tools.bench import churn, comparing, dealing, deck_loading, first_load, long_night, relay, show, slow_disk
from tools.bench.clients import CIPHER
from tools.bench.figures import Column, Idle, Samples
from tools.bench.results import JSON, PAGE, Results
from tools.bench.servers import FLOOR, OURS, PEER
from tools.bench.slow_link import SlowLink
from tools.bench.targets import targets
from tools.bench.uploads import Uploads


def report(results: Results) -> str:
    verdicts = [(each.what, _number(each.measured), _number(each.most), each.verdict) for each in targets(results)]
    parts = [
        _machine(results),
        *([_figures(results.columns), "docs/figures.md gives the method."] if results.columns else []),
        *([_churn(results.churn)] if results.churn else []),
        *([_first_load(results.first_load)] if results.first_load.ready else []),
        *([_show(results.show)] if results.show != show.Show() else []),
        *([_slow_link(results.slow_link)] if results.slow_link.lag else []),
        *([_slow_disk(results.slow_disk)] if results.slow_disk.replies or results.slow_disk.starts else []),
        *([_huge_fields(results.stalls)] if results.stalls else []),
        *([_long_night(*results.long_night)] if results.long_night else []),
        *([_deck_loading(results.deck_loading)] if results.deck_loading else []),
        *([_uploads(results.uploads)] if results.uploads != Uploads() else []),
        *([_dealing(results.dealing)] if results.dealing else []),
        *([_comparing(results.comparing)] if results.comparing else []),
        _table(["Target, at 64 Textual players unless it says", "Measured", "At most", ""], verdicts),
        *(f"**Failed:** {failure}." for failure in results.failures),
    ]
    return "\n\n".join(parts)


def _machine(results: Results) -> str:
    named = re.search(r"^(?:model name|Model)\s*: (.+)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 1e9
    libraries = ", ".join(f"{name} {version(name)}" for name in ("textual", "asyncssh", "uvloop", "cryptography"))
    return (
        f"- Hardware: {named[1] if named else platform.machine()}, {len(os.sched_getaffinity(0))} cores shared by"
        f" the server and the clients, {memory:.0f} GB, Linux {platform.release()}.\n"
        f"- Software: Python {platform.python_version()}, {libraries}. The cipher is `{CIPHER}`.\n"
        f"- Peer: {results.peer}."
    )


def _figures(columns: dict[tuple[str, int], Column]) -> str:
    rows: dict[str, Callable[[Column], str]] = {
        "Memory a player, MB: warm / cold": lambda column: _numbers(column.memory, column.memory_from_cold),
        "First screen p50, ms: from dialling / from login": lambda column: _numbers(
            column.first_screen.p50, column.first_screen_after_login.p50
        ),
        "Key echo, ms: p50 / p99 (samples)": lambda column: _latency(column.echo),
        "Chat line to all 8, ms: p50 / p99 (samples)": lambda column: _latency(column.chat),
        "Game move to all 8, ms: p50 / p99 (samples)": lambda column: _latency(column.move),
        "Idle CPU with a clock running, % of a core": lambda column: _numbers(column.with_clock.cpu),
        "Idle CPU in lobbies, % of a core": lambda column: _numbers(column.in_lobby.cpu),
        "Bytes/s a player with a clock: output / with SSH": lambda column: _idle_bytes(column.with_clock),
        "Bytes/s a player in lobbies: output / with SSH": lambda column: _idle_bytes(column.in_lobby),
        "Bytes for a typed key: p50 / worst": lambda column: _sizes(column.key_bytes),
        "Bytes a player, a chat line: p50 / worst": lambda column: _sizes(column.chat_bytes),
        "Bytes a player, a game move: p50 / worst": lambda column: _sizes(column.move_bytes),
    }
    keys = sorted(columns, key=lambda key: ((OURS, FLOOR, PEER, JSON, PAGE).index(key[0]), key[1]))
    return _table(
        ["Server, players", *(f"{name}, {count}" for name, count in keys)],
        [[label, *(cell(columns[key]) for key in keys)] for label, cell in rows.items()],
    )


def _churn(found: churn.Churn) -> str:
    return (
        f"**Coming and going.** {found.games} whole games and {found.connections} connections, in waves of"
        f" {churn.GAMES_A_WAVE} games, each with {churn.PLAYERS} JSON players and {churn.WATCHERS} spectators."
        f" {churn.APPS_A_WAVE} spectators in each wave have the app."
        f" The server held {found.cold:.0f} MB at its start, {found.warm:.0f} MB after a wave to warm it up, and"
        f" after each further wave {', '.join(f'{size:.0f}' for size in found.after_each_wave)} MB."
    )


def _first_load(found: first_load.FirstLoad) -> str:
    return (
        f"**The page's first load**, in Chromium with an empty cache, is {_number(found.size.worst)} bytes, headers and"
        f" the first frame included. At {first_load.BITS_A_SECOND // 1000} kbit/s, with"
        f" {relay.ROUND_TRIP * 1000:.0f} ms added to each round trip and to each new connection, it is ready for a name"
        f" in {_numbers(found.ready.p50, found.ready.worst)} ms (p50 / worst of {len(found.ready)})."
    )


def _slow_link(found: SlowLink) -> str:
    lags = "; ".join(f"{game.title()} {_numbers(lag.p50, lag.worst)} ms" for game, lag in found.lag.items())
    return (
        f"**A slow link** adds {relay.ROUND_TRIP * 1000:.0f} ms to a round trip and carries"
        f" {relay.BITS_A_SECOND // 1000} kbit/s. In {found.readings} readings, {found.words - found.words_missed} of"
        f" {found.words} words reached the screen, and the briefest stayed for"
        f" {_number(min(found.shown_for, default=None))} ms. The screen lagged the table by (p50 / worst): {lags}."
        f" The prompt that comes with six pictures arrived after {_number(found.first_prompt.worst)} ms."
    )


def _show(found: show.Show) -> str:
    return (
        f"**An audience.** With {show.PLAYERS} players and {show.SPECTATORS} spectators on pages, a move reaches all in"
        f" (p50 / p99) {_latency(found.quiet_move)} ms, and in {_latency(found.noisy_move)} ms while each reacts once a"
        f" second. **A TV** with its CPU slowed {show.CPU_SLOWED} times draws this many frames in each second of a"
        f" reveal: {', '.join(map(str, found.frames_a_second)) or '–'}."
    )


def _slow_disk(found: slow_disk.SlowDisk) -> str:
    return (
        f"**A slow disk** takes {slow_disk.SYNC_MS} ms over each sync. Key echo at a quiet table (p50 / p99) is"
        f" {_latency(found.usual_echo)} ms alone, and {_latency(found.echo_beside_play)} ms while eight JSON players"
        f" at another move and chat flat out. Their moves are answered in {_latency(found.replies)} ms."
        f" {slow_disk.SAVED_TABLES} saved tables start in {_numbers(found.starts.p50, found.starts.worst)} ms"
        " (p50 / worst), from launching the process to its greeting."
    )


def _huge_fields(found: dict[str, float]) -> str:
    times = "; ".join(f"{kind} {_number(each)} ms" for kind, each in found.items())
    return f"**A huge field** of combining marks, from one guest, keeps another table waiting for at most: {times}."


def _long_night(first: Samples, last: Samples) -> str:
    return (
        f"**A long night** of {long_night.GAMES} typed Memoria games, for {long_night.PLAYERS} JSON players who keep"
        f" some stories. A move is answered in (p50 / p99) {_latency(first)} ms in the first {long_night.COMPARED}"
        f" games, and {_latency(last)} ms in the last {long_night.COMPARED}."
    )


def _comparing(found: dict[str, Samples]) -> str:
    times = "; ".join(f"`{language}` {_latency(each)} ms" for language, each in found.items())
    return (
        f"**Judging a repeat** of {comparing.NUMBERS} random numbers below 1,000, in words against digits, with its"
        f" last word changed (p50 / p99 of {comparing.REPEATS}): {times}."
    )


def _deck_loading(found: dict[str, list[float]]) -> str:
    times = "; ".join(f"`{suffix}` {_numbers(*each)} ms" for suffix, each in found.items())
    sizes = " / ".join(f"{size:,}" for size in deck_loading.SIZES)
    return f"**Reading a deck** of {sizes} cards, in CPU time at the best of {deck_loading.TRIES} tries: {times}."


def _uploads(found: Uploads) -> str:
    waits = "; ".join(
        f"a {what} {_numbers(*(found.waits.get((what, busy), Samples()).p50 for busy in (False, True)))} ms"
        for what in ("photo", "list")
    )
    return (
        f"**Uploads** (p50). Sixteen photos of 12 megapixels, sent at once, are all stored in"
        f" {_number(found.all_at_once.p50)} ms; bare Pillow shrinks them in {_number(found.bare_pillow.p50)} ms."
        f" Alone / while a zip of 500 is read, another table's upload takes: {waits}. For 200 / 20,000 cards, a preview"
        f" opens in {_medians(found.first_preview)} ms, and its next cards come in "
        f"{_medians(found.more_cards)} ms."
    )


def _medians(samples: dict[int, Samples]) -> str:
    return " / ".join(_number(each.p50) for each in samples.values()) or "–"


def _dealing(times: list[float]) -> str:
    small, large = dealing.SIZES
    return (
        f"**Dealing** a first round to four, by the rules alone, takes {_numbers(*times)} ms (p50 of {dealing.GAMES})"
        f" from {small:,} cards / from {large:,} with a full history that holds nearly all of them."
    )


def _table(heading: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [heading, ["---"] * len(heading), *rows])


def _latency(samples: Samples) -> str:
    return f"{_numbers(samples.p50, samples.p99)} ({len(samples)})" if samples else "–"


def _sizes(samples: Samples) -> str:
    return _numbers(samples.p50, samples.worst)


def _idle_bytes(idle: Idle) -> str:
    return _numbers(idle.output, idle.wire)


def _numbers(*values: float | None) -> str:
    return "–" if values[0] is None else " / ".join(map(_number, values))


def _number(value: float | None) -> str:
    return "–" if value is None else f"{value:,.0f}" if value >= 100 else f"{round(value, 3):.3g}"
