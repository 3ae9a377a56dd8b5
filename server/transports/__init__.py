"""Connections and bytes, and nothing of games."""
