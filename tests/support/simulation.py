"""A seeded game through a real hub and store, with all that can go wrong going wrong at random."""

import logging
from collections import Counter
from contextlib import suppress
from random import Random

from games.engine import play
from games.engine.events import Plan
from games.engine.registry import GAMES
from games.protocol.panels import Verdict
from games.protocol.requests import Answer, Command, Refusal, Say
from server.hub.hub import Guest, Hub
from server.hub.store import Store
from tests.support.chance import any_answer, any_settings
from tests.support.clock import ManualClock
from tests.support.party import CATALOG, GRACE
from tests.support.secrecy import leaks

MOST_CALM_STEPS = 20_000
SECRETS_CHECKED = 0.05  # The share of steps: a check costs as much as twenty moves.


class _FailOnError(logging.Handler):
    """The hub contains a table's crash and logs it. Here that is a failure."""

    def emit(self, record):
        raise AssertionError(record.getMessage()) from (record.exc_info[1] if record.exc_info else None)


def simulate(seed, folder):
    """Gives a count of what happened. Raises AssertionError if a promise is broken."""
    handler, logger = _FailOnError(logging.ERROR), logging.getLogger("server")
    logger.addHandler(handler)
    evening = _Evening(seed, folder / f"{seed}.sqlite3")
    try:
        evening.play()
    finally:
        evening.hub.store.close()
        logger.removeHandler(handler)
    return evening.counts


