"""Telling one guest how to get back to their seat and their album."""

from typing import NamedTuple

from games.protocol.album import AlbumView
from games.protocol.requests import Refusal
from games.table import owners
from server.hub.seat_connection import NOT_SEATED, Goodbye
from server.session import own_albums
from server.session.visit import Visit
from words.message import NOTHING, Message, in_lines, msg


class _Opener(NamedTuple):
    word: str  # What the guest types after `album`.
    claim: str


class GuestWaysBack:
    def __init__(self, visit: Visit) -> None:
        self._visit = visit

    def farewell(self, goodbye: Goodbye) -> Message:
        seat = self.about_rejoining() if goodbye.can_rejoin else NOTHING
        return in_lines([goodbye.reason.message, seat, self.about_the_album()])

    def about_rejoining(self) -> Message:
        token = self._rejoin_token()
        if token is None:
            return NOTHING
        command = self._visit.directions.to_rejoin(token, self._visit.guest.client)
        return msg("Your seat is kept. To take it back, from any device:\n  {command}", command=command)

    def about_the_album(self) -> Message:
        command = self.album_command()
        if command is None:
            return NOTHING
        return msg("The night's album is kept for a year. To save it:\n  {command}", command=command)

    def album(self) -> AlbumView | None:
        table = self._visit.table
        hub = self._visit.services.hub
        opener = self._album_opener()
        if table is None or opener is None:
            return None
        stored = own_albums.of_table(hub, table)
        return own_albums.view(hub, stored._replace(album=owners.share_of(table.album, {opener.claim})))

    def album_command(self) -> str | None:
        """The command that saves the album. It contains the secret rejoin token only if the key can't open it."""
        opener = self._album_opener()
        return self._visit.directions.to_album(opener.word) if opener else None

    def _album_opener(self) -> _Opener | None:
        table = self._visit.table
        key = self._visit.guest.key
        token = self._rejoin_token()
        if table is None or token is None or (table.album.blank and table.status != "over"):
            return None
        by_key = [_Opener(table.code, owners.key_claim(table.code, key))] if key else []
        openers = [*by_key, _Opener(token, owners.token_claim(token))]
        return next((opener for opener in openers if owners.may_open(table.album, {opener.claim})), None)

    async def offer_link(self) -> tuple[str, str]:
        """A token that moves this seat, once, and the command that uses it from a terminal."""
        if self._rejoin_token():
            await self._visit.services.hub.offer_link(self._visit.connected())
        link = self._visit.seat.moving_link if self._visit.seat else None
        if link is None:
            raise Refusal(*NOT_SEATED)
        return link.token, self._visit.directions.to_rejoin(link.token, "app")

    def _rejoin_token(self) -> str | None:
        """From the guest's last frame, because the seat may have been given up, or have a new token, since then."""
        return self._visit.connection.last_frame.rejoin if self._visit.connection else None

    def deck_command(self, words: str) -> str:
        return f"{self._visit.directions.to_join(None)} deck {words}"
