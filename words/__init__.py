"""Text for people: messages, the languages that word them, and cleaning what players type."""
