"""What is remembered of a guest from one visit to the next: their name, and how they like the screen."""

from contextlib import suppress

from msgspec.structs import replace

from server.hub import Guest
from server.store import Profile, Store, StoreError
from tui.ports import Taste


class GuestBook:
    def __init__(self, store: Store, guest: Guest) -> None:
        self._store, self._guest = store, guest
        self._taste: Taste | None = None  # Chosen on this visit, perhaps before there was a name to keep it under.

    def taste(self) -> Taste:
        if self._taste:
            return self._taste
        profile = self._profile()
        return Taste(profile.ascii, profile.colours)

    def remember(self, taste: Taste) -> None:
        self._taste = taste
        self._update(ascii=taste.ascii, colours=taste.colours)

    def sign(self, typed_name: str | None) -> None:
        """The guest has sat down."""
        if typed_name and self._guest.key:
            self._update(name=typed_name)
        if self._taste:
            self.remember(self._taste)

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
