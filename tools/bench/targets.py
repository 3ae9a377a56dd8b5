"""The targets, each as a measured figure and the most that it may be."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from tools.bench.figures import Column, Samples
from tools.bench.results import JSON, PAGE, Results
from tools.bench.servers import OURS, PEER

# These three goals are set in words. The numbers are this benchmark's reading of them.
NO_FASTER, NEXT_TO_NO_CPU, BACK_NEAR = 1.25, 1, 1.1

_AHEAD_OF_THE_PEER: dict[str, Callable[[Column], float | None]] = {
    "Memory a player": lambda column: column.memory,
    "First screen p50": lambda column: column.first_screen.p50,
    "Key echo p50": lambda column: column.echo.p50,
    "Key echo p99": lambda column: column.echo.p99,
    "Bytes a second with a clock running": lambda column: column.with_clock.wire,
    "Bytes for a typed key, p50": lambda column: column.key_bytes.p50,
    "Bytes for a chat line, p50": lambda column: column.chat_bytes.p50,
    "CPU with a clock running": lambda column: column.with_clock.cpu,
    "Chat line to all 8, p50": lambda column: column.chat.p50,
    "Chat line to all 8, p99": lambda column: column.chat.p99,
}


class Target(NamedTuple):
    what: str
    measured: float | None
    most: float

    @property
    def verdict(self) -> str:
        return "not measured" if self.measured is None else "met" if self.measured <= self.most else "**missed**"


def targets(results: Results) -> list[Target]:
    wanted = (OURS, 64), (PEER, 64), (OURS, 8), (PEER, 8), (JSON, 512), (JSON, 64)
    ours, peer, few, few_peers, many_json, few_json = (results.columns.get(key, Column()) for key in wanted)
    churn, link, imports = results.churn, results.slow_link, results.heavy_imports
    disk, page, load = results.slow_disk, results.columns.get((PAGE, 64), Column()), results.first_load
    sent, show = results.uploads, results.show
    return [
        *(Target(f"{row} ÷ the peer's", _ratio(of(ours), of(peer)), 1) for row, of in _AHEAD_OF_THE_PEER.items()),
        Target("At 8: key echo p50 ÷ the peer's", _ratio(few.echo.p50, few_peers.echo.p50), 1),
        Target("At 8: a game move p50 ÷ the peer's chat line", _ratio(few.move.p50, few_peers.chat.p50), 1.5),
        Target("JSON memory a player, at 512 ÷ at 64", _ratio(many_json.memory, few_json.memory), NO_FASTER),
        Target("JSON move p50, at 512 ÷ at 64", _ratio(many_json.move.p50, few_json.move.p50), NO_FASTER),
        Target("Memory a page, at 64, MB", page.memory, 0.2),
        Target("A move to 8 pages ÷ to 8 JSON players, p50", _ratio(page.move.p50, few_json.move.p50), 3),
        Target("Bytes a page for an ordinary (p50) game move", page.move_bytes.p50, 2000),
        Target("The page's first load, bytes", load.size.worst, 50_000),
        Target("The page is ready for a name, p50, ms", load.ready.p50, 2000),
        Target(
            "A move while 116 react ÷ while they are quiet, p50", _ratio(show.noisy_move.p50, show.quiet_move.p50), 2
        ),
        Target(
            "A slow TV's frame time in its worst second, ms", _ratio(1000, min(show.frames_a_second, default=0)), 33.3
        ),
        Target("CPU with eight idle tables, % of a core", ours.in_lobby.cpu, NEXT_TO_NO_CPU),
        Target("Memory after the games ÷ before, warm", churn and churn.after_each_wave[-1] / churn.warm, BACK_NEAR),
        Target("Slow link: a prompt that comes with six pictures, ms", link.first_prompt.worst, 1000),
        Target("Slow link: words missed", link.words_missed if link.words else None, 0),
        *(
            Target(f"Slow link: worst lag in {title}, ms", link.lag.get(game, Samples()).worst, 1000)
            for game, title in (("amnesia", "Amnesia"), ("memoria", "Memoria Bluff"))
        ),
        Target(
            "Slow disk: key echo p99 beside a busy table ÷ alone",
            _ratio(disk.echo_beside_play.p99, disk.usual_echo.p99),
            2,
        ),
        Target("Slow disk: the worst start with 200 saved tables, ms", disk.starts.worst, 2000),
        Target("The longest wait behind a huge field, ms", max(results.stalls.values(), default=None), 50),
        Target(
            "Reading 10,000 cards ÷ 1,000, in the worst form",
            max((many / few for few, many in results.deck_loading.values()), default=None),
            12,
        ),
        Target("Sixteen photos at once ÷ bare Pillow, p50", _ratio(sent.all_at_once.p50, sent.bare_pillow.p50), 1.5),
        *(
            Target(f"A {what} while a zip is read ÷ alone, p50", _p50_ratio(sent.waits, (what, True), (what, False)), 2)
            for what in ("photo", "list")
        ),
        Target("A preview's first screen, 20,000 cards ÷ 200", _p50_ratio(sent.first_preview, 20_000, 200), NO_FASTER),
        Target("Scrolling on, 20,000 cards ÷ 200", _p50_ratio(sent.more_cards, 20_000, 200), NO_FASTER),
        Target("Dealing from 20,000 cards ÷ from 300", _ratio(*results.dealing[::-1] or (None, None)), 2),
        Target(
            "Judging a repeat full of numbers, p50 in the worst language, ms",
            max((each.p50 or 0 for each in results.comparing.values()), default=None),
            2,
        ),
        Target(
            "Textual or asyncssh imported by `--help` or `decks check`", None if imports is None else len(imports), 0
        ),
    ]


def _ratio(ours: float | None, theirs: float | None, times_theirs: int = 1) -> float | None:
    return None if ours is None or not theirs else ours / (theirs * times_theirs)


def _p50_ratio(samples: Mapping[Any, Samples], one: object, other: object) -> float | None:
    return _ratio(samples.get(one, Samples()).p50, samples.get(other, Samples()).p50)
