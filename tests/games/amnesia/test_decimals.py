"""The deck's decimal mark reaches every part of a game that compares two phrases."""

import pytest
from msgspec.structs import replace

from decks.model import PhraseCard
from games.amnesia import memory, wording
from games.amnesia.awards import awards
from games.engine.narrow_table import NarrowTable
from games.kit.bots import Trace
from games.protocol.panels import differences
from games.protocol.requests import Refusal
from tests.support.amnesia import AmnesiaParty
from words.language import ENGLISH


def having_said(said, card, language):
    party = AmnesiaParty(verifier="server").hear_the_phrases()
    party.table.deck = replace(party.table.deck, language=language)
    party.hand.card = PhraseCard(None, card)
    party.answer("Ana", said)
    return party


@pytest.mark.parametrize(
    ("language", "said", "exact"),
    [("fr", "2500 kg", False), ("fr", "2,5 kg", True), ("en", "2500 kg", True), (None, "2500 kg", False)],
)
def test_the_verdict_and_its_comparison(language, said, exact):
    party = having_said(said, "2,500 kg", language)
    party.answer_all("declare")
    assert party.verdict.exact == exact
    assert all(piece.same for piece in party.verdict.said) == exact


@pytest.mark.parametrize(("language", "echo", "steal"), [("fr", "2,5 kg", "2500 kg"), ("en", "2500 kg", "2.5 kg")])
def test_a_steal_has_to_differ_in_the_decks_language(language, echo, steal):
    party = having_said("2,500 kg", steal, language)
    party.answer("Bo", "steal")
    with pytest.raises(Refusal, match="must be different"):
        party.answer("Bo", echo)
    party.answer("Bo", steal)
    assert [move.by for move in party.verdict.moves] == [-1, 2]


def test_the_best_bluff_marks_only_what_changed():
    party = having_said("2,5 kg de sel", "2,500 kg de riz", "fr")
    party.answer_all("declare")
    assert [said for _, said, same in awards(party.table.match, NarrowTable(party.table)).compared if not same] == [
        "sel"
    ]


@pytest.mark.parametrize(
    ("language", "card", "said", "difference"),
    [
        (None, "Pi is 3.142", "Pi is 3142", '"3142" for "3.142"'),
        ("en", "2,500 red hens", "2500 red cats", '"cats" for "hens"'),
        ("en", "2.50 kg of rice", "2.5 kg of salt", '"salt" for "rice"'),
        ("en", "Buy 2.50 kg", "Sell 2.5 kg", '"Sell" for "Buy"'),
        ("fr", "Voici 12 500 oies", "Voilà 12500 oies", '"Voilà" for "Voici"'),
        ("fr", "12 500 oies", "12 600 oies", '"12 600" for "12 500"'),
    ],
)
def test_the_reveal_points_at_the_change(language, card, said, difference):
    assert ENGLISH.say(differences(wording.compare(card, said, language))) == difference


def test_a_bot_hears_numbers_in_the_decks_language():
    assert memory.chance_noticed(Trace("2,500 kg"), "2,5 kg", 1, "fr") == 0
    assert memory.chance_noticed(Trace("2,500 kg"), "2500 kg", 1, "fr") > 0
