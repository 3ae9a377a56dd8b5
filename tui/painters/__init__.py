"""A painter for each kind of block. It gives the ways in which the block can look, best first."""
