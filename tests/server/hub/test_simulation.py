"""The quick run of the simulation. `make simulate` is the long one."""

from collections import Counter

import pytest

from server.hub.store import Store
from tests.support.simulation import simulate


@pytest.mark.parametrize("first_seed", range(0, 40, 10))
def test_games_survive_drops_removals_and_restarts(tmp_path, first_seed):
    counts = sum((simulate(seed, tmp_path) for seed in range(first_seed, first_seed + 10)), Counter())
    assert all(counts[what] for what in ("games ended", "drops", "returns", "leavers", "reloads", "secrets changed"))
    assert counts["timers overtaken"] and counts["faults thrown in"] and counts["seats added to a device"]


def test_the_simulation_notices_a_lost_move(tmp_path, monkeypatch):
    save = Store.save
    monkeypatch.setattr(Store, "save", lambda store, table, before: table.clock.step < 2 and save(store, table, before))
    with pytest.raises(AssertionError, match="A move was lost"):
        for seed in range(10):
            simulate(seed, tmp_path)
