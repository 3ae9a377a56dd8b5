"""The smallest of games, to show what one needs. Copy this folder into `games` and it is on offer."""
