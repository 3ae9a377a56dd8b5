"""Making and mending a deck in the terminal."""

import pytest

from decks.model import Deck, PhraseCard
from server.hub.guest_decks import NewDeck
from server.session.own_decks import OwnDecks
from tests.decks.saving import jpeg
from tests.support.players import DOWN, ENTER, RIGHT, pasted

KEY = "SHA256:ana"
CLEAR = "\x15"
END = "\x1b[F"


def stored(night):
    [deck] = night.services.hub.catalog.uploads
    return deck


async def editor_of(night, *cards, size=(80, 24)):
    if cards:
        await night.services.guest_decks.add(NewDeck("ours", KEY), Deck("ours", "amnesia", cards))
    ana = await night.connect(user="", key=KEY, size=size)
    await ana.choose("Your decks")
    await ana.sees("ours:")
    await ana.press(ENTER)
    await ana.sees("a add")
    return ana


async def back_in_the_editor(player):
    await player.sees("a add")


@pytest.mark.parametrize("size", [(40, 16), (80, 24)])
async def test_a_deck_is_started_typed_pasted_into_and_played(night, size):
    ana = await night.connect(user="", key=KEY, size=size)
    await ana.press("7", ENTER)
    await ana.sees("Start a deck of phrases")
    await ana.press(ENTER, "Dad's 60th", ENTER)
    await ana.sees("Press a to type a card")
    await ana.press("a", "1984. What a time", ENTER)
    await ana.sees("Dad's 60th: 1 card")
    await ana.press("[bold]Sighs[/]", ENTER)
    await ana.sees("Dad's 60th: 2 cards")
    await ana.press(
        pasted("Name,What they say a lot\rMum,The kettle is on\rDad,Mind the new gate\rJo,It was not me at all")
    )
    await ana.sees("Not saved yet: 3 cards")
    assert stored(night).size == 2
    await ana.press("r")
    await ana.choose("Which column says who")
    await ana.choose("Name")
    await ana.sees("Mum")
    await ana.press(ENTER)
    await ana.sees("Dad's 60th: 5 cards")
    assert stored(night).outcome.phrases[:3] == (
        PhraseCard(None, "1984. What a time"),
        PhraseCard(None, "[bold]Sighs[/]"),
        PhraseCard(None, "The kettle is on", None, "Mum"),
    )
    await night.connect('new amnesia --name Ana --bots 1 --set "deck=Dad\'s 60th"', key=KEY)
    assert night.table.settings["deck"] == "Dad's 60th"


async def test_a_card_is_changed_moved_deleted_and_put_back(night):
    ana = await editor_of(night, PhraseCard("Pets", "Sit"), PhraseCard("Work", "Stay"), PhraseCard(None, "Stay there"))
    await ana.press(ENTER, ENTER, " down", ENTER)
    await back_in_the_editor(ana)
    await ana.press(DOWN, ENTER)
    await ana.choose("Category: Work")
    await ana.choose("Pets")
    await ana.until(lambda: "Work" not in ana.words)
    await ana.press(DOWN, ENTER)
    await ana.choose("Make it level 2")
    await ana.sees("ours: 2 cards")
    cards = (PhraseCard("Pets", "Sit down"), PhraseCard("Pets", "Stay", "Stay there"))
    assert stored(night).outcome.phrases == cards
    await ana.press("k", "d")
    await ana.sees("Deleted: Sit down")
    assert stored(night).outcome.phrases == cards[1:]
    await ana.press("u")
    await ana.sees("ours: 2 cards")
    assert stored(night).outcome.phrases == cards


async def test_a_refusal_keeps_what_was_typed_and_a_second_editor_is_never_overwritten_unseen(night):
    one = await editor_of(night, PhraseCard(None, "Sit"), PhraseCard(None, "Stay"))
    other = await editor_of(night)
    await one.press(ENTER, ENTER, CLEAR, "stay!", ENTER)
    await one.sees("The deck has that card already.")
    await other.press(ENTER, ENTER, " up", ENTER)
    await back_in_the_editor(other)
    await one.press(" please", ENTER)
    await one.sees("This was changed to 'Sit up' in another window.")
    assert stored(night).outcome.phrases[0].easy == "Sit up"
    await one.press(ENTER)
    await back_in_the_editor(one)
    assert [card.easy for card in stored(night).outcome.phrases] == ["stay! please", "Stay"]


async def test_it_is_renamed_and_shared_and_says_how_to_download_it(night):
    ana = await editor_of(night, PhraseCard(None, "Sit"))
    await ana.press("m", ENTER, CLEAR, "Dad's 60th", ENTER)
    await ana.sees("Dad's 60th: 1 card")
    await ana.press("m")
    await ana.choose("Share it with every table")
    await ana.sees("Every table can play it.")
    assert (stored(night).name, stored(night).shared) == ("Dad's 60th", True)
    await ana.press("m")
    await ana.choose("Download it")
    await ana.sees("game@192.168.1.20 deck show")


async def test_every_card_of_a_long_deck_can_be_reached(night):
    ana = await editor_of(night, *(PhraseCard(None, f"Mug number {at}") for at in range(1, 20_001)))
    await ana.press(END)
    assert "Mug number 20000" in ana.words and "20,000 of 20,000" in ana.words
    await ana.press("f", "number 777", ENTER)
    await ana.sees("777 of 20,000")
    await ana.click("Mug number 779")
    assert "779 of 20,000" in ana.words


async def test_photos_are_in_a_grid_and_their_labels_can_be_changed(night, tmp_path):
    decks = OwnDecks(night.services, KEY)
    deck = await decks.create("ours", "memoria")
    for name, colour in (("Beach.jpg", "yellow"), ("IMG_2041.jpg", "blue")):
        (tmp_path / name).write_bytes(jpeg(colour))
        await decks.add_photo(deck.id, tmp_path / name, name)
    ana = await editor_of(night)
    assert any("Beach" in row and "Photo 2" in row for row in ana.rows)
    await ana.press(RIGHT, ENTER, ENTER, CLEAR, "The lake", ENTER)
    await back_in_the_editor(ana)
    assert [card.white.label for card in stored(night).outcome.pictures] == ["Beach", "The lake"]


async def test_an_old_upload_that_is_in_doubt_is_previewed_once(night):
    old = '{"format":3,"game":"amnesia","owner":"SHA256:ana"}\nOur jokes\n\nSit down\nStay there\nGo home\n'
    (night.services.options.decks / "ours.upload").write_text(old)
    await night.services.decks.read_new_files()
    ana = await night.connect(user="", key=KEY)
    await ana.choose("Your decks")
    await ana.sees("ours: 3 cards")
    await ana.press(ENTER)
    await ana.sees("Yes: 'Our jokes'")
    await ana.click("Is there a header")
    await ana.choose("No, it starts")
    await ana.sees("Not saved yet: 4 cards")
    await ana.press(ENTER)
    await ana.sees("ours: 4 cards")
    assert "Not saved yet" not in (await editor_of(night)).words


async def test_a_guest_with_no_key_is_told_why_they_have_no_decks(night):
    ana = await night.connect("new amnesia --name Ana")
    await ana.press("m")
    await ana.choose("Your decks")
    await ana.sees("You came with no SSH key")
