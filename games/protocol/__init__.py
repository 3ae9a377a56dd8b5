"""Frames, requests and the session that carries them: all that a front end may import."""
