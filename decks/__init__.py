"""Reading and checking decks, and the built-in ones."""
