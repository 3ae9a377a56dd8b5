"""What is remembered of a guest from one session to the next: their name, and how they like the screen."""

from contextlib import suppress

from msgspec.structs import replace

from games.protocol.session import DisplayPreferences
from server.hub.hub import Guest
from server.hub.store import Profile, Store, StoreError


class GuestProfile:
    def __init__(self, store: Store, guest: Guest) -> None:
        self._store, self._guest = store, guest
        self._preferences: DisplayPreferences | None = (
            None  # Chosen on this session, perhaps before there was a name to keep it under.
        )

    def preferences(self) -> DisplayPreferences:
        if self._preferences:
            return self._preferences
        profile = self._profile()
        return DisplayPreferences(profile.ascii, profile.colours)

    def remember(self, preferences: DisplayPreferences) -> None:
        self._preferences = preferences
        self._update(ascii=preferences.ascii, colours=preferences.colours)

    def sign(self, typed_name: str | None) -> None:
        """The guest has sat down."""
        if typed_name and self._guest.key:
            self._update(name=typed_name)
        if self._preferences:
            self.remember(self._preferences)

    def _identity(self) -> str | None:
        """A guest with no key can be known only by name, which is good enough for a choice of colours."""
        return self._guest.key or (self._guest.name and f"name:{self._guest.name.casefold()}")

    def _profile(self) -> Profile:
        identity = self._identity()
        return self._store.profile(identity) if identity else Profile()

    def _update(self, **changes: object) -> None:
        saved = self._profile()
        profile = replace(saved, **changes)
        if (identity := self._identity()) and profile != saved:
            with suppress(StoreError):  # The table reports a failing disk; a name is not worth a refusal.
                self._store.save_profile(identity, profile)
