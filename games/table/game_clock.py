"""A table's time, and all that can stop it. All of it is saved."""

from msgspec import Struct


class GameClock(Struct):
    changed_at: float  # By the hub's clock.
    reconnect_seconds: float  # How long the game waits for somebody who has dropped.
    played: float = 0  # The game's own time, which stops whenever play is held up.
    step: int = 0  # Counts phases, to tell a prompt or a timer from the last one of its name.
    step_began: float = 0  # In the game's time. Every screen times a reveal from it.
    timers: dict[str, float] = {}  # When each ends, in the game's time.
    paused: bool = False
    faulty: bool = False  # The rules fail again and again, so they are not run until the host steps in.
    held_by: list[int] = []  # Those who have stopped this step from going on by itself.
    deserted_at: float | None = None  # When the last person dropped.
    regroup_seconds: float = 0  # How long the clock stays stopped once the first of them is back.

    def next_step(self) -> None:
        self.step += 1
        self.step_began = self.played
        self.held_by = []

    def hold(self, seat_id: int) -> None:
        self.held_by = sorted({*self.held_by, seat_id})

    def release(self, seat_id: int) -> None:
        self.held_by = [seat for seat in self.held_by if seat != seat_id]
