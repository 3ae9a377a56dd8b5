"""The server. A request goes down through its folders: cli, transports, frontends, session, hub."""
