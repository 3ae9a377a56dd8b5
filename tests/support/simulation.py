"""A seeded game through a real hub and store, with all that can go wrong going wrong at random."""

import asyncio
import logging
from collections import Counter
from contextlib import suppress
from random import Random

from games.engine import events, play
from games.engine.events import Plan
from games.engine.registry import GAMES
from games.engine.timing import SLACK
from games.protocol.panels import Verdict
from games.protocol.requests import Answer, Command, Refusal, Say
from server.hub.hub import Guest, Hub
from server.hub.store import Store
from tests.support.chance import any_answer, any_settings
from tests.support.clock import ManualClock
from tests.support.faults import InjectedFault, failing
from tests.support.party import CATALOG, GRACE
from tests.support.secrecy import leaks
from words.message import msg

MOST_CALM_STEPS = 20_000
SECRETS_CHECKED = 0.05  # The share of steps: a check costs as much as twenty moves.


HOOKS = (
    "asks",
    "answer",
    "timeout",
    "is_done",
    "scene",
    "scores",
    "sides",
    "bot",
    "mutes",
    "spectator_question",
    "stop",
)


class _Crashes(logging.Handler):
    """The hub contains a crash and logs it. Unless the simulation threw it in, that is a failure."""

    def __init__(self):
        super().__init__(logging.ERROR)
        self.errors = []

    def emit(self, record):
        if record.exc_info:
            self.errors.append(record.exc_info[1])


def simulate(seed, folder):
    """Gives a count of what happened. Raises AssertionError if a promise is broken."""
    evening, logger = _Evening(seed, folder / f"{seed}.sqlite3"), logging.getLogger("server")
    logger.addHandler(evening.crashes)
    try:
        asyncio.run(evening.play())
    finally:
        evening.close()
        logger.removeHandler(evening.crashes)
    return evening.counts


