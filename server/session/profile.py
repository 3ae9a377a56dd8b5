"""What is remembered of a guest from one session to the next: their name, language and display preferences."""

import msgspec
from msgspec.structs import replace

from games.protocol.session import DisplayPreferences
from server.hub.hub import Guest, Hub
from server.hub.store import Profile


class GuestProfile:
    def __init__(self, hub: Hub, guest: Guest) -> None:
        self._hub = hub
        self._guest = guest
        # This session's choices. A guest with no key may choose before giving a name, so they are saved again later.
        self._display: DisplayPreferences | None = None
        self._language: str | None = None

    def language(self) -> str | None:
        return self._saved().language

    def remember_language(self, code: str) -> None:
        self._language = code
        self._update(language=code)

    def display(self) -> DisplayPreferences:
        return self._display or msgspec.convert(self._saved(), DisplayPreferences, from_attributes=True)

    def remember(self, preferences: DisplayPreferences) -> None:
        self._display = preferences
        self._update(**{name: getattr(preferences, name) for name in DisplayPreferences.__struct_fields__})

    def save_when_seated(self, typed_name: str | None) -> None:
        if typed_name and self._guest.key:
            self._update(name=typed_name)
        if self._display:
            self.remember(self._display)
        if self._language:
            self.remember_language(self._language)

    def _identity(self) -> str | None:
        """A guest with no key can be known only by name, which is good enough for a choice of colours."""
        if self._guest.key:
            return self._guest.key
        return f"name:{self._guest.name.casefold()}" if self._guest.name else None

    def _saved(self) -> Profile:
        identity = self._identity()
        saved = self._hub.store.profile(identity) if identity else Profile()
        if self._guest.key:
            return saved
        # A profile that is found by name may be somebody else's, so clear the fields that this guest's terminal sets.
        return replace(saved, **dict.fromkeys(self._guest.set_by_terminal, None))

    def _update(self, **changes: object) -> None:
        identity = self._identity()
        if identity is None:
            return
        old_profile = self._hub.store.profile(identity)
        profile = replace(old_profile, **changes)
        if profile != old_profile:
            self._hub.store.cache_profile(identity, profile)
            # A failed save is ignored: losing a profile does little harm, and the table reports a failing disk.
            self._hub.writer.post(lambda store: store.save_profile(identity, profile))
