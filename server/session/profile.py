"""What is remembered of a guest from one session to the next: their name, their language and their look."""

import msgspec
from msgspec.structs import replace

from games.protocol.session import DisplayPreferences
from server.hub.hub import Guest, Hub
from server.hub.store import Profile


class GuestProfile:
    def __init__(self, hub: Hub, guest: Guest) -> None:
        self._hub, self._guest = hub, guest
        self._chosen: DisplayPreferences | None = None  # Perhaps before there was a name to keep it under.
        self._language: str | None = None  # Likewise.

    def language(self) -> str | None:
        return self._saved().language

    def remember_language(self, code: str) -> None:
        self._language = code
        self._update(language=code)

    def display(self) -> DisplayPreferences:
        return self._chosen or msgspec.convert(self._saved(), DisplayPreferences, from_attributes=True)

    def remember(self, preferences: DisplayPreferences) -> None:
        self._chosen = preferences
        self._update(**{name: getattr(preferences, name) for name in DisplayPreferences.__struct_fields__})

    def note_seated(self, typed_name: str | None) -> None:
        if typed_name and self._guest.key:
            self._update(name=typed_name)
        if self._chosen:
            self.remember(self._chosen)
        if self._language:
            self.remember_language(self._language)

    def _identity(self) -> str | None:
        """A guest with no key can be known only by name, which is good enough for a choice of colours."""
        return self._guest.key or (self._guest.name and f"name:{self._guest.name.casefold()}")

    def _saved(self) -> Profile:
        identity = self._identity()
        saved = self._hub.store.profile(identity) if identity else Profile()
        # A match by name may be somebody else, so what their own terminal has sent comes first.
        return saved if self._guest.key else replace(saved, **dict.fromkeys(self._guest.set_by_terminal))

    def _update(self, **changes: object) -> None:
        identity, store = self._identity(), self._hub.store
        if identity and (profile := replace(store.profile(identity), **changes)) != store.profile(identity):
            store.cache_profile(identity, profile)
            # Nobody waits for this. The table reports a failing disk, and a name is not worth a refusal.
            self._hub.writer.post(lambda store: store.save_profile(identity, profile))
