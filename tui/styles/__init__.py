"""The two themes, and the stylesheet."""
