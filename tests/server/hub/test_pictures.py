"""Photos are stored once and go by name, and their bytes reach only the seats that may see them."""

import base64
import io
import re

import pytest
from PIL import Image

from tests.support.players import ENTER, game_night
from tests.support.serving import serving
from tests.support.ssh_json import guests_of, panel, play


@pytest.fixture
def album(tmp_path):
    folder = tmp_path / "decks/family"
    folder.mkdir(parents=True)
    for number in range(4):
        Image.new("RGB", (2000, 1500), (200, 60 * number, 10)).save(folder / f"Photo {number}.jpg")
    return folder


def stored(server):
    return {path.name for path in (server.options.data / "pictures").iterdir() if not path.suffix}


async def test_json_has_the_small_image_and_the_name_of_a_large_one_and_the_store_has_only_the_name(
    album, server, guests
):
    ana, _ = await guests.table("memoria", 2, deck="family", cards=2)
    await guests.table("memoria", 2, deck="family", cards=2)
    card = panel(ana.frame, "pictures")["cards"][0]
    assert Image.open(io.BytesIO(base64.b64decode(card["image"].removeprefix("data:image/png;base64,")))).size == (
        32,
        32,
    )
    with Image.open(server.options.data / "pictures" / card["asset"]) as large:
        assert large.size == (1280, 960) and len(stored(server)) == 4
    assert not any(b"base64" in path.read_bytes() for path in server.options.data.glob("tables*"))


async def test_a_front_end_gets_no_picture_that_its_seat_may_not_see(album, tmp_path):
    async with game_night(tmp_path) as night:
        ana, _ = await night.seat("memoria", ("Ana", "Bo"), deck="family", cards=1, hands="own")
        await ana.press(ENTER)
        assert re.search(rb"48;2;(199|200|201);", ana.raw)
        sessions = [end.__self__ for end in night.services.on_close]
        given = [
            {asset for asset in night.table.deck.assets if session.pictures.thumbnail(asset)} for session in sessions
        ]
        assert [len(assets) for assets in given] == [1, 1] and given[0] != given[1]


async def test_a_picture_is_kept_while_a_deck_or_a_game_has_it_and_no_longer(album, tmp_path):
    async with serving(tmp_path) as server, guests_of(server.port) as guests:
        tokens = [guest.frame["rejoin"] for guest in await guests.table("memoria", 2, deck="family", cards=2)]
    album.rename(tmp_path / "elsewhere")
    async with serving(tmp_path) as server, guests_of(server.port) as guests:
        party = [await guests.enter(f"rejoin {token}") for token in tokens]
        assert all(card["image"] for card in panel(party[0].frame, "pictures")["cards"])
        await play(party)
        await party[0].do(command="lobby")
    async with serving(tmp_path) as server:
        assert stored(server) == set()
