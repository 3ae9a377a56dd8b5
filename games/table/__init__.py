"""A table as it is saved, and who may see each part of it. No game imports this."""
