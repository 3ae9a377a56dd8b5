"""The suite that every game in the registry passes, under random play."""

from random import Random

import pytest

from games.engine import events, snapshot, staging, view
from games.engine.registry import GAMES
from games.kit.phase import Scene
from games.kit.settings import MODE
from games.memoria.panels import OwnCards
from games.protocol.blocks import Card, Dice, Die, Note, Speech, Track
from games.protocol.requests import Answer, Command
from tests.games.example.higher import game as example
from tests.support.chance import any_answer, any_settings, every_answer
from tests.support.contract import faults_in
from tests.support.english import on_the_wire
from tests.support.faults import failing
from tests.support.memoria import MemoriaParty
from tests.support.party import Party
from tests.support.secrecy import leaks, on_the_page
from words.message import NOTHING, msg

MOST_STEPS = 3000
EVERY_GAME = pytest.mark.parametrize("game", [*GAMES, example.GAME.id])
SECRETS = {
    "amnesia": {"a card", "a judgement", "that a judgement is in", "held chat"},
    "memoria": {
        "a committed card",
        "a vote",
        "a private hand",
        "an untold story",
        "a reason",
        "an unanswered question",
    },
}


@pytest.fixture(autouse=True)
def with_the_example(monkeypatch):
    monkeypatch.setitem(GAMES, example.GAME.id, example.GAME)


def random_game(game, seed, sharing=(), **fixed):
    """Yields the party before each step, with the name of somebody who has a move, until the game ends."""
    luck = Random(seed)
    mode = {"mode": ("typed", "spoken")[seed % 2]} if MODE in GAMES[game].settings else {}
    while True:
        settings = any_settings(game, luck) | mode | fixed
        party = Party(game, luck.randint(2, 4), bots=luck.choice([0, 0, 1]), seed=seed, **settings)
        if party.asked():
            break
    party.share("Ana", *sharing).start().arrive("Wyn", watching=True)
    for _ in range(MOST_STEPS):
        if party.table.status == "over":
            return
        asked = [seat.name for seat in party.table.seats if seat.human and party.table.roster.in_hand(seat).open_prompt]
        if not asked or luck.random() < 0.02:
            party.wait(luck.uniform(0, 30) if asked else 2)
            continue
        name = luck.choice(asked)
        if luck.random() < 0.1:
            party.say(name, "Hmm")
        yield party, name
        party.answer(name, any_answer(party.frame(name).prompt, luck))
    raise AssertionError(f"The game did not end in {MOST_STEPS} steps.")


@EVERY_GAME
@pytest.mark.parametrize("seed", range(8))
def test_it_ends_with_the_leaders_winning_and_every_offered_answer_is_accepted(game, seed):
    for party, name in random_game(game, seed):
        prompt = party.frame(name).prompt
        for answer in every_answer(prompt):
            events.apply(
                party.table, events.Sent(party.id(name), Answer(prompt.token, answer)), party.now, party.catalog
            )
    scores, winners = party.scores(), party.frame("Wyn").winners
    assert winners and {scores[name] for name in winners} == {max(scores.values())}


@EVERY_GAME
@pytest.mark.parametrize("seed", range(4))
def test_saving_and_loading_at_any_step_changes_nothing(game, seed):
    for party, _ in random_game(game, seed):
        loaded = snapshot.load(snapshot.dump(party.table), party.table.deck)
        loaded.album = party.table.album  # The store saves it apart.
        seats = [seat.id for seat in loaded.roster.everyone]
        assert loaded == party.table
        assert view.views(loaded, seats, party.catalog) == view.views(party.table, seats, party.catalog)


def everyones_frames(party):
    """The TV's too."""
    viewers = [seat.id for seat in view.viewers(party.table)]
    return [each.at(party.table.clock.played) for each in view.views(party.table, viewers, party.catalog).values()]


