"""Statistics over result records."""
