"""Word links, and the alignment of larger units."""