class _Evening:
    def __init__(self, seed, path):
        self.luck, self.path, self.counts = Random(seed), path, Counter()
        self.game = list(GAMES)[seed % len(GAMES)]
        self.clock, self.crashes = ManualClock(), _Crashes()

    def close(self):
        self.hub.writer.close()
        self.hub.store.close()

    @property
    def live(self):
        return next(iter(self.hub.tables.values()), None)

    @property
    def table(self):
        return self.live.table

    async def play(self):
        await self._new_hub()
        await self._open()
        mishaps = {
            self._drop: 6,
            self._return: 12,
            self._wait: 8,
            self._reload: 2,
            self._chat: 3,
            self._leave: 1,
            self._remove: 1,
            self._arrive: 2,
            self._watch: 1,
            self._share_a_device: 2,
            self._come_back_by_name: 1,
            self._control: 5,
            self._use_the_menu: 12,
            self._overtake_a_timer: 5,
            self._passing_fault: 2,
            self._lasting_fault: 0.3,
        }
        for _ in range(self.luck.randint(20, 400)):
            if self.live and self.table.status == "playing":
                await self._step(self.luck.choices([self._move, *mishaps], [100, *mishaps.values()])[0])
        for _ in range(MOST_CALM_STEPS):
            if self.live is None or self.table.status != "playing":
                self.counts["games ended" if self.live else "tables closed when the last person left"] += 1
                return
            await self._step(self._calm_down)
        raise AssertionError(f"The game never ended: {self.table}")

    async def _new_hub(self):
        store = Store(self.path)
        store.db.execute("PRAGMA synchronous = OFF")  # It is the process that dies here, never the machine.
        self.hub = Hub(store, self.clock, CATALOG, GRACE, 10, self.luck)
        await self.hub.start()

    async def _open(self):
        while self.live is None:
            settings = any_settings(self.game, self.luck)
            bots = self.luck.choice([0, 0, 1, 2]) * (settings.get("mode") != "spoken")
            host = await self.hub.open(Plan(self.game, settings, bots), self._guest())
            for _ in range(self.luck.randint(1, 5)):
                await self.luck.choice([self._arrive, self._arrive, self._share_a_device])()
            with suppress(Refusal):
                await self._anyone().send(Command("write", text="A phrase from the room"))
            if prompt := host.frame().prompt:
                await host.send(Answer(prompt.token, "start"))
            else:
                for link in self._seated():
                    await link.send(Command("leave"))

    async def _step(self, act):
        scores, self.verdict_is_shown = GAMES[self.game].scores(self.table.match).copy(), True
        players = [seat.id for seat in self.table.players]
        await act()
        await self.hub.settled()
        while self.crashes.errors:
            if not isinstance(error := self.crashes.errors.pop(), InjectedFault):
                raise AssertionError("The server crashed.") from error
            self.counts["faults thrown in"] += 1
        if self.live:
            present = {seat.id for seat in self.table.roster.everyone if seat.human and not seat.away}
            connected = [seat.id for known_by in self.live.connections for seat in self.table.roster.sharing(known_by)]
            assert sorted(present) == sorted(connected), "A seat and its connection have parted."
        if self.live and self.table.match:
            self._check_waiting()
            self._check_scores(scores, players)
            if self.luck.random() < SECRETS_CHECKED:
                found, tried = leaks(self.table, CATALOG)
                assert not found, found
                self.counts["secrets changed"] += len(tried)

    def _check_waiting(self):
        """Somebody can move, or a clock will; if not, every screen says why."""
        frames = [link.frame() for link in self.live.connections.values()]
        if self.table.status != "playing" or any(frame.prompt for frame in frames):
            assert all(frame.prompt or frame.headline for frame in frames)
        elif play.deadline(self.table) is None or not self.table.roster.attended:
            assert all(frame.notice for frame in frames), f"The game is stuck, and does not say why: {self.table}"
            self.counts["waits explained on screen"] += bool(frames)

    def _check_scores(self, before, players):
        """Nobody scores twice: a score changes only as the verdict on screen says."""
        after = GAMES[self.game].scores(self.table.match)
        changes = {(before[seat], after[seat]) for seat in before.keys() & after if before[seat] != after[seat]}
        frames = [link.frame() for link in self._seated() if link.seat in players]
        if changes and frames and self.verdict_is_shown:
            assert changes <= {(move.before, move.after) for move in frames[0].panel(Verdict).moves}

    def _guest(self):
        number, client = self.luck.randrange(100), self.luck.choice(["app", "app", "plain", "json"])
        return Guest("192.0.2.9", f"key {number % 9}", client, f"P{number}", program=client == "json")

    def _seated(self):
        return [link for link in self.live.connections.values() if self.table.seat(link.seat).role != "watcher"]

    def _anyone(self):
        if not self.live.connections:
            raise Refusal("nobody", msg("Nobody is connected."))
        return self.luck.choice(list(self.live.connections.values()))

    async def _as_host(self, command, **arguments):
        with suppress(Refusal):
            hosts_device = self.table.roster.sharing(self.table.roster.host)
            for host in filter(None, [self.live.connections.get(seat.id) for seat in hosts_device]):
                await host.send(Command(command, **arguments))
                self.counts[f"host: {command}"] += 1
                self.verdict_is_shown &= command != "undo"

    async def _move(self, docile=0.8):
        asked = [
            (link, frame) for link in self.live.connections.values() if (frame := link.frame()).prompt or frame.guess
        ]
        if not any(frame.prompt for _, frame in asked):
            await self._wait()
            return
        link, frame = self.luck.choice(asked)
        prompt = frame.prompt or frame.guess
        await link.send(Answer(prompt.token, any_answer(prompt, self.luck, docile)))
        self.counts["moves"] += 1

    async def _wait(self):
        soonest = min((alarm.when for alarm in self.clock.alarms), default=float("inf"))
        gap, wait = max(0, soonest - self.clock.now()), self.luck.uniform(0, 90)
        # A timer within `SLACK` of its end counts as over, so stopping that short of one would make the next move late.
        self.clock.advance(gap if wait >= gap - SLACK else wait)
        await self.hub.settled()

    async def _drop(self):
        with suppress(Refusal):
            self._anyone().hang_up()
            await self.hub.settled()
            self.counts["drops"] += 1

    async def _return(self):
        """By token, and now and then before the server has noticed the drop."""
        people = [seat for seat in self.table.seats if seat.human]
        seat = self.luck.choice([seat for seat in people if seat.away] or people)
        link = await self.hub.resume(*self.hub.seat_with_token(seat.rejoin), self._guest())
        assert seat.name in (link.frame().you, *link.frame().sharing)
        self.counts["returns"] += 1

    async def _leave(self):
        with suppress(Refusal):
            await self._anyone().send(Command("leave"))
            self.counts["leavers"] += 1

    async def _remove(self):
        await self._as_host("kick", seat=self.luck.choice(self.table.roster.everyone).name)

    async def _arrive(self, watching=False):
        with suppress(Refusal):
            await self.hub.join(self.live, self._guest(), watching)
            self.counts["latecomers"] += self.table.status == "playing"

    async def _share_a_device(self):
        with suppress(Refusal):
            names = [self._guest().name, *(seat.name for seat in self.table.seats if seat.away)]
            await self._anyone().send(Command("add_seat", text=self.luck.choice(names)))
            self.counts["seats added to a device"] += 1

    async def _watch(self):
        await self._arrive(watching=True)

    async def _chat(self):
        with suppress(Refusal):
            await self._anyone().send(Say("Hmm"))

    async def _control(self):
        names = [seat.name for seat in self.table.seats]
        commands = (
            ["resume"]
            if self.table.clock.paused or self.table.clock.faulty
            else ["pause", "skip", "skip", "undo", "undo", "order", "host"]
        )
        await self._as_host(
            self.luck.choice(commands), seat=self.luck.choice(names), seats=self.luck.sample(names, len(names))
        )

    async def _use_the_menu(self):
        """Anything that a seat is offered must be accepted."""
        rarer = ("end", "kick", "pause", "lock", "set", "order", "host", "skip", "undo", "add_seat")
        offers = [
            (each, c)
            for each in self.live.connections.values()
            for c in each.frame().controls
            if c.command not in rarer
        ]
        if offers:
            command = self.luck.choice(sorted({control.command for _, control in offers}))
            connection, control = self.luck.choice([offer for offer in offers if offer[1].command == command])
            argument = control.prompt and (
                f"P{self.luck.random()}" if command == "rename" else any_answer(control.prompt, self.luck)
            )
            await connection.send(control.request(argument))
            self.verdict_is_shown = command not in ("uphold", "forgive", "take_back")  # These take a verdict back.
            self.counts[f"menu: {command}"] += 1

    async def _come_back_by_name(self):
        if away := [seat for seat in self.table.seats if seat.away]:
            with suppress(Refusal):
                await self.hub.join(self.live, Guest("192.0.2.9", name=self.luck.choice(away).name))

    async def _overtake_a_timer(self):
        """Something is handled just after a timer fell due, and before it has fired."""
        due = min((alarm.when for alarm in self.clock.alarms), default=0) - self.clock.now()
        if 0 < due < 300:
            self.clock.run_late(due + self.luck.choice([0.001, 0.5, 30]))
            self.verdict_is_shown = False  # The timer may bring a verdict, and the event go past it.
            with suppress(Refusal):
                await self.luck.choice([self._move, self._control, self._drop, self._return, self._leave])()
            self.clock.advance(0)
            self.counts["timers overtaken"] += 1

    async def _passing_fault(self):
        """It costs that one move, and everyone is told."""
        before = self.table
        with failing(self.game, self.luck.choice(HOOKS), times=1):
            try:
                await self._move()
            except Refusal as refusal:
                assert refusal.code == "fault" and self.table is before
                assert all(each.frame().notice for each in self.live.connections.values())
        self.verdict_is_shown = False  # The fault may have been in a view.
        await self.live.apply(events.Tick())

    async def _lasting_fault(self):
        """Whatever goes on failing, the table stays open, people come and go, and the host has a way out."""
        code, self.verdict_is_shown = self.table.code, False
        with failing(self.game, self.luck.choice(HOOKS)):
            for _ in range(12):
                with suppress(Refusal):
                    await self.luck.choice([self._move, self._wait, self._drop, self._chat])()
            while any(seat.away for seat in self.table.seats):
                await self._return()
            assert list(self.hub.tables) == [code]
            self.counts["tables paused by a fault"] += self.table.clock.faulty
            if self.table.status == "playing" and self.luck.random() < 0.2:
                await self._as_host("end")
                assert self.table.status == "over"
        if self.table.clock.faulty:
            await self._as_host(self.luck.choice(["resume", "skip", "restart"]))
            assert not self.table.clock.faulty
        await self.live.apply(events.Tick())

    async def _reload(self):
        """The server dies with no goodbye, and is back some hours later."""
        told = self.table
        self.close()
        self.clock = ManualClock(self.clock.now() + self.luck.uniform(0, 20_000))
        reopened = Store(self.path)
        assert reopened.load() == [told], "A move was lost."
        reopened.close()
        await self._new_hub()
        if self.live:
            assert (self.table.match, self.table.clock.played) == (told.match, told.clock.played), (
                "The game ran on meanwhile."
            )
        self.counts["reloads"] += 1

    async def _calm_down(self):
        """Everyone comes back and plays on."""
        if any(seat.away for seat in self.table.seats):
            await self._return()
        elif self.table.clock.paused or self.table.clock.faulty:
            await self._as_host("resume")
        elif idle := [each for each in self._seated() if each.frame().idle]:
            await idle[0].send(Command("here"))
            self.counts["idlers woken"] += 1
        elif self._seated()[0].frame().status == "paused":
            await self._arrive()
        else:
            await self._move(docile=0.97)
