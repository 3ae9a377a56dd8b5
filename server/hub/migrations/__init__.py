"""Bringing a store up to today's format. Each format has a module here, and none changes once it is released."""
