"""The widgets that show blocks. `kinds.py` says which show which."""