@EVERY_GAME
@pytest.mark.parametrize("seed", range(2))
def test_every_block_is_sound_and_can_be_drawn_and_none_that_is_private_goes_to_the_tv(game, seed):
    for party, _ in random_game(game, seed):
        assert [fault for frame in everyones_frames(party) for fault in faults_in(frame)] == []
    assert [fault for frame in everyones_frames(party) for fault in faults_in(frame)] == []


@pytest.mark.parametrize(
    ("block", "fault"),
    [
        (Card(msg("Mine"), "7", region="private"), "Card: A private block was given to a TV or a spectator."),
        (Card(msg("Mine"), "7", "pink"), "Card: its colour can't be 'pink'"),
        (Card(msg("Mine"), "7", turns_at=-1), "Card: A block's times must be from 0 to 600 seconds."),
        (Speech("Ana", msg("{name}'s turn")), "Speech: 'name'"),
        (Note("not a message"), "Note: its text can't be 'not a message'"),
        (Dice((Die("Ana", 7),)), "Dice: a die has six faces"),
        (Track(msg("Go"), (), (("Nobody",),)), "Track: a pawn is nobody's"),
        ("a string", "str: that is no kind of block"),
    ],
)
def test_a_bad_block_fails_this_suite_by_name(block, fault):
    party = Party("higher").start()
    with failing("higher", "look", instead=lambda *_: [block]):
        assert faults_in(everyones_frames(party)[-1]) == [f"higher: the panel numbers gives a bad {fault}"]


@EVERY_GAME
def test_the_host_can_end_it_at_any_step(game):
    for party, _ in random_game(game, 0):
        end = events.Sent(party.table.roster.host, Command("end"))
        ended = snapshot.copy(events.apply(party.table, end, party.now, party.catalog))
        assert staging.stage_of(view.views(ended, [1], party.catalog)[1].frame).podium.at == 0


@EVERY_GAME
def test_one_seed_gives_one_game(game):
    first, second = ([snapshot.dump(party.table) for party, _ in random_game(game, 2)] for _ in range(2))
    assert first == second


@pytest.mark.parametrize(("game", "fixed"), [("amnesia", {"length": "short"}), ("memoria", {"hands": "own"})])
@pytest.mark.parametrize("wire", [on_the_wire, on_the_page])
def test_changing_a_secret_changes_no_byte_of_anybody_elses_frames(game, fixed, wire):
    tried = set()
    for seed in range(4):
        for party, _ in random_game(game, seed, **fixed):
            found, names = leaks(party.table, party.catalog, wire)
            assert found == []
            tried.update(names)
    assert tried >= SECRETS[game]


@pytest.mark.parametrize(("game", "fixed"), [("amnesia", {"length": "short"}), ("memoria", {"hands": "own"})])
@pytest.mark.parametrize(("wire", "seed"), [(on_the_wire, 1), (on_the_wire, 3), (on_the_page, 5)])
def test_no_frame_between_two_peoples_turns_at_a_shared_device_holds_a_secret(game, fixed, wire, seed):
    holder, handovers = "Ana", 0
    for party, _ in random_game(game, seed, sharing=("Yan", "Zoe"), preset="none", **fixed):
        frame = party.frame("Ana")
        (device,) = party.table.roster.devices
        if frame.you != holder:
            assert not device.handed_over
        holder = frame.you
        handovers += frame.prompt is not None and frame.prompt.id == "handover"
        assert leaks(party.table, party.catalog, wire)[0] == []
    assert handovers > 2


@pytest.mark.parametrize("wire", [on_the_wire, on_the_page])
def test_the_secrecy_check_catches_a_leak(wire):
    def careless(match, table, seat):
        return Scene(NOTHING, [OwnCards(match.telling.committed, None)])

    party = MemoriaParty(2)
    party.answer("Ana", "bluff")
    with failing("memoria", "scene", instead=careless):
        found, _ = leaks(party.table, party.catalog, wire)
    # The page is drawn from blocks, and a TV is never given a private one.
    seen_by = ["Bo"] if wire is on_the_page else ["Bo", "the TV"]
    assert found == [("a committed card", name) for name in seen_by]
