"""The Textual app that shows one player their frames."""
