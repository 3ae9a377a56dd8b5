"""The terminal's TV, and reactions."""

from tests.support.players import ENTER
from tui.blocks.gallery import GalleryPictures


async def test_one_key_reacts_even_while_typing_and_every_screen_shows_it_for_a_moment(night):
    ana, bo = await night.seat("memoria", ("Ana", "Bo"), size=(40, 16))
    tv = await night.connect(f"watch {night.table.code} --tv")
    await bo.press(")")
    assert all("Bo laughs." in screen.rows[0] for screen in (ana, bo, tv))
    await night.wait(3.1)
    assert "laughs" not in ana.text + tv.text
    await ana.press(ENTER, "1", ENTER, "1", ENTER, "Once (upon)", "\x1b[19~")
    assert "Ana claps." in tv.rows[0] and "Once (upon)" in ana.text
    await bo.press("e")
    await bo.choose("Gasp")
    assert "Bo gasps." in tv.rows[0]


async def test_a_tv_opens_a_table_and_its_first_guest_hosts(night):
    tv = await night.connect("tv")
    assert "The first to join is the host." in tv.words and night.table.code in tv.text
    ana = await night.connect(f"join {night.table.code} --name Ana")
    await ana.press("b", ENTER)
    assert "round 1" in tv.words and "Board" not in tv.words
    await night.wait(4)
    assert "race to the" in tv.words
    await night.wait(9)
    assert "Board" in tv.words


async def test_a_tv_says_when_the_table_is_locked_and_hides_the_code_for_a_stream(night):
    ana = await night.connect("new amnesia --name Ana --bots 1 --set tv_code=hidden")
    tv = await night.connect(f"watch {night.table.code} --tv", (140, 42))
    assert "Ask the host for the code." in tv.words
    await ana.press("m", "8", ENTER)
    assert "The table is locked." in tv.words
    await ana.press(ENTER)
    assert night.table.status == "playing" and night.table.code.encode() not in tv.raw


async def test_a_long_story_turns_its_own_pages(night):
    ana, bo = await night.seat("memoria", ("Ana", "Bo"))
    tv = await night.connect(f"watch {night.table.code} --tv")
    await ana.press(ENTER, "1", ENTER, "1", ENTER, " ".join(f"word{number}" for number in range(300)), ENTER, ENTER)
    await bo.press("3", ENTER)
    seen = set()
    assert "word0" in tv.words and "word299" not in tv.words
    for _ in range(50):
        seen |= set(tv.words.split())
        await night.wait(4)
    assert seen >= {f"word{number}" for number in range(300)}


async def test_the_host_sees_which_line_they_hide_and_it_leaves_the_tv_at_once(night):
    ana, bo = await night.seat("memoria", ("Ana", "Bo"))
    tv = await night.connect(f"watch {night.table.code} --tv", (140, 42))
    await ana.press(ENTER)
    await night.wait(14)
    await bo.press("\t", "Rude words", ENTER)
    assert "Rude words" in tv.words
    await ana.press("m")
    await ana.choose("Hide a chat line from the TV")
    await ana.choose("Bo: Rude words")
    assert "Rude words" not in tv.words


async def test_a_widget_that_fails_costs_only_its_block(night, monkeypatch, caplog):
    def crash(*arguments):
        raise KeyError

    ana, bo = await night.seat("memoria", ("Ana", "Bo"))
    monkeypatch.setattr(GalleryPictures, "pictures", crash)
    await ana.press(ENTER)
    assert all("can't be shown" in each.words and "True, or a bluff?" in each.words for each in (ana, bo))
    caplog.clear()  # The fault was meant.
