"""The home screen's lists of a key's albums and decks."""

from collections.abc import Awaitable, Callable

from games.protocol.album import ListedAlbum
from games.protocol.frames import GO_BACK, Option, Prompt
from server.session import own_albums
from server.session.directions import Directions
from server.session.services import Services
from words.message import Message, listing, msg, plural, verbatim

Ask = Callable[[Prompt], Awaitable[str]]


async def look_at_albums(services: Services, key: str | None, directions: Directions, ask: Ask) -> Message | None:
    """Gives what the home screen says afterwards."""
    albums = await own_albums.listed(services.hub, key)
    if not albums:
        return msg("You have no albums here yet. Each night that you play makes one.")
    options = tuple(
        Option(str(at), f"{album.date} · {album.code}", verbatim(listing(album.guests)))
        for at, album in enumerate(albums)
    )
    chosen = await ask(Prompt("albums", msg("Which night?"), options=options, extras=(GO_BACK,)))
    if chosen == GO_BACK.id:
        return None
    return await _look_at_album(services, key, albums[int(chosen)], directions, ask)


async def _look_at_album(
    services: Services, key: str | None, album: ListedAlbum, directions: Directions, ask: Ask
) -> Message | None:
    text = msg(
        "The album is kept until {date}. To save it, run: {command}",
        date=album.kept_until,
        command=directions.to_album(album.code),
    )
    stories = (Option(story.id, msg("Take out: {story}", story=story.label), story.hint) for story in album.own_stories)
    chosen = await ask(Prompt("album", text, options=(GO_BACK, *stories)))
    if chosen == GO_BACK.id or not await _is_sure(ask, msg("Erase that story for good?"), msg("Yes, erase it")):
        return None
    await own_albums.take_story_out(services.hub, key, album.code, chosen)
    return msg("Your story is erased.")


async def look_at_decks(services: Services, key: str | None, ask: Ask) -> Message | None:
    """Gives what the home screen says afterwards."""
    decks = await services.guest_decks.of(key)
    options = (
        Option(
            f"remove:{deck.name}",
            msg("Remove {name}", name=deck.name),
            plural("{count} card", "{count} cards", deck.size),
        )
        for deck in decks
    )
    text = msg("These decks are yours. A table can play them while you sit at it.")
    name = (await ask(Prompt("decks", text, options=(GO_BACK, *options)))).partition(":")[2]
    if not name or not await _is_sure(ask, msg("Delete '{name}' for good?", name=name), msg("Yes, delete it")):
        return None
    await services.guest_decks.remove(key, name)
    return msg("Removed {name}.", name=name)


async def _is_sure(ask: Ask, question: Message, yes: Message) -> bool:
    return await ask(Prompt("confirm", question, options=(GO_BACK, Option("yes", yes)))) == "yes"
