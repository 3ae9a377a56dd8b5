"""Memoria Bluff: tell a memory or a lie about some pictures, and be misjudged."""
