"""Showing a session to its guest: JSON lines, plain lines, or the Textual app."""
