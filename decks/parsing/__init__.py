"""From bytes to a deck. There is a reader for each format, and each feeds a `DeckBuilder`."""