class _Evening:
    def __init__(self, seed, path):
        self.luck, self.path, self.counts = Random(seed), path, Counter()
        self.game = list(GAMES)[seed % len(GAMES)]
        self.clock = ManualClock()
        self.hub = self._new_hub()

    @property
    def live(self):
        return next(iter(self.hub.tables.values()), None)

    @property
    def table(self):
        return self.live.table

    def play(self):
        self._open()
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
            self._control: 5,
        }
        for _ in range(self.luck.randint(20, 400)):
            if self.live and self.table.status == "playing":
                self._step(self.luck.choices([self._move, *mishaps], [100, *mishaps.values()])[0])
        for _ in range(MOST_CALM_STEPS):
            if self.live is None or self.table.status != "playing":
                self.counts["games ended" if self.live else "tables closed when the last person left"] += 1
                return
            self._step(self._calm_down)
        raise AssertionError(f"The game never ended: {self.table}")

    def _new_hub(self):
        store = Store(self.path)
        store.db.execute("PRAGMA synchronous = OFF")  # It is the process that dies here, never the machine.
        return Hub(store, self.clock, CATALOG, GRACE, 10, self.luck)

    def _open(self):
        while self.live is None:
            settings = any_settings(self.game, self.luck)
            bots = self.luck.choice([0, 0, 1, 2]) * (settings.get("mode") != "spoken")
            host = self.hub.open(Plan(self.game, settings, bots), self._guest())
            for _ in range(self.luck.randint(1, 5)):
                self._arrive()
            with suppress(Refusal):
                self._anyone().send(Command("write", text="A phrase from the room"))
            if prompt := host.frame().prompt:
                host.send(Answer(prompt.token, "start"))
            else:
                for link in self._seated():
                    link.send(Command("leave"))

    def _step(self, act):
        scores, self.undone = GAMES[self.game].scores(self.table.match).copy(), False
        players = [seat.id for seat in self.table.players]
        act()
        if self.live:
            self._check_waiting()
            self._check_scores(scores, players)
            if self.luck.random() < SECRETS_CHECKED:
                found, tried = leaks(self.table, CATALOG)
                assert not found, found
                self.counts["secrets changed"] += len(tried)

    def _check_waiting(self):
        """Somebody can move, or a clock will; if not, every screen says why."""
        frames = [link.frame() for link in self.live.links.values()]
        if self.table.status != "playing" or any(frame.prompt for frame in frames):
            assert all(frame.prompt or frame.headline for frame in frames)
        elif play.deadline(self.table) is None or not self.table.attended:
            assert all(frame.notice for frame in frames), f"The game is stuck, and does not say why: {self.table}"
            self.counts["waits explained on screen"] += bool(frames)

    def _check_scores(self, before, players):
        """Nobody scores twice: a score changes only as the verdict on screen says."""
        after = GAMES[self.game].scores(self.table.match)
        changes = {(before[seat], after[seat]) for seat in before.keys() & after if before[seat] != after[seat]}
        frames = [link.frame() for link in self._seated() if link.seat in players]
        if changes and frames and not self.undone:
            assert changes <= {(move.before, move.after) for move in frames[0].panel(Verdict).moves}

    def _guest(self):
        return Guest("192.0.2.9", client="json", name=f"P{self.luck.randrange(100)}")

    def _seated(self):
        return [link for link in self.live.links.values() if self.table.seat(link.seat).role != "watcher"]

    def _anyone(self):
        if not self.live.links:
            raise Refusal("Nobody is connected.")
        return self.luck.choice(list(self.live.links.values()))

    def _as_host(self, command, **arguments):
        with suppress(Refusal):
            if host := self.live.links.get(self.table.host):
                host.send(Command(command, **arguments))
                self.counts[f"host: {command}"] += 1
                self.undone = command == "undo"

    def _move(self, docile=0.8):
        asked = [(link, frame) for link in self.live.links.values() if (frame := link.frame()).prompt or frame.guess]
        if not any(frame.prompt for _, frame in asked):
            self._wait()
            return
        link, frame = self.luck.choice(asked)
        prompt = frame.prompt or frame.guess
        link.send(Answer(prompt.token, any_answer(prompt, self.luck, docile)))
        self.counts["moves"] += 1

    def _wait(self):
        soonest = min((alarm.when for alarm in self.clock.alarms), default=float("inf"))
        self.clock.advance(max(0, min(soonest - self.clock.now(), self.luck.uniform(0, 90))))

    def _drop(self):
        with suppress(Refusal):
            self._anyone().hang_up()
            self.counts["drops"] += 1

    def _return(self):
        """By token, and now and then before the server has noticed the drop."""
        people = [seat for seat in self.table.seats if seat.human]
        seat = self.luck.choice([seat for seat in people if seat.away] or people)
        link = self.hub.resume(*self.hub.seat_with_token(seat.rejoin), self._guest())
        assert link.frame().you == seat.name
        self.counts["returns"] += 1

    def _leave(self):
        with suppress(Refusal):
            self._anyone().send(Command("leave"))
            self.counts["leavers"] += 1

    def _remove(self):
        self._as_host("kick", seat=self.luck.choice(self.table.everyone).name)

    def _arrive(self, watching=False):
        with suppress(Refusal):
            self.hub.join(self.live, self._guest(), watching)
            self.counts["latecomers"] += self.table.status == "playing"

    def _watch(self):
        self._arrive(watching=True)

    def _chat(self):
        with suppress(Refusal):
            self._anyone().send(Say("Hmm"))

    def _control(self):
        names = [seat.name for seat in self.table.seats]
        commands = ["resume"] if self.table.paused else ["pause", "skip", "skip", "undo", "undo", "order", "host"]
        self._as_host(
            self.luck.choice(commands), seat=self.luck.choice(names), seats=self.luck.sample(names, len(names))
        )

    def _reload(self):
        """The server dies with no goodbye, and is back some hours later."""
        told = self.table
        self.hub.store.close()
        self.clock = ManualClock(self.clock.now() + self.luck.uniform(0, 20_000))
        reopened = Store(self.path)
        assert reopened.load() == [told], "A move was lost."
        reopened.close()
        self.hub = self._new_hub()
        if self.live:
            assert (self.table.match, self.table.played) == (told.match, told.played), "The game ran on meanwhile."
        self.counts["reloads"] += 1

    def _calm_down(self):
        """Everyone comes back and plays on."""
        if any(seat.away for seat in self.table.seats):
            self._return()
        elif self.table.paused:
            self._as_host("resume")
        elif self._seated()[0].frame().status == "paused":
            self._arrive()
        else:
            self._move(docile=0.97)
