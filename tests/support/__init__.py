"""What the tests share: a clock they control, a real server, and real clients."""
