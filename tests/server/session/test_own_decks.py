"""What an editor does to a guest's decks, on a real server's disk."""

import asyncio
from functools import partial

import pytest
from PIL import ExifTags, Image

from decks.library import edits, uploads
from decks.pictures import PictureStoreError
from games.protocol.requests import Refusal
from server.hub.deck_drafts import LASTS
from server.session.own_decks import OwnDecks
from tests.decks.saving import jpeg, zipped
from tests.support.serving import serving
from tests.support.ssh_json import eventually, new_key
from words.message import NOTHING

ANA = "SHA256:ana"
PHOTOS = zipped({"Gran.jpg": jpeg("red"), "Rex.jpg": jpeg("blue")})


@pytest.fixture
def ana(server):
    return OwnDecks(server, ANA)


@pytest.fixture
def bo(server):
    return OwnDecks(server, "SHA256:bo")


@pytest.fixture
def send(tmp_path):
    async def send(decks, name, data):
        (tmp_path / "sent").write_bytes(data)
        preview = await decks.preview_file(tmp_path / "sent", "sent", None, lambda *_: None)
        return await decks.confirm(preview.id, name)

    return send


async def old_upload(server, game, data):
    header = f'{{"format":3,"game":"{game}","owner":"{ANA}"}}\n'
    (server.options.decks / "old.upload").write_bytes(header.encode() + data)
    await server.decks.read_new_files()
    (deck,) = server.hub.catalog.uploads
    return deck


def on_disk(server):
    files = [*server.options.decks.rglob("*"), *server.decks.pictures.folder.glob("*")]
    return b"".join(path.read_bytes() for path in files if path.is_file())


async def test_two_editors_at_once_lose_nothing(server, ana, send):
    deck = await send(ana, "ours", b"Sit\nStay")
    changes = [
        partial(edits.change_card, number=1, field="easy", before="Sit", text="Sit down"),
        partial(edits.change_card, number=1, field="reference", before="", text="Bo"),
        partial(edits.delete_card, number=2),
        partial(edits.add_card, text="Heel"),
    ]
    await asyncio.gather(*(OwnDecks(server, ANA).change(deck.id, change) for change in changes))
    cards = uploads.load(deck.path).deck.phrases
    assert [(card.easy, card.reference) for card in cards] == [("Sit down", "Bo"), ("Heel", None)]


async def test_of_two_owners_who_share_one_name_at_once_one_is_refused(server, ana, bo, send, monkeypatch):
    decks = {owner: await send(owner, "ours", b"Sit") for owner in (ana, bo)}
    in_a_thread = server.decks.in_a_thread
    both = asyncio.Barrier(2)
    waiting = []

    async def in_step(work):
        if work != server.decks.library.scan and len(waiting) < 2:
            waiting.append(work)
            await both.wait()
        return await in_a_thread(work)

    monkeypatch.setattr(server.decks, "in_a_thread", in_step)
    await asyncio.gather(*(owner.share(deck.id, True) for owner, deck in decks.items()), return_exceptions=True)
    assert sorted(deck.shared for deck in server.hub.catalog.uploads) == [False, True]


async def test_nobody_else_can_see_or_change_a_deck_even_if_it_is_shared(ana, bo, send, tmp_path):
    deck = await ana.share((await send(ana, "family", PHOTOS)).id, True)
    await ana.delete_card(deck.id, 2)
    with (tmp_path / "copy").open("wb") as file:
        for attempt in (
            partial(bo.delete_card, deck.id, 1),
            partial(bo.put_back, deck.id, 2),
            partial(bo.rename, deck.id, "mine"),
            partial(bo.share, deck.id, False),
            partial(bo.download, deck.id, file),
            partial(bo.remove, deck.id),
        ):
            with pytest.raises(Refusal, match="not here"):
                await attempt()
    asset = deck.upload.pictures[1].white.asset
    assert ana.may_see(asset) and not bo.may_see(asset)


async def test_an_empty_deck_can_be_filled_and_renamed_and_lasts(tmp_path):
    async with serving(tmp_path) as server:
        ana = OwnDecks(server, ANA)
        deck = await ana.create("ours", "amnesia")
        await ana.create("taken", "memoria")
        await ana.confirm((await ana.preview_text("Sit\nStay", deck.id)).id)
        for name in ("TAKEN", "classic"):
            with pytest.raises(Refusal):
                await ana.rename(deck.id, name)
        await ana.rename(deck.id, "Dad's 60th")
    async with serving(tmp_path) as server:
        assert [(deck.name, deck.size) for deck in await OwnDecks(server, ANA).all()] == [
            ("Dad's 60th", 2),
            ("taken", 0),
        ]


