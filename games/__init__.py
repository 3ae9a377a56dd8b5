"""The games and the table they are played at. Pure: no clock, network or disk."""
