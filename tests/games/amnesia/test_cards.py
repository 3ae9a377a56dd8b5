"""Which cards come out: odd decks, several decks, rematches, and phrases from the room."""

import pytest

from decks.library.catalog import Catalog
from decks.model import Deck, PhraseCard
from games.amnesia.cards import pile
from games.engine import snapshot
from games.protocol.panels import Lobby
from games.protocol.requests import Refusal
from tests.support.amnesia import AmnesiaParty
from tests.support.party import CATALOG, Party
from words.language import ENGLISH


def with_deck(cards, categories=1):
    phrases = tuple(PhraseCard(f"Kind {at % categories}", f"Phrase number {at:05}") for at in range(cards))
    return {"catalog": Catalog([*CATALOG.decks.values(), Deck("own", "amnesia", phrases)]), "deck": "own"}


def dealt(party):
    party.answer_all("roll", "category")
    return [hand.card.easy for hand in party.table.match.hands]


@pytest.mark.parametrize(("categories", "offered"), [(1, 1), (4, 4), (9, 6)])
def test_the_dies_faces_share_few_categories_and_draw_six_of_many(categories, offered):
    party = AmnesiaParty(on={"Ana": 4}, **with_deck(36, categories))
    assert len(party.table.match.faces) == 6 and len(party.options("Ana")) == offered


def test_a_deck_too_small_for_the_table_is_said_to_be_so():
    party = Party("amnesia", **with_deck(2))
    assert party.asked() == {} and "too small: 2 phrases for 3 pawns" in party.frame("Bo").headline


def test_a_deck_that_runs_through_comes_round_again_never_with_one_card_in_two_hands():
    party = AmnesiaParty(**with_deck(3, categories=2))
    for _ in range(4):
        party.place(Ana=0, Bo=0, Chidi=0)
        assert len(set(dealt(party))) == 3
        party.hear_the_phrases().finish_the_round()


def test_a_table_that_plays_again_gets_cards_it_has_not_seen():
    party, seen = AmnesiaParty(**with_deck(12)), []
    for _ in range(4):
        seen += dealt(party)
        party.command("Ana", "end")
        party.command("Ana", "rematch")
    assert len(set(seen)) == 12


def test_a_deck_with_no_hard_phrases_or_long_shots_borrows_them():
    party = AmnesiaParty(level="2", **with_deck(6)).hear_the_phrases()
    assert party.hand.text.startswith("Phrase number")
    assert [*pile(party.table.deck, "Long Shot").cards.values()] == CATALOG.decks["classic"].categories["Long Shot"]


def test_a_large_deck_does_not_make_a_saved_move_larger():
    small, large = (AmnesiaParty(**with_deck(cards)).hear_the_phrases() for cards in (10, 10_000))
    assert abs(len(snapshot.dump(large.table)) - len(snapshot.dump(small.table))) < 10


@pytest.mark.parametrize("seed", range(4))
def test_a_phrase_from_the_room_goes_to_somebody_else_and_its_author_verifies_and_is_named(seed):
    party = AmnesiaParty(4, seed=seed)
    party.command("Ana", "end")
    party.command("Ana", "lobby")
    party.command("Dee", "write", text="Ana irons her socks")
    assert "irons" in party.wire("Dee") and "irons" not in party.wire("Ana")
    party.start()
    while party.hear_the_phrases().hand.text != "Ana irons her socks":
        party.place(Ana=0, Bo=0, Chidi=0, Dee=0)
        party.turn(exact=True)
        party.go_on()
    assert party.speaker != "Dee" and party.verifier == "Dee"
    party.turn(exact=True)
    assert party.verdict.author == "Dee"


@pytest.mark.parametrize(("text", "cause"), [("!!", "some words"), ("x" * 201, "at most 200"), ("ONE", "already")])
def test_a_bad_phrase_is_refused(text, cause):
    party = Party("amnesia")
    party.command("Bo", "write", text="one")
    with pytest.raises(Refusal, match=cause):
        party.command("Bo", "write", text=text)


@pytest.mark.parametrize(("language", "exact"), [(None, True), ("es", True), ("en", False)])
def test_a_repeat_is_judged_in_the_decks_language(language, exact):
    phrases = tuple(PhraseCard(None, f"{name} once") for name in ("Ana", "Bo"))
    catalog = Catalog([Deck("own", "amnesia", phrases, language=language)])
    party = AmnesiaParty(2, catalog=catalog, deck="own").hear_the_phrases()
    party.answer("Ana", party.hand.text.replace("once", "11"))
    party.answer("Bo", "pass")
    assert party.verdict.exact == exact


def test_a_french_deck_borrows_french_long_shots():
    deck = Deck("own", "amnesia", (PhraseCard(None, "Le chat dort"),), language="fr")
    assert [*pile(deck, "Long Shot").cards.values()] == CATALOG.decks["classique"].categories["Long Shot"]


@pytest.mark.parametrize("seed", range(10))
def test_no_card_comes_twice_while_another_is_undealt(seed):
    phrases = tuple(PhraseCard("Few" if at < 4 else "More", f"Phrase number {at:05}") for at in range(12))
    catalog = Catalog([*CATALOG.decks.values(), Deck("own", "amnesia", phrases)])
    party = AmnesiaParty(4, seed=seed, catalog=catalog, deck="own")
    cards = dealt(party)
    for _ in range(2):
        party.command("Ana", "end")
        party.command("Ana", "rematch")
        cards += dealt(party)
    assert sorted(cards) == [card.easy for card in phrases]


@pytest.mark.parametrize(
    ("cards", "said"),
    [(10, "Cards will repeat: the deck has 10, and a game deals about 27."), (90, "The deck lasts 3 games.")],
)
def test_the_lobby_says_how_long_the_deck_will_last(cards, said):
    party = Party("amnesia", 4, **with_deck(cards))
    assert ENGLISH.say(party.frame("Ana").panel(Lobby).estimate).endswith(said)
