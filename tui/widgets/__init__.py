"""The widgets. Each costs memory and start-up time for every player, so there are few."""
