"""One reader for each form that a deck can take. Each feeds a `decks.draft.Draft`."""