async def test_a_zip_is_stored_without_its_originals(server, ana, send):
    exif = Image.Exif()
    exif[ExifTags.Base.Artist] = "a secret"
    data = zipped({"a/IMG_0001.jpg": jpeg("red", exif=exif), "a/Jo.jpg": jpeg("blue"), "b/Jo.jpg": jpeg("green")})
    deck = await send(ana, "trip", data)
    assert [card.white.label for card in deck.outcome.pictures] == ["Photo 1", "Jo", "Jo"]
    assert b"a secret" in data and b"a secret" not in on_disk(server)


@pytest.mark.parametrize("is_old", [False, True])
async def test_a_deleted_photo_is_gone_from_the_disk_and_can_still_be_put_back(server, ana, send, clock, is_old):
    deck = await (old_upload(server, "memoria", PHOTOS) if is_old else send(ana, "family", PHOTOS))
    asset = deck.upload.pictures[1].white.asset
    files = server.decks.pictures.files(asset)
    await ana.delete_card(deck.id, 1)
    await eventually(lambda: clock.advance(1) or not list(server.decks.pictures.folder.glob(f"{asset}*")))
    assert not any(data in on_disk(server) for data in (*files, jpeg("red")))
    assert (await ana.put_back(deck.id, 1)).upload == deck.upload
    assert server.decks.pictures.files(asset) == files and (deck.path / asset).read_bytes() == files[0]


async def test_a_deleted_card_is_forgotten_after_a_while(ana, send, clock):
    deck = await send(ana, "ours", b"Sit\nStay")
    await ana.delete_card(deck.id, 1)
    clock.advance(LASTS)
    with pytest.raises(Refusal, match="too long ago"):
        await ana.put_back(deck.id, 1)


async def test_photos_with_odd_labels_are_downloaded_and_read_back_the_same(ana, send, tmp_path):
    labels = [
        "IMG_2041",
        "a/b\\c: d?",
        ".hidden",
        "__MACOSX/",
        "...",
        "Zoë 海滩 🐶",
        "Jo",
        "jo",
        "snake_case",
        "é" * 60,
    ]
    deck = await ana.create("first", "memoria")
    for number, label in enumerate(labels, 1):
        (tmp_path / "photo").write_bytes(jpeg((25 * number, 0, 0)))
        await ana.add_photo(deck.id, tmp_path / "photo", "Gran.jpg")
        deck = await ana.change(
            deck.id, partial(edits.change_card, number=number, field="label", before="Gran", text=label)
        )
    with (tmp_path / "copy.zip").open("wb") as file:
        await ana.download(deck.id, file)
    again = await send(ana, "second", (tmp_path / "copy.zip").read_bytes())
    assert [card.white.label for card in again.outcome.pictures] == labels
    assert again.outcome.pictures == deck.outcome.pictures


@pytest.mark.parametrize(
    "data",
    [b"en,fr\ncat,chat\ndog,chien", b'[{"en": "cat", "fr": "chat"}, {"en": "dog", "fr": "chien"},]'],
    ids=["CSV", "broken JSON"],
)
async def test_an_unsure_old_upload_is_previewed_once_and_can_be_read_another_way(server, ana, data):
    deck = await old_upload(server, "amnesia", data)
    preview = await ana.preview_original(deck.id)
    assert preview.deck.phrases == deck.outcome.phrases
    assert await ana.preview_original(deck.id) is None and not uploads.load(deck.path).unchecked
    await ana.choose(preview.id, "column", "2")
    assert [card.easy for card in (await ana.confirm(preview.id)).outcome.phrases][-2:] == ["chat", "chien"]
    assert (deck.path / uploads.ORIGINAL).read_bytes().endswith(data)


async def test_adding_to_a_deck_that_cannot_be_read_for_a_moment_loses_none_of_it(server, guests, monkeypatch):
    def fail(*arguments):
        raise PictureStoreError(NOTHING)

    key = new_key()
    await guests.run("deck add family", b"One fine line\nTwo fine lines\n", key=key)
    (stored,) = server.options.decks.glob("*/deck.json")
    before = stored.read_bytes()
    monkeypatch.setattr(uploads, "share_photos", fail)
    stored.touch()
    status, _, error = await guests.run("deck add family --add", b"Three fine lines\n", key=key)
    assert status == 1 and "can't be read now" in error and stored.read_bytes() == before


async def test_a_card_that_is_deleted_from_an_upgraded_deck_leaves_the_disk(server):
    old = b'{"format":3,"game":"amnesia","owner":"k"}\nFirst line here\nQuokka line here\nThird line here\n'
    (server.options.decks / "family.upload").write_bytes(old)
    for _ in range(2):
        await server.decks.read_new_files()
    own = OwnDecks(server, "k")
    (deck,) = await own.all()
    assert (await own.delete_card(deck.id, 2)).size == 2
    assert [file for file in server.options.decks.glob("*/*") if b"Quokka" in file.read_bytes()] == []
