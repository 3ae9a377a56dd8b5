"""The home screen's lists of a guest's albums and decks."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from games.protocol.album import ListedAlbum
from games.protocol.frames import GO_BACK, Option, Prompt
from server.hub.hub import Guest
from server.session import own_albums
from server.session.directions import Directions
from server.session.own_decks import OwnDecks
from server.session.services import Services
from words.message import Message, listing, msg, plural, verbatim

_WHICH_TOKEN = Prompt(
    "code", msg("Type the token that you were given when you left."), "text", limit=40, blank=msg("go back")
)


@dataclass(frozen=True)
class AlbumAndDeckMenus:
    """`albums` and `decks` each return the notice that the home screen shows afterwards, if any."""

    services: Services
    guest: Guest
    directions: Directions
    ask: Callable[[Prompt], Awaitable[str]]
    explain_wait: Callable[[Message], None]

    async def albums(self) -> Message | None:
        """A guest with no key has one album for each token."""
        token = None if self.guest.key else await self.ask(_WHICH_TOKEN)
        if token == "":
            return None
        if token:
            claim = own_albums.of_token(token)
            albums = await own_albums.listed_by_token(self.services, token, self.guest.address, self.explain_wait)
        else:
            claim = own_albums.of_key(self.guest.key)
            albums = await own_albums.listed(self.services.hub, claim)
        if not albums:
            return msg("You have no albums here yet. Each night that you play makes one.")
        options = tuple(
            Option(str(index), f"{album.date} · {album.code}", verbatim(listing(album.guests)))
            for index, album in enumerate(albums)
        )
        chosen = await self.ask(Prompt("albums", msg("Which night?"), options=options, extras=(GO_BACK,)))
        if chosen == GO_BACK.id:
            return None
        return await self._album(albums[int(chosen)], claim, token)

    async def decks(self) -> Message | None:
        options = (
            Option(
                f"remove:{deck.name}",
                msg("Remove {name}", name=deck.name),
                plural("{count} card", "{count} cards", deck.size),
            )
            for deck in await self.services.guest_decks.owned_by(self.guest.key)
        )
        text = msg("These decks are yours. A table can play them while you sit at it.")
        chosen = await self.ask(Prompt("decks", text, options=(GO_BACK, *options)))
        _, _, name = chosen.partition(":")
        if not name or not await self._is_sure(msg("Delete '{name}' for ever?", name=name), msg("Yes, delete it")):
            return None
        deck = await self.services.guest_decks.by_name(self.guest.key, name)
        await OwnDecks(self.services, self.guest.key).remove(deck.id)
        return msg("Removed {name}.", name=name)

    async def _album(self, album: ListedAlbum, claim: own_albums.Claim, token: str | None) -> Message | None:
        text = msg(
            "The album is kept until {date}. To save it, run: {command}",
            date=album.kept_until,
            command=self.directions.to_album(token or album.code),
        )
        stories = (Option(each.id, msg("Take out: {story}", story=each.label), each.hint) for each in album.own_stories)
        chosen = await self.ask(Prompt("album", text, options=(GO_BACK, *stories)))
        if chosen == GO_BACK.id or not await self._is_sure(msg("Delete that story for ever?"), msg("Yes, delete it")):
            return None
        await own_albums.take_story_out(self.services.hub, claim, album.code, chosen)
        return msg("Your story is deleted.")

    async def _is_sure(self, question: Message, yes: Message) -> bool:
        return await self.ask(Prompt("confirm", question, options=(GO_BACK, Option("yes", yes)))) == "yes"
