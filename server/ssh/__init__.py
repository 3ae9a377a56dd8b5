"""Everything that knows about SSH."""
