"""A guest's own decks: the list of them, the editor, and the preview of a list before it is saved."""
