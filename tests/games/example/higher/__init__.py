"""Higher or Lower: an example of a whole game in one folder."""
