"""The command line, SSH, the hub, the store, and the JSON and plain-line front ends."""
