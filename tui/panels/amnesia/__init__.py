"""Amnesia's painters."""

from tui.panels.amnesia import board, round, verdict

__all__ = ["board", "round", "verdict"]
