"""The tables in memory, the store that keeps them, and the decks on offer."""
