"""The language that one guest is spoken to in."""

from games.engine import events, view
from server.session.profile import GuestProfile
from server.session.visit import Visit
from words import catalogues
from words.language import Language


class GuestLanguage:
    def __init__(self, visit: Visit, profile: GuestProfile) -> None:
        self._visit = visit
        self._guest = visit.guest
        self._profile = profile
        self._is_chosen = False

    @property
    def current(self) -> Language:
        """A TV follows the host, unless it has been given a language or is a program."""
        connection = self._visit.connection
        may_follow_the_host = not self._is_chosen and self._guest.client != "json"
        if connection and view.is_screen(connection.seat) and may_follow_the_host:
            return catalogues.language(connection.live.table.roster.language)
        return catalogues.language(self._guest.language)

    def choose(self, code: str, remember: bool = True) -> None:
        self._is_chosen = True
        if remember and self._is_at_a_terminal:
            self._profile.remember_language(code)
        self.use(code)

    def use(self, code: str) -> None:
        """The table is told, because its TV and its choice of deck follow the host."""
        connection = self._visit.connection
        seat = self._visit.seat
        # The seat may not show the last change yet, so the guest's language is compared as well.
        has_changed = seat is not None and (code != self._guest.language or code != seat.language)
        self._guest.language = code
        if connection and has_changed and not connection.goodbye:
            connection.live.post(events.ChangeLanguage(connection.seat, code))

    def use_saved(self) -> None:
        """Use their last choice. It can be found for a guest with no key only once they have given a name."""
        last_choice = self._profile.language() if self._is_at_a_terminal and not self._is_chosen else None
        self.use(last_choice or self._guest.language)

    @property
    def _is_at_a_terminal(self) -> bool:
        """Only terminals use the saved language. A program must not depend on it, and a browser uses a cookie."""
        return self._guest.client in ("app", "plain")
