"""Memoria Bluff's painters."""

from tui.panels.memoria import pictures, stories

__all__ = ["pictures", "stories"]
