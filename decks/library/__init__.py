"""Which decks there are: the built-in ones, the host's folder and uploads."""
