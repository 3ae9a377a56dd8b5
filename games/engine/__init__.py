"""What the table does for every game: seats, the lobby, commands, clocks and views."""
