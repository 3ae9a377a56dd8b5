"""The stored pictures that one guest may have: those in their frame, for as long as they are in it."""

from server.session.visit import Visit


class GuestPictures:
    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._store = visit.services.hub.store.pictures

    def may_see(self, asset: str) -> bool:
        connection = self._visit.connection
        if connection is None or connection.goodbye:
            return False
        return any(asset in panel.assets() for panel in connection.last_frame.panels)

    def thumbnail(self, asset: str) -> str | None:
        return self._store.thumbnail(asset) if self.may_see(asset) else None

    def file(self, asset: str) -> str | None:
        return str(self._store.folder / asset) if self.may_see(asset) else None
